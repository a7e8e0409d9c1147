"""What methods are made of. A part is a frozen dataclass of settings, without its weights."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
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

STREAM = "stream."  # begins the name of an array that a stream uses in place of its namesake

Scores: TypeAlias = core.Scores
Weights: TypeAlias = Mapping[str, NDArray[Any]]
Shapes: TypeAlias = dict[str, tuple[int | None, ...]]  # None stands for any size


@dataclass(frozen=True)
class Features:
    """One programme on its way through a method."""

    blocks: Blocks
    terms: TermCounts
    vocabulary: Vocabulary
    vectors: Floats | Sparse | None = None  # from the last representation, one row per block
    threads: int = 1

    @cached_property
    def counts(self) -> Sparse:
        """blocks x the model's vocabulary."""
        return self.vocabulary.counts(self.terms)

    def known_terms(self, table: Floats) -> tuple[Sparse, Floats]:
        """The counts, and the rows of a table over the vocabulary, of just the terms used here."""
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
    def story_counts(self) -> Sparse:
        return self.features.counts.merge_rows(self.edges)

    @property
    def opens_story(self) -> NDArray[np.bool_]:
        opens = np.zeros(len(self.features.blocks), bool)
        opens[self.edges[1:-1]] = True
        return opens


@dataclass(frozen=True)
class Training:
    examples: list[Example]
    dev: list[Example]
    seed: int
    threads: int
    progress: Progress = field(default_factory=Progress)
    checkpoint: Path | None = None  # where a network saves its state after each epoch
    start: Weights = field(default_factory=dict)  # of the model that training goes on from


class Part:
    needs_torch = trains_in_torch = needs_labels = False
    base: ClassVar[Base | None] = None  # the public model that it adapts; then it is slow
    inherited: ClassVar[tuple[str, ...]] = ()  # settings taken from the model that is gone on from

    def shapes(self, terms: int) -> Shapes:
        """The weights that `fit` gives with a vocabulary of this size; checked on loading."""
        return {}

    def fit(self, training: Training) -> Weights:
        return {}


class Representation(Part, ABC):
    @abstractmethod
    def transform(self, features: Features, weights: Weights) -> Floats | Sparse:
        """One vector for each block."""


class Scorer(Part, ABC):
    @abstractmethod
    def score(self, features: Features, weights: Weights) -> Scores:
        """The span cost, the reward of each boundary, or both."""

    def choices(self) -> dict[str, tuple[Any, ...]]:
        """The settings that are tuned after `fit`, with the values to try."""
        return {}


class NativeScorer(Scorer):
    """One that the core runs by itself, from the blocks and their terms."""

    @abstractmethod
    def compiled(self, vocabulary: Vocabulary, weights: Weights) -> core.Scorer: ...

    def score(self, features: Features, weights: Weights) -> Scores:
        scorer = self.compiled(features.vocabulary, weights)
        return scorer.score(features.blocks, features.terms.native)


def peak_scores(heights: Floats, confidences: Floats | None = None) -> Scores:
    """For a method that only rates each gap. The slopes of a peak are no further boundaries."""
    padded = np.pad(heights, 1, constant_values=-np.inf)
    on_slope = (padded[:-2] >= heights) | (padded[2:] > heights)
    rewards = heights - on_slope * (np.ptp(heights) + 1)
    return Scores(core.state_cost(np.zeros((len(heights), 1))), rewards, confidences)
