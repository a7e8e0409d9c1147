"""Scorers that are a span cost and nothing else."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from storyseg import kernels
from storyseg.arrays import Floats, Sparse, unit_rows
from storyseg.methods.parts import Features, Scorer, Scores, Weights
from storyseg.native import core
from storyseg.settings import between, one_of, setting


@dataclass(frozen=True)
class VectorCost(Scorer):
    """A span costs more the less its blocks' vectors point the same way."""

    cost: str = setting(
        "norm",
        "how a story's block vectors are scored: pairwise, scatter or norm; tuned unless it is set",
        one_of(*kernels.VECTOR_COSTS),
    )

    def choices(self) -> dict[str, tuple[Any, ...]]:
        return {"cost": kernels.VECTOR_COSTS}

    def score(self, features: Features, weights: Weights) -> Scores:
        vectors, lengths = features.vectors, features.terms.counts.row_sums()
        assert vectors is not None, "a representation must come first"
        if self.cost == "norm":
            units = vectors.unit_rows() if isinstance(vectors, Sparse) else unit_rows(vectors)
            return Scores(kernels.vector_cost(units, "norm", weights=np.sqrt(lengths)))
        sizes = lengths if self.cost == "scatter" else None
        return Scores(kernels.vector_cost(vectors, self.cost, weights=sizes))


@dataclass(frozen=True)
class DirichletPrior:
    alpha: float = setting(
        0.3, "the Dirichlet prior's pseudo-count for each term", between(1e-6, 1e6)
    )
    mass: float = setting(
        400.0,
        "the Dirichlet prior's total pseudo-count over all terms; tuned unless it is set",
        between(1e-6, 1e9),
    )


@dataclass(frozen=True)
class BayesCost(Scorer, DirichletPrior):
    """How badly a span's earlier words predict its later ones (Eisenstein and Barzilay 2008).

    The mass is fixed, and not alpha times the input's vocabulary as in the paper: that would tie
    the cuts to the length of the recording.
    """

    def choices(self) -> dict[str, tuple[Any, ...]]:
        return {"mass": tuple(self.mass * factor for factor in (1, 0.5, 2, 0.25, 4, 8))}

    def score(self, features: Features, weights: Weights) -> Scores:
        return Scores(kernels.bayes_cost(features.terms.counts, alpha=self.alpha, mass=self.mass))


@dataclass(frozen=True)
class CrossEntropyCost(Scorer):
    """The cross entropy between the word distributions of a span's blocks, less their own entropy.

    With p_i = P(w|z) θ_i, the cross entropy of i against j is -θ_i · b_j, where b_j is
    P(w|z)ᵀ log p_j. Summed over pairs it is a product of two vectors, which is the difference of two
    scatters, so no pair is ever visited.
    """

    compared_terms: int = setting(
        2000,
        "how many of the commonest terms the blocks' word distributions are compared over",
        between(1, 1e7),
    )

    def score(self, features: Features, weights: Weights) -> Scores:
        mixtures, words = features.vectors, weights["words"][: self.compared_terms]
        assert isinstance(mixtures, np.ndarray), "topic proportions must come first"
        mixtures = np.maximum(mixtures, 0)
        words = np.vstack((words, weights["words"][self.compared_terms :].sum(axis=0)))
        batches = np.array_split(mixtures, 1 + len(mixtures) // 1000)
        logs = np.concatenate([_log_affinities(batch, words) for batch in batches])
        lengths = features.terms.counts.row_sums()
        plus = kernels.vector_cost(mixtures + logs, weights=lengths)
        minus = kernels.vector_cost(mixtures - logs, weights=lengths)
        return Scores(core.weighted_cost([(0.25, plus), (-0.25, minus)]))


def _log_affinities(mixtures: Floats, words: Floats) -> Floats:
    # A share of the average topic keeps one unlikely word from outweighing all the rest.
    distributions = mixtures @ words.T + 0.1 * words.mean(axis=1) + 1e-12
    return (np.log(distributions) @ words).astype(np.float64)
