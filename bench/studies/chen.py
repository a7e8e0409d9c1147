"""Chen et al. 2017. As there, the systems are compared on test, and settings are varied on dev."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

import storyseg
from bench.studies import plots
from bench.studies.lab import METRICS, Lab, Run, difference, scores
from storyseg import kernels
from storyseg.text import Analyzer, Cutter

GRAPH_SYSTEMS = ("plsa-le-dp", "lda-le-dp", "lapplsa-dp")
TOPIC_SYSTEMS = ("plsa-dp", "lda-dp", *GRAPH_SYSTEMS)
SYSTEMS = ("tf-dp", "plsa-dp", "lda-dp", "tf-le-dp", *GRAPH_SYSTEMS)
# The paper finds the first of each pair better than the second.
CLAIMS = (
    ("plsa-dp", "tf-dp"),
    ("lda-dp", "tf-dp"),
    ("tf-le-dp", "tf-dp"),
    ("plsa-le-dp", "plsa-dp"),
    ("lda-le-dp", "lda-dp"),
    ("plsa-le-dp", "tf-le-dp"),
    ("lapplsa-dp", "plsa-le-dp"),
    ("lapplsa-dp", "lda-le-dp"),
    ("lapplsa-dp", "plsa-dp"),
)
_PRESETS: dict[str, dict[str, Any]] = {"defaults": {}, "preset=paper": {"preset": "paper"}}


def systems(lab: Lab) -> None:
    """Fig. 3."""
    series = {
        label: {name: lab.run(name, **settings).test for name in SYSTEMS}
        for label, settings in _PRESETS.items()
    }
    plots.bars(lab.output / "systems.png", "The seven systems, on test", series)
    header = ["system", *METRICS.values(), *(f"{name}, paper" for name in METRICS.values())]
    rows = [
        [name, *(cell for each in series.values() for cell in scores(each[name]))]
        for name in SYSTEMS
    ]
    lab.write_table("systems", "The seven systems, on test", header, rows)
    rows = [
        [f"{a} − {b}", *(difference(each[a], each[b], "f1") for each in series.values())]
        for a, b in CLAIMS
    ]
    lab.write_table("claims", "Differences in F1, on test", ["systems", *series], rows)


def preset(lab: Lab) -> None:
    """Not in the paper: which of its settings costs it the most."""
    rows = []
    for name in SYSTEMS:
        changes = (
            {},
            {"cost": "norm"},
            {"blocks": "sentence"},
            {"cost": "norm", "blocks": "sentence"},
        )
        runs = [lab.run(name, preset="paper", **each) for each in changes]
        counted = storyseg.evaluate(runs[0].model, lab.test, known_count=True)
        rows.append(
            [
                name,
                *(
                    f"{each.f1:.3f}"
                    for each in (runs[0].test, counted, *(run.test for run in runs[1:]))
                ),
            ]
        )
    header = ["system", "preset=paper", "the true count", "cost=norm", "blocks=sentence", "both"]
    lab.write_table("preset", "F1 on test, with one thing changed", header, rows)


def smoothing(lab: Lab) -> None:
    """Not in the paper: what the programme's own graph gives while folding in."""
    ways = ((0.0, 2), (0.0, 6), (0.7, 2), (0.2, 6))
    rows = [
        [
            name,
            *(
                f"{lab.run(name, smoothing=pull, fold_in_steps=steps).dev.f1:.3f}"
                for pull, steps in ways
            ),
        ]
        for name in ("plsa-dp", "lda-dp", "lapplsa-dp")
    ]
    header = ["system", *(f"smoothing={pull}, {steps} steps" for pull, steps in ways)]
    lab.write_table("smoothing", "F1 on dev, by smoothing while folding in", header, rows)


def regularization(lab: Lab) -> None:
    """The paper does not give its λ."""
    values = (10, 100, 300, 1000, 10_000)
    _sweep(
        lab,
        "regularization",
        "λ",
        ["lapplsa-dp"],
        values,
        lambda name, x: lab.run(name, regularization=x),
    )


def decay(lab: Lab) -> None:
    """Fig. 4."""
    values = (0.5, 0.8, 0.9, 0.95, 0.97, 1.0)
    _sweep(lab, "decay", "decay μ", GRAPH_SYSTEMS, values, lambda name, x: lab.run(name, decay=x))


def topics(lab: Lab) -> None:
    """Fig. 5."""
    values = (16, 32, 64, 96, 128, 192)
    _sweep(
        lab,
        "topics",
        "number of topics",
        TOPIC_SYSTEMS,
        values,
        lambda name, x: lab.run(name, topics=x),
    )


def data(lab: Lab) -> None:
    """Fig. 6."""
    size = len(lab.train)
    values = sorted({max(1, round(share * size)) for share in (0.1, 0.25, 0.5, 0.75, 1)})
    _sweep(
        lab,
        "data",
        "training programmes",
        TOPIC_SYSTEMS,
        values,
        lambda name, x: lab.run(name, x / size),
    )


def dot_plot(lab: Lab) -> None:
    """Fig. 1, for the first dev programme."""
    programme = lab.dev[0]
    counts = Analyzer().count(Cutter("given").cut(programme)).counts
    figure = Figure((10, 5.2), layout="constrained")
    for axes, value in zip(figure.subplots(1, 2, sharey=True), (1.0, 0.9)):
        axes.imshow(
            kernels.affinity(counts, decay=value).toarray(),
            cmap="Greys",
            norm=PowerNorm(0.5, 0, 0.5),
        )
        edges = [0, *(programme.boundaries or ()), counts.rows]
        for first, end in pairwise(edges):
            a, b = first - 0.5, end - 0.5
            axes.plot([a, b, b, a, a], [a, a, b, b, a], color="tab:red", linewidth=0.6)
        axes.set(
            title="cosine alone" if value == 1 else f"cosine × {value}^|i − j|", xlabel="block"
        )
    figure.suptitle("The affinity of one programme, with its true stories in red")
    plots.save(figure, lab.output / "dot-plot.png")


def _sweep(
    lab: Lab,
    name: str,
    label: str,
    methods: Iterable[str],
    values: Iterable[Any],
    run: Callable[[str, Any], Run],
) -> None:
    series = {method: {x: run(method, x).dev for x in values} for method in methods}
    plots.curves(lab.output / f"{name}.png", f"By {label}, on dev", label, series)
    rows = [
        [method, f"{x:g}", *scores(r)]
        for method, reports in series.items()
        for x, r in reports.items()
    ]
    lab.write_table(name, f"By {label}, on dev", ["system", label, *METRICS.values()], rows)


STUDIES = {
    study.__name__.replace("_", "-"): study
    for study in (systems, preset, smoothing, regularization, decay, topics, data, dot_plot)
}
