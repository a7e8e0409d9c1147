"""The method of the built-in model. It is learnt in torch, and run by cpp/fusion/."""

from __future__ import annotations

from dataclasses import dataclass

from storyseg.methods.neural.settings import FusionSettings
from storyseg.methods.parts import STREAM, NativeScorer, Shapes, Training, Weights
from storyseg.native import core
from storyseg.settings import between, configure, setting, settings_of
from storyseg.text import Vocabulary

NETWORK = ("entry", "convolutions", "exit")


@dataclass(frozen=True)
class DecisionWeights:
    """The settings that turn the network's outputs into costs. The core copies every field."""

    too_short: float = setting(
        30.0,
        "the strength of the bias against short stories: one of n words costs too_short / (n + 1)",
        between(0, 1e6),
    )
    too_long: float = setting(
        2000.0, "the length in words at which a story starts to count as too long", between(1, 1e9)
    )
    cohesion_weight: float = setting(
        0.7,
        "how much BayesSeg's word-repetition score is added to the network's score for a cut",
        between(0, 100),
    )
    run_weight: float = setting(
        0.0, "the penalty for a cut inside a run of adverts, teasers and credits", between(0, 100)
    )
    kind_weight: float = setting(
        0.3,
        "the penalty for mixing story text with adverts, teasers or credits in one unit",
        between(0, 100),
    )


@dataclass(frozen=True)
class Fusion(NativeScorer, DecisionWeights, FusionSettings):
    trains_in_torch = needs_labels = True
    inherited = tuple(settings_of(DecisionWeights()))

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
            configure(DecisionWeights(), settings_of(self)),
            evidence,
            weights["phrase_keys"],
            weights["phrases"],
            network(""),
            network(STREAM),
        )
