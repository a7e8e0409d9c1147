"""Choosing the penalty, and a scorer's few other choices, on programmes held out from fitting."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from storyseg.methods.method import Method
from storyseg.methods.parts import Example, NativeScorer, Weights
from storyseg.metrics import Matches, match
from storyseg.native import core
from storyseg.options import Options
from storyseg.progress import Progress

_TOLERANCE = 50  # words
# Where stories are short, almost any cut is within the tolerance, so exact hits count a little.
_EXACT_SHARE = 0.25
# Penalties are tried between those that give this many times too many and too few boundaries.
_COUNT_RANGE = 2.0
_PENALTIES = 25
_SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9  # a lone peak on a small dev set is luck


@dataclass(frozen=True)
class Tuned:
    settings: dict[str, Any]
    quality: float
    f1: float | None  # on the programmes that it was tuned on; None without labels

    def __str__(self) -> str:
        shown = {k: f"{v:.4g}" if isinstance(v, float) else v for k, v in self.settings.items()}
        chosen = ", ".join(f"{name}={value}" for name, value in shown.items())
        return f"Chose {chosen}" + ("" if self.f1 is None else f": F1 {self.f1:.3f} in tuning")


def tune(
    method: Method, weights: Weights, dev: list[Example], fixed: Collection[str], progress: Progress
) -> Tuned:
    """Choose the settings that are not named in `fixed`, for the best F1 on `dev`.

    Without labels only the penalty is chosen, so that the mean story has `story_words` words.
    """
    if not dev[0].labelled:
        penalty = method.search.penalty
        if "penalty" not in fixed:
            stories = sum(each.word_count for each in dev) / method.learning.story_words
            penalty = _Trial(method, weights, dev).penalty_for(stories - len(dev))
        return Tuned({"penalty": penalty}, 0, None)
    choices = {name: own for name, own in method.scorer.choices().items() if name not in fixed}
    grid = [dict(zip(choices, values)) for values in product(*choices.values())]
    results = [
        _tune_penalty(method.configured(settings), weights, dev, settings, "penalty" in fixed)
        for settings in progress.track(grid, "Tuning")
    ]
    return max(results, key=lambda result: result.quality)


def _tune_penalty(
    method: Method, weights: Weights, dev: list[Example], settings: dict[str, Any], is_fixed: bool
) -> Tuned:
    trial = _Trial(method, weights, dev)
    true_count = sum(len(example.true_offsets) for example in dev)
    if is_fixed:
        penalties = np.array([method.search.penalty])
    else:
        low, high = (trial.penalty_for(true_count * f) for f in (_COUNT_RANGE, 1 / _COUNT_RANGE))
        penalties = np.linspace(low, high, _PENALTIES)
    near, exact = np.array([trial.f1(penalty) for penalty in penalties]).T
    quality = (1 - _EXACT_SHARE) * near + _EXACT_SHARE * exact
    smoothed = np.convolve(np.pad(quality, len(_SMOOTHING) // 2, "edge"), _SMOOTHING, "valid")
    ties = np.flatnonzero(smoothed >= smoothed.max() - 1e-12)
    best = ties[len(ties) // 2]  # the middle of a plateau is the safest place on it
    return Tuned({**settings, "penalty": float(penalties[best])}, smoothed[best], float(near[best]))


class _Trial:
    """One scorer on the dev programmes, ready to be decoded at many penalties."""

    def __init__(self, method: Method, weights: Weights, dev: list[Example]) -> None:
        self._dev = dev
        scorer, programmes = method.scorer, [each.features for each in dev]
        if isinstance(scorer, NativeScorer):  # it takes a while to compile, so that is done once
            compiled = scorer.compiled(programmes[0].vocabulary, weights)
            scores = [compiled.score(each.blocks, each.terms.native) for each in programmes]
        else:
            scores = [scorer.score(each, weights) for each in programmes]
        self._searches = [
            core.Search(own, each.features.blocks, Options(), method.search.longest_span)
            for own, each in zip(scores, dev)
        ]

    def f1(self, penalty: float) -> tuple[float, float]:
        """The F1 at this penalty: for cuts within the tolerance, and for exact ones."""
        near = exact = Matches()
        for example, search in zip(self._dev, self._searches):
            truth = example.true_offsets.tolist()
            found = example.features.blocks.word_offsets[search.boundaries(penalty)].tolist()
            near, exact = near + match(truth, found, _TOLERANCE), exact + match(truth, found)
        return near.f1, exact.f1

    def penalty_for(self, boundaries: float) -> float:
        """The penalty at which the dev programmes together get this many boundaries."""
        low, high = -20.0, 30.0  # bisecting asinh(penalty) covers both signs and every scale
        for _ in range(20):
            middle = (low + high) / 2
            found = sum(len(search.boundaries(np.sinh(middle) / 1e3)) for search in self._searches)
            low, high = (middle, high) if found > max(boundaries, 0) else (low, middle)
        return float(np.sinh(high) / 1e3)
