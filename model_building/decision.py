"""Fitting how a network's odds become cuts, on dev shows alone.

Dev is small, so only a few numbers are tried, each at a few values, and a change must clearly pay.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from statistics import mean
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from storyseg import Model, Programme
from storyseg.arrays import Floats, Ints
from storyseg.methods.method import Method
from storyseg.metrics import match
from storyseg.native import core
from storyseg.options import Options
from storyseg.text import Blocks

Shows = Mapping[str, list[list[Programme]]]  # by genre

_STEPS = {"penalty": 0.15, "length_weight": 0.3, "sharpness_weight": 0.5}
_FACTORS = {"too_short": 1.6, "too_long": 1.6, "kind_weight": 2}
_LEAST_GAIN, _TOLERANCE = 0.002, 50  # F1; words


class _Rated(NamedTuple):
    blocks: Blocks
    inputs: Floats
    outputs: Floats
    truth: Ints


class Trials:
    """The networks run once, and each trial only decides."""

    def __init__(
        self, model: Model, shows: Shows, large_odds: Callable[[Blocks], Floats] | None = None
    ) -> None:
        self._model = model
        fusion = model.method.scorer.native_fusion(model.vocabulary, model.weights)

        def rated(programme: Programme) -> _Rated:
            blocks = model.method.cutter.cut(programme)
            inputs = fusion.inputs(blocks, model.method.analyzer.native.count(blocks))
            outputs = fusion.network.run(inputs)
            if large_odds:
                outputs = model.method.scorer.averaged(outputs, large_odds(blocks))
            return _Rated(blocks, inputs, outputs, blocks.word_offsets[list(programme.boundaries)])

        self._shows = {genre: [[*map(rated, show)] for show in own] for genre, own in shows.items()}

    def f1_by_genre(self, method: Method) -> dict[str, float]:
        cuts_of = self._cutter(method)

        def f1(show: list[_Rated]) -> float:
            found = [(each.truth, each.blocks.word_offsets[cuts_of(each)[0]]) for each in show]
            hits = sum(match(true.tolist(), own.tolist(), _TOLERANCE).hits for true, own in found)
            return 2 * hits / sum(len(true) + len(own) for true, own in found)

        return {genre: mean(map(f1, shows)) for genre, shows in self._shows.items()}

    def best(self) -> Method:
        """One number at a time, until none gains."""
        method = self._model.method
        while True:
            before = mean(self.f1_by_genre(method).values())
            trials = [(mean(self.f1_by_genre(each).values()), each) for each in _neighbours(method)]
            after, best = max(trials, key=lambda trial: trial[0])
            if after < before + _LEAST_GAIN:
                return self.calibrated(method)
            method = best

    def _cutter(self, method: Method) -> Callable[[_Rated], tuple[Ints, Floats]]:
        fusion = method.scorer.native_fusion(self._model.vocabulary, self._model.weights)

        def cuts_of(rated: _Rated) -> tuple[Ints, Floats]:
            scores = fusion.decided(rated.outputs, rated.inputs, rated.blocks)
            search = core.Search(scores, rated.blocks, Options(), method.search.longest_span)
            cuts = search.boundaries(method.search.penalty)
            return cuts, scores.confidences[cuts]

        return cuts_of

    def calibrated(self, method: Method) -> Method:
        """Confidence is a logistic regression on the cuts that are made, with each genre alike."""
        plain = changed(method, confidence_slope=0.1, confidence_shift=0, confidence_length=0)
        cuts_of, longest = self._cutter(plain), method.recipe.fusion.decision.claims.longest
        rows = []
        for shows in self._shows.values():
            own = [
                (
                    logit(sure) / 0.1,
                    np.sqrt(min(each.blocks.word_offsets[-1] / longest, 1)),
                    is_right,
                )
                for show in shows
                for each in show
                for cut, sure in zip(*cuts_of(each))
                for is_right in [
                    (abs(each.truth - each.blocks.word_offsets[cut]) <= _TOLERANCE).any()
                ]
            ]
            rows += [(*row, 1000 / len(own)) for row in own]
        table = np.array(rows)
        fit = LogisticRegression().fit(table[:, :2], table[:, 2], table[:, 3])
        slope, length, shift = (round(float(each), 2) for each in (*fit.coef_[0], *fit.intercept_))
        return changed(
            method, confidence_slope=slope, confidence_shift=shift, confidence_length=length
        )


def _neighbours(method: Method) -> list[Method]:
    claims = method.recipe.fusion.decision.claims
    now = {name: getattr(claims, name) for name in claims.__struct_fields__} | method.settings()
    changes = [
        {name: now[name] + sign * step} for name, step in _STEPS.items() for sign in (-2, -1, 1, 2)
    ]
    changes += [{name: now[name] * by**sign} for name, by in _FACTORS.items() for sign in (-1, 1)]
    return [changed(method, **{k: round(v, 3) for k, v in each.items()}) for each in changes]


def changed(method: Method, **numbers: Any) -> Method:
    """Each is a setting, or a field of the decision or of its claims."""

    def within(part: Any) -> Any:
        return replace(part, **{k: numbers.pop(k) for k in part.__struct_fields__ if k in numbers})

    recipe = method.recipe
    decision = replace(within(recipe.fusion.decision), claims=within(recipe.fusion.decision.claims))
    fusion = replace(recipe.fusion, decision=decision)
    return method.with_recipe(replace(recipe, fusion=fusion)).configured(numbers)
