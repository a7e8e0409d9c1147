"""Training stories grouped by subject: the states of the HMMs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from storyseg.arrays import Floats, Ints, Sparse, owners, unit_rows
from storyseg.methods.parts import Example, Training
from storyseg.settings import between, setting

_ITERATIONS = 20


@dataclass(frozen=True)
class States:
    topics: int = setting(
        300,
        "the number of HMM states, each of which is a cluster of training stories",
        between(1, 4096),
    )


class Clusters(NamedTuple):
    centres: Floats  # terms x clusters
    rarities: Floats

    @classmethod
    def of(cls, training: Training, count: int) -> Clusters:
        """Cluster the training stories by spherical k-means on their tf-idf vectors."""
        stories = training.story_counts
        stories_with_term = np.bincount(stories.indices, minlength=stories.columns)
        rarities = np.log((stories.rows + 1) / (stories_with_term + 0.5))
        vectors = _vectors(stories, rarities)
        first = np.resize(np.random.default_rng(training.seed).permutation(stories.rows), count)
        centres = vectors[first].toarray()
        for _ in range(_ITERATIONS):
            sums = totals_by_cluster(vectors, (vectors @ centres.T).argmax(axis=1), count)
            centres = np.where(sums.any(axis=1, keepdims=True), unit_rows(sums), centres)
        return cls(np.ascontiguousarray(centres.T), rarities)

    def of_stories(self, example: Example) -> Ints:
        return (_vectors(example.story_counts, self.rarities) @ self.centres).argmax(axis=1)

    def of_blocks(self, example: Example) -> Ints:
        return self.of_stories(example)[owners(example.edges)]


def totals_by_cluster(matrix: Any, clusters: Ints, count: int) -> Floats:
    """The sum of each cluster's rows of a SciPy matrix."""
    members = Sparse.from_entries(clusters, np.arange(len(clusters)), (count, len(clusters)))
    return (members.to_scipy() @ matrix).toarray()


def _vectors(counts: Sparse, rarities: Floats) -> Any:
    weighted = counts.with_values(np.sqrt(counts.values) * rarities[counts.indices])
    return weighted.unit_rows().to_scipy()
