"""Confidence intervals of scores, by the bootstrap: programmes are drawn again with replacement."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from storyseg.evaluation.report import NamedReports, Report

_RESAMPLES = 2000


def timed_f1_key(report: Report) -> str:
    """The name of the F1 by time, which holds its tolerance: `f1_15s` by default."""
    return f"f1_{report.tolerance_seconds:g}s"


def resampled(report: Report, key: str) -> np.ndarray:
    """The score on each resample. Reports on one corpus share their resamples, so they pair up."""
    pooled = {"f1": "near", "f1_exact": "exact", timed_f1_key(report): "timed", "other_f1": "other"}
    measured = (getattr(each, pooled.get(key, key)) for each in report.measures)
    values = [value for value in measured if value is not None]
    picks = np.random.default_rng(0).integers(len(values), size=(_RESAMPLES, len(values)))
    if key not in pooled:
        return np.array(values)[picks].mean(axis=1)
    hits, totals = np.array([(2 * each.hits, each.reference + each.found) for each in values]).T
    found, possible = hits[picks].sum(axis=1), totals[picks].sum(axis=1)
    return np.where(possible > 0, found / np.maximum(possible, 1), 1)


def interval(report: Report, key: str) -> tuple[float, float]:
    """The 95% interval of one score."""
    low, high = np.quantile(resampled(report, key), [0.025, 0.975])
    return float(low), float(high)


def with_interval(report: Report, key: str) -> str:
    """A score and its interval as text, or nothing if the report lacks that score."""
    if key not in report:
        return ""
    low, high = interval(report, key)
    return f"{report[key]:.3f} ({low:.2f}–{high:.2f})"


class Difference(NamedTuple):
    """A second report's score minus a first's on the same programmes, with its 95% interval."""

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


def f1_difference(first: Report, second: Report) -> tuple[str, Difference] | None:
    """The name of an F1 that both reports have, by words or else by time, and its difference."""
    for key in ("f1", timed_f1_key(first)):
        if key in first and key in second:
            return key, difference(first, second, key)
    return None


def in_words(reports: NamedReports) -> list[str]:
    """A sentence for each report after the first, on how its F1 differs from the first's."""
    (first_name, first), *others = reports
    return [
        f"The paired difference in {paired[0]}, {name} less {first_name}, is {paired[1]}."
        for name, report in others
        if (paired := f1_difference(first, report))
    ]
