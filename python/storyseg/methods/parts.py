"""What methods are made of. A part is a frozen dataclass of settings, without its weights."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from storyseg.arrays import Floats, Ints, Sparse
from storyseg.native import core
from storyseg.pretrained.bases import Base
from storyseg.progress import Progress
from storyseg.text import Blocks, TermCounts, Vocabulary

# A weight array named "stream.X" takes the place of the array "X" when a stream is segmented.
STREAM = "stream."

Scores: TypeAlias = core.Scores
Weights: TypeAlias = Mapping[str, NDArray[Any]]
Shapes: TypeAlias = dict[str, tuple[int | None, ...]]  # None stands for any size


@dataclass(frozen=True)
class Features:
    """One programme's blocks, terms and vectors, as one stage of a method hands them to the next."""

    blocks: Blocks
    terms: TermCounts
    vocabulary: Vocabulary
    vectors: Floats | Sparse | None = None  # from the last representation, one row per block
    threads: int = 1

    @cached_property
    def counts(self) -> Sparse:
        """The term counts, as a matrix of blocks x the model's vocabulary."""
        return self.vocabulary.counts(self.terms)

    def known_terms(self, table: Floats) -> tuple[Sparse, Floats]:
        """The counts of the vocabulary's terms that this programme uses, and their rows of `table`."""
        ids = self.vocabulary.indices(self.terms)
        known = ids >= 0
        columns = np.where(known, np.cumsum(known) - 1, -1)
        return self.terms.counts.renumber_columns(columns, int(known.sum())), table[ids[known]]


@dataclass(frozen=True)
class Example:
    """A programme to learn from. Without labels, windows of blocks stand in for its stories."""

    features: Features
    edges: Ints  # 0, the boundaries, and the number of blocks
    labelled: bool
    true_offsets: Ints  # the reference boundaries in words, which merged blocks may have lost
    kinds: tuple[str, ...] | None = None
    stitched: bool = False
    weight: float = 1.0

    @property
    def word_count(self) -> int:
        return int(self.features.blocks.word_offsets[-1])

    @property
    def story_counts(self) -> Sparse:
        return self.features.counts.merge_rows(self.edges)

    @property
    def opens_story(self) -> NDArray[np.bool_]:
        opens = np.zeros(len(self.features.blocks), bool)
        opens[self.edges[1:-1]] = True
        return opens


@dataclass(frozen=True)
class Training:
    """All that a part's `fit` is given."""

    examples: list[Example]
    dev: list[Example]
    seed: int
    threads: int
    progress: Progress = field(default_factory=Progress)
    checkpoint: Path | None = None  # where a network saves its state after each epoch
    start: Weights = field(default_factory=dict)  # the weights of the model that is being taught

    @property
    def vocabulary(self) -> Vocabulary:
        return self.examples[0].features.vocabulary

    @property
    def story_counts(self) -> Sparse:
        """The term counts of all the training stories, as a matrix of stories x vocabulary."""
        return Sparse.stack([example.story_counts for example in self.examples])


class Part:
    """A stage of a method. One that learns overrides both `shapes` and `fit`."""

    needs_torch = trains_in_torch = needs_labels = False
    base: ClassVar[Base | None] = None  # the pretrained model that it needs, if any
    inherited: ClassVar[tuple[str, ...]] = ()  # settings that teaching takes from the old model

    def shapes(self, terms: int) -> Shapes:
        """The shape of each array that `fit` gives for this many terms. Loading checks them."""
        return {}

    def fit(self, training: Training) -> Weights:
        return {}


class Representation(Part, ABC):
    @abstractmethod
    def transform(self, features: Features, weights: Weights) -> Floats | Sparse:
        """One vector for each block."""

    def applied(self, features: Features, weights: Weights) -> Features:
        return replace(features, vectors=self.transform(features, weights))


class Scorer(Part, ABC):
    @abstractmethod
    def score(self, features: Features, weights: Weights) -> Scores:
        """The span cost, the reward of each boundary, or both."""

    def choices(self) -> dict[str, tuple[Any, ...]]:
        """The settings that are tuned after `fit`, with the values to try."""
        return {}


class NativeScorer(Scorer):
    """A scorer that is handed to the core whole, and takes only the blocks and their terms."""

    @abstractmethod
    def compiled(self, vocabulary: Vocabulary, weights: Weights) -> core.Scorer: ...

    def score(self, features: Features, weights: Weights) -> Scores:
        scorer = self.compiled(features.vocabulary, weights)
        return scorer.score(features.blocks, features.terms.native)


def peak_scores(heights: Floats, confidences: Floats | None = None) -> Scores:
    """Scores for a method that only rates each gap. Only a local peak is worth a cut."""
    padded = np.pad(heights, 1, constant_values=-np.inf)
    on_slope = (padded[:-2] >= heights) | (padded[2:] > heights)
    rewards = np.where(on_slope, heights - (np.ptp(heights) + 1), heights)
    return Scores(core.state_cost(np.zeros((len(heights), 1))), rewards, confidences)
