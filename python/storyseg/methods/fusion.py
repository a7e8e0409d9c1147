"""The method of the built-in model. It is learnt in torch, and run by cpp/fusion/."""

from __future__ import annotations

from dataclasses import dataclass

from storyseg.methods.neural.settings import FusionSettings
from storyseg.methods.parts import STREAM, NativeScorer, Shapes, Training, Weights
from storyseg.native import core
from storyseg.settings import between, setting
from storyseg.text import Vocabulary

NETWORK = ("entry", "convolutions", "exit")


@dataclass(frozen=True)
class Fusion(NativeScorer, FusionSettings):
    trains_in_torch = needs_labels = True
    too_short: float = setting(30.0, "a story of n words costs this over n", between(0, 1e6))
    too_long: float = setting(2000.0, "and the square of n over this", between(1, 1e9))
    cohesion_weight: float = setting(
        0.7, "of BayesSeg's opinion, which holds on any show, beside the network's", between(0, 100)
    )
    run_weight: float = setting(
        0.0, "of the wish to keep a run of adverts, teasers and credits whole", between(0, 100)
    )
    kind_weight: float = setting(
        0.3, "of the wish for each unit to be of one kind", between(0, 100)
    )
    inherited = ("too_short", "too_long", "cohesion_weight", "run_weight", "kind_weight")

    def shapes(self, terms: int) -> Shapes:
        network = self.recipe.network
        return {
            "vectors": (terms, network.vector_size),
            "phrase_keys": (network.phrase_slots,),
            "phrases": (network.phrase_slots, network.phrase_size),
            "entry": (self.inputs + 1, network.channels),
            "convolutions": (len(network.dilations) * (3 * network.channels + 1), network.channels),
            "exit": (network.channels + 1, len(self.outputs)),
        }

    def fit(self, training: Training) -> Weights:
        from storyseg.methods.neural import fusion_training

        return fusion_training.fit(self, training)

    def compiled(self, vocabulary: Vocabulary, weights: Weights) -> core.Scorer:
        return self.native_fusion(vocabulary, weights)

    def native_fusion(self, vocabulary: Vocabulary, weights: Weights) -> core.Fusion:
        evidence = core.Evidence(self.recipe.evidence, vocabulary.native, weights["vectors"])
        sizes = self.recipe.network

        def network(prefix: str) -> core.Network:
            entry, convolutions, exit = (
                weights.get(prefix + name, weights[name]) for name in NETWORK
            )
            return core.Network(
                entry, convolutions, sizes.dilations, sizes.every_span, exit, sizes.activation_bits
            )

        return core.Fusion(
            self.recipe,
            self,
            evidence,
            weights["phrase_keys"],
            weights["phrases"],
            network(""),
            network(STREAM),
        )
