"""Bootstrap intervals over programmes."""

from __future__ import annotations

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
