"""The networks' settings and sizes, which must be usable without importing torch."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import ClassVar

from storyseg import recipes
from storyseg.methods.clusters import States
from storyseg.methods.parts import Shapes
from storyseg.native import core
from storyseg.settings import between, one_of, setting

COMPARED_WIDTHS = (1, 2, 4, 8)
COHESION_WIDTHS = (1, 3, 8, 20)


@dataclass(frozen=True)
class Schedule:
    epochs: int = setting(30, "the most epochs that training runs", between(1, 1e6))
    epoch_blocks: int = setting(
        20_000, "the number of blocks drawn from the training set for each epoch", between(1, 1e9)
    )
    patience: int = setting(
        3,
        "training stops after this many epochs without a lower loss on the dev set",
        between(1, 1e6),
    )
    learning_rate: float = setting(
        0.003, "the learning rate of the AdamW optimiser", between(1e-8, 1)
    )
    device: str = setting(
        "auto",
        "where the network trains: cpu, cuda, or auto, which takes CUDA if it is available",
        one_of("auto", "cpu", "cuda"),
    )


@dataclass(frozen=True)
class BoundarySettings(Schedule):
    bidirectional: bool = False
    layers: int = setting(
        1, "the number of layers in the sentence LSTM, and also in the context LSTM", between(1, 8)
    )
    units: int = setting(
        48, "the hidden size of each LSTM layer, in each direction", between(1, 4096)
    )
    embedding_size: int = setting(
        64, "the number of dimensions of a word's vector", between(1, 4096)
    )
    class_weight: float = setting(
        3.0,
        "how many times more a boundary weighs in the loss than a gap without one",
        between(0.01, 1000),
    )
    sentence_words: int = setting(
        24, "the most words read from a sentence; a longer one loses its middle", between(1, 1000)
    )
    context: int = setting(
        0,
        "the number of sentences that the context LSTM reads together; 0 is the whole programme",
        between(0, 10_000),
    )
    delay: int = setting(
        0,
        "the number of extra sentences that the network reads past a gap before it scores the gap",
        between(0, 16),
    )
    dropout: float = setting(
        0.35,
        "the dropout rate of hidden units in training; words are dropped at half this rate",
        between(0, 0.9),
    )
    pretrained: bool = setting(
        True, "whether word vectors start from a latent semantic analysis of the training stories"
    )
    compare: bool = setting(
        True, "whether the context LSTM also gets the cosines of the word vectors across each gap"
    )
    cohesion: bool = setting(
        True,
        "whether the context LSTM also gets tf-idf cosines across each gap, which cover unknown names",
    )
    stitched_share: float = setting(
        0.5,
        "the share of each epoch drawn from stories outside any programme, if the corpus has both",
        between(0, 1),
    )

    @property
    def directions(self) -> int:
        return 2 if self.bidirectional else 1

    def ahead(self, width: int) -> int:
        """How much of a window after a gap has been read when the gap is judged."""
        return width if self.bidirectional else min(width, self.delay + 1)

    @property
    def context_inputs(self) -> int:
        compared = len(COMPARED_WIDTHS) if self.compare else 0
        cohesion = len(COHESION_WIDTHS) if self.cohesion else 0
        return self.units * self.directions + compared + cohesion


@dataclass(frozen=True)
class TopicSettings(States, Schedule):
    recurrent: ClassVar[bool] = False
    units: int = setting(
        64, "the size of the hidden layer, and also of a term's vector", between(1, 4096)
    )
    context_terms: int = setting(
        20, "the number of terms around a block's middle that the network reads", between(1, 1000)
    )


@dataclass(frozen=True)
class FusionSettings(Schedule):
    outputs = ("boundary", "boundary nearby", "other")
    epochs: int = setting(12, "the most epochs that training runs", between(1, 1e6))
    epoch_blocks: int = setting(
        30_000, "the number of blocks drawn from the training set for each epoch", between(1, 1e9)
    )
    learning_rate: float = setting(
        0.001, "the learning rate of the AdamW optimiser", between(1e-8, 1)
    )
    recipe: recipes.FusionRecipe = recipes.DEFAULT_FUSION

    @property
    def columns(self) -> dict[str, slice]:
        """The columns that each group of evidence takes in the network's input."""
        names, sizes = zip(*core.evidence_groups(self.recipe.evidence))
        edges = pairwise(accumulate(sizes, initial=0))
        return {name: slice(*pair) for name, pair in zip(names, edges)}

    @property
    def inputs(self) -> int:
        """The width of the network's input: the evidence, and a vector for each bag of phrases."""
        evidence = sum(size for _, size in core.evidence_groups(self.recipe.evidence))
        return evidence + core.BAGS_PER_BLOCK * self.recipe.network.phrase_size


def lstm_shapes(name: str, inputs: int, units: int, layers: int, directions: int) -> Shapes:
    """The shapes of the weights of a `layers.Lstm` that has this attribute name."""
    shapes: Shapes = {}
    for index in range(layers * directions):
        width = inputs if index < directions else units * directions
        prefix = f"{name}.runs.{index}"
        shapes[f"{prefix}.weight_ih_l0"] = (4 * units, width)
        shapes[f"{prefix}.weight_hh_l0"] = (4 * units, units)
        shapes[f"{prefix}.bias_ih_l0"] = shapes[f"{prefix}.bias_hh_l0"] = (4 * units,)
    return shapes
