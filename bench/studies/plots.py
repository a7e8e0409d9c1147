"""The two kinds of chart that the studies share. Whiskers and bands are 95% intervals."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from bench.studies.lab import METRICS
from storyseg.evaluation.intervals import interval
from storyseg.evaluation.report import Report


def save(figure: Figure, path: Path) -> None:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(bool(axes.images))
    figure.savefig(path, dpi=100)


def bars(path: Path, title: str, series: Mapping[str, Mapping[str, Report]]) -> None:
    """A panel for each metric, a row for each system, and a bar for each series."""
    systems = list(next(iter(series.values())))
    figure = Figure((11, 1.6 + 0.4 * len(systems)), layout="constrained")
    height = 0.8 / len(series)
    for axes, key in zip(figure.subplots(1, len(METRICS), sharey=True), METRICS):
        for index, (label, reports) in enumerate(series.items()):
            values = np.array([reports[system][key] for system in systems])
            errors = abs(
                np.array([interval(reports[system], key) for system in systems]).T - values
            )
            rows = np.arange(len(systems)) + (index + 0.5) * height - 0.4
            axes.barh(rows, values, height, xerr=errors, label=label, error_kw={"linewidth": 0.8})
        axes.set(xlabel=_axis_label(key), yticks=range(len(systems)), yticklabels=systems)
        axes.set_ylim(len(systems) - 0.5, -0.5)
    _finish(figure, title, path)


def curves(
    path: Path, title: str, x_label: str, series: Mapping[str, Mapping[float, Report]]
) -> None:
    """A panel for each metric, and a line for each series over evenly spaced settings."""
    figure = Figure((11, 3.8), layout="constrained")
    for axes, key in zip(figure.subplots(1, len(METRICS)), METRICS):
        for label, reports in series.items():
            places = [f"{x:g}" for x in reports]
            axes.plot(places, [report[key] for report in reports.values()], "o-", label=label)
            axes.fill_between(
                places, *zip(*(interval(r, key) for r in reports.values())), alpha=0.1
            )
        axes.set(xlabel=x_label, ylabel=_axis_label(key))
    _finish(figure, title, path)


def _axis_label(key: str) -> str:
    return f"{METRICS[key]} ({'higher' if key == 'f1' else 'lower'} is better)"


def _finish(figure: Figure, title: str, path: Path) -> None:
    figure.suptitle(title)
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=6,
        frameon=False,
    )
    save(figure, path)
