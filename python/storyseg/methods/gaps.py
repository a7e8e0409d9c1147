"""Scorers that rate each gap between blocks, and need no training."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from storyseg.arrays import Floats
from storyseg.methods.costs import DirichletPrior
from storyseg.methods.parts import Features, Scorer, Scores, Weights, peak_scores
from storyseg.methods.vectors import TermWeighting
from storyseg.native import core
from storyseg.settings import between, setting


@dataclass(frozen=True)
class TextTiling(Scorer, TermWeighting):
    """Rates a gap by how deeply the cosine of the windows beside it dips there (Hearst 1997)."""

    window: int = setting(
        20,
        "the number of blocks compared on each side of a gap; tuned unless it is set",
        between(1, 256),
    )

    def choices(self) -> dict[str, tuple[Any, ...]]:
        return {"window": (3, 5, 7, 10, 14, 20, 28)}

    def score(self, features: Features, weights: Weights) -> Scores:
        vectors = self.term_vectors(features)
        cosines = core.sparse_window_cosines(vectors, [(self.window, self.window)])
        likeness = cosines[:, 0].astype(np.float64)
        likeness[0] = likeness[min(1, len(likeness) - 1)]
        smoothed = np.convolve(np.pad(likeness, 1, "edge"), [0.25, 0.5, 0.25], "valid")
        # Depth is measured in logarithms, since a fall from 0.1 to 0 says more than 0.4 to 0.3.
        logs = np.log(0.05 + smoothed)
        return peak_scores(_peak_to_the_left(logs) + _peak_to_the_left(logs[::-1])[::-1] - 2 * logs)


def _peak_to_the_left(values: Floats) -> Floats:
    """The value reached by climbing leftwards from each place for as long as it rises."""
    is_peak = np.diff(values, prepend=-np.inf) > 0
    return values[np.maximum.accumulate(np.where(is_peak, np.arange(len(values)), 0))]


@dataclass(frozen=True)
class DdCrp(Scorer, DirichletPrior):
    """How often, in samples of links between blocks, no link crosses a gap (Yang et al. 2014)."""

    reach: int = setting(3, "how many blocks back a block may link", between(1, 100))
    self_weight: float = setting(
        0.01,
        "the prior weight of a block's link to itself, which can start a story (the paper's α)",
        between(1e-30, 1e6),
    )
    sweeps: int = setting(
        100, "the number of Gibbs sampling passes over each programme", between(1, 1e6)
    )
    seed: int = setting(0, "the random seed", between(0, 2**32 - 1))

    def choices(self) -> dict[str, tuple[Any, ...]]:
        return {"mass": tuple(self.mass * factor for factor in (1, 0.5, 2, 4))}

    def score(self, features: Features, weights: Weights) -> Scores:
        prior = self.reach, self.self_weight, self.alpha, self.mass
        shares = core.ddcrp_gaps(features.terms.counts, *prior, self.sweeps, self.seed)
        shares[0] = 0
        # The samples often agree on a boundary and not on its exact place.
        nearby = np.convolve(np.pad(shares, 1), [0.7, 1, 0.7], "valid")
        return peak_scores(nearby)
