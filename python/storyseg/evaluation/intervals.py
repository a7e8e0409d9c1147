"""Bootstrap intervals over programmes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from storyseg.evaluation.report import Report

_RESAMPLES = 2000


def resampled(report: Report, key: str) -> np.ndarray:
    """The score on each resample. Reports on one corpus share their resamples, so they pair up."""
    timed = f"f1_{report.tolerance_seconds:g}s"
    pooled = {"f1": "near", "f1_exact": "exact", timed: "timed", "other_f1": "other"}
    measured = (getattr(each, pooled.get(key, key)) for each in report.measures)
    values = [value for value in measured if value is not None]
    picks = np.random.default_rng(0).integers(len(values), size=(_RESAMPLES, len(values)))
    if key not in pooled:
        return np.array(values)[picks].mean(axis=1)
    hits, totals = np.array([(2 * each.hits, each.reference + each.found) for each in values]).T
    found, possible = hits[picks].sum(axis=1), totals[picks].sum(axis=1)
    return np.where(possible > 0, found / np.maximum(possible, 1), 1)


def interval(report: Report, key: str) -> tuple[float, float]:
    """95%."""
    low, high = np.quantile(resampled(report, key), [0.025, 0.975])
    return float(low), float(high)


def with_interval(report: Report, key: str) -> str:
    if key not in report:
        return ""
    low, high = interval(report, key)
    return f"{report[key]:.3f} ({low:.2f}–{high:.2f})"


class Difference(NamedTuple):
    """Between two reports on the same programmes, with its 95% interval."""

    value: float
    low: float
    high: float
    share_ahead: float  # of the resamples in which the second is better

    def __str__(self) -> str:
        return f"{self.value:+.3f} (95% interval {self.low:+.3f} to {self.high:+.3f})"


def difference(first: Report, second: Report, key: str = "f1") -> Difference:
    gains = resampled(second, key) - resampled(first, key)
    low, high = np.quantile(gains, [0.025, 0.975])
    return Difference(second[key] - first[key], float(low), float(high), float((gains > 0).mean()))


def differences(reports: Sequence[tuple[str, Report]]) -> list[tuple[str, Difference] | None]:
    """Each report's F1 against the first's, in words or else in time; None if they share neither."""
    first = reports[0][1]
    keys = [key for key in ("f1", f"f1_{first.tolerance_seconds:g}s") if key in first]
    return [None] + [
        next(((key, difference(first, report, key)) for key in keys if key in report), None)
        for _, report in reports[1:]
    ]


def in_words(reports: Sequence[tuple[str, Report]]) -> list[str]:
    """A sentence for each of those differences."""
    return [
        f"The paired difference in {found[0]}, {name} less {reports[0][0]}, is {found[1]}."
        for (name, _), found in zip(reports, differences(reports))
        if found
    ]
