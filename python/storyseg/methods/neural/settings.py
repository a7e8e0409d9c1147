"""What can be said about a network without importing torch."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import ClassVar

from storyseg import recipes
from storyseg.methods.clusters import States
from storyseg.native import core
from storyseg.settings import between, one_of, setting

COMPARED_WIDTHS = (1, 2, 4, 8)
COHESION_WIDTHS = (1, 3, 8, 20)


@dataclass(frozen=True)
class Schedule:
    epochs: int = setting(30, "the most epochs of training", between(1, 1e6))
    epoch_blocks: int = setting(
        20_000, "blocks drawn from the training set for each epoch", between(1, 1e9)
    )
    patience: int = setting(
        3, "epochs without a gain on dev before training stops", between(1, 1e6)
    )
    learning_rate: float = setting(0.003, "Adam's", between(1e-8, 1))
    device: str = setting(
        "auto", "to train on; auto takes CUDA if there is one", one_of("auto", "cpu", "cuda")
    )


@dataclass(frozen=True)
class BoundarySettings(Schedule):
    bidirectional: bool = False
    layers: int = setting(1, "LSTM layers, at each of the two levels", between(1, 8))
    units: int = setting(48, "of each LSTM layer, in each direction", between(1, 4096))
    embedding_size: int = setting(64, "of a word's vector", between(1, 4096))
    class_weight: float = setting(
        3.0, "how much more a boundary weighs in the loss", between(0.01, 1000)
    )
    sentence_words: int = setting(24, "a longer sentence loses its middle", between(1, 1000))
    context: int = setting(
        0, "sentences that are read together; 0 is the whole programme", between(0, 10_000)
    )
    delay: int = setting(0, "sentences read past a gap before it is judged", between(0, 16))
    dropout: float = setting(0.35, "of words and of units, in training", between(0, 0.9))
    pretrained: bool = setting(True, "start word vectors from the training stories' co-occurrences")
    compare: bool = setting(
        True, "also give the context LSTM the likeness of the word vectors around each gap"
    )
    cohesion: bool = setting(
        True, "and that of the terms themselves, which holds for unknown names too"
    )
    stitched_share: float = setting(
        0.5, "of each epoch that comes from loose stories, if there are both", between(0, 1)
    )

    @property
    def directions(self) -> int:
        return 2 if self.bidirectional else 1

    def ahead(self, width: int) -> int:
        """How much of a window after a gap has been read when the gap is judged."""
        return width if self.bidirectional else min(width, self.delay + 1)

    @property
    def context_inputs(self) -> int:
        cosines = len(COMPARED_WIDTHS) * self.compare + len(COHESION_WIDTHS) * self.cohesion
        return self.units * self.directions + cosines


@dataclass(frozen=True)
class TopicSettings(States, Schedule):
    recurrent: ClassVar[bool] = False
    units: int = setting(
        64, "the size of the hidden layer and of a term's vector", between(1, 4096)
    )
    context_terms: int = setting(
        20, "terms around a block that the network reads", between(1, 1000)
    )


@dataclass(frozen=True)
class FusionSettings(Schedule):
    outputs = ("boundary", "boundary nearby", "other")
    epochs: int = setting(12, "the most epochs of training", between(1, 1e6))
    epoch_blocks: int = setting(
        30_000, "blocks drawn from the training set for each epoch", between(1, 1e9)
    )
    learning_rate: float = setting(0.001, "Adam's", between(1e-8, 1))
    recipe: recipes.FusionRecipe = recipes.DEFAULT_FUSION

    @property
    def columns(self) -> dict[str, slice]:
        """Of each group of evidence."""
        names, sizes = zip(*core.evidence_groups(self.recipe.evidence))
        edges = pairwise(accumulate(sizes, initial=0))
        return {name: slice(*pair) for name, pair in zip(names, edges)}

    @property
    def inputs(self) -> int:
        """The evidence, and then the sum of each bag of phrases."""
        evidence = sum(size for _, size in core.evidence_groups(self.recipe.evidence))
        return evidence + core.BAGS_PER_BLOCK * self.recipe.network.phrase_size


def lstm_shapes(
    name: str, inputs: int, units: int, layers: int, directions: int
) -> dict[str, tuple[int | None, ...]]:
    """The weights of a `layers.Lstm`."""
    shapes: dict[str, tuple[int | None, ...]] = {}
    for index in range(layers * directions):
        width = inputs if index < directions else units * directions
        prefix = f"{name}.runs.{index}"
        shapes |= {
            f"{prefix}.weight_ih_l0": (4 * units, width),
            f"{prefix}.weight_hh_l0": (4 * units, units),
        }
        shapes |= dict.fromkeys((f"{prefix}.bias_ih_l0", f"{prefix}.bias_hh_l0"), (4 * units,))
    return shapes
