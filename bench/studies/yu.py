"""Yu et al. 2017. Settings are varied on dev, and systems are compared on test."""

from __future__ import annotations

import numpy as np
from matplotlib.figure import Figure

from bench.studies import plots
from bench.studies.lab import METRICS, Lab, difference, scores
from storyseg.evaluation.intervals import with_interval

NETWORKS = ("e2e-lstm", "e2e-blstm")
SYSTEMS = (
    "texttiling",
    "hmm",
    "plsa-dp-ce",
    "bayesseg",
    "dd-crp",
    "dnn-hmm",
    "lstm-hmm",
    *NETWORKS,
)


def class_weight(lab: Lab) -> None:
    """Fig. 2, and what it would show if the threshold stayed at a half and were not tuned."""
    reports = {weight: lab.run("e2e-lstm", class_weight=weight) for weight in (1, 3, 5, 10, 20)}
    series = {
        "threshold tuned": {weight: run.dev for weight, run in reports.items()},
        "threshold of 0.5": {
            weight: lab.on_dev(run.model, penalty=-np.log(weight))
            for weight, run in reports.items()
        },
    }
    plots.curves(
        lab.output / "class-weight.png",
        "e2e-lstm by class weight, on dev",
        "weight of a boundary",
        series,
    )
    rows = [
        [str(weight), *(with_interval(each[weight], "f1") for each in series.values())]
        for weight in reports
    ]
    lab.write_table(
        "class-weight", "F1 of e2e-lstm by class weight, on dev", ["weight", *series], rows
    )


def sizes(lab: Lab) -> None:
    """Tables I and II."""
    rows = [
        [
            name,
            str(layers),
            *(with_interval(lab.run(name, layers=layers, units=n).dev, "f1") for n in lab.units),
        ]
        for name in NETWORKS
        for layers in (1, 2, 3)
    ]
    lab.write_table(
        "sizes",
        "F1 by layers and units, on dev",
        ["system", "layers", *(f"{n} units" for n in lab.units)],
        rows,
    )


def extra_data(lab: Lab) -> None:
    """Table III."""
    rows = []
    for name in NETWORKS:
        alone, more = lab.run(name), lab.run(name, extra=True)
        gain = difference(more.test, alone.test, "f1")
        rows.append(
            [
                name,
                *(with_interval(run.test, "f1") for run in (alone, more)),
                gain,
                f"{more.training_seconds:.0f}",
            ]
        )
    header = [
        "system",
        "training set",
        "with extra data",
        "difference",
        "training with extra data, s",
    ]
    lab.write_table("extra-data", "F1 on test", header, rows)


def boundaries(lab: Lab) -> None:
    """Fig. 3, for the first test programme."""
    model, programme = lab.run("e2e-blstm", extra=bool(lab.extra)).model, lab.test[0]
    result = model.segment(programme)
    chances, found = result.required_analysis().scores.confidences, result.boundaries
    figure = Figure((11, 3), layout="constrained")
    axes = figure.subplots()
    axes.vlines(
        programme.boundaries or (),
        0,
        1.05,
        "tab:red",
        linewidth=3,
        alpha=0.35,
        label="true boundary",
    )
    axes.plot(range(1, len(chances)), chances[1:], linewidth=1, label="chance of a boundary")
    axes.plot(found, np.full(len(found), 1.1), "kv", label="predicted boundary")
    axes.set(xlabel="sentence", title="e2e-blstm on one test programme")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    plots.save(figure, lab.output / "boundaries.png")


def systems(lab: Lab) -> None:
    """Table IV."""
    runs = {name: lab.run(name) for name in SYSTEMS}
    runs |= {f"{name}, extra data": lab.run(name, extra=True) for name in NETWORKS if lab.extra}
    rows = [
        [
            name,
            *scores(run.test),
            f"{run.training_seconds:.0f}",
            f"{run.words_per_second / 1000:,.0f}",
        ]
        for name, run in runs.items()
    ]
    lab.write_table(
        "all-systems",
        "All systems, on test",
        ["system", *METRICS.values(), "training, s", "1,000 words/s"],
        rows,
    )


def paper_size(lab: Lab) -> None:
    """Two layers of the most `--units`, for as long as a CPU allows: with the paper's settings, and ours."""
    size = {
        "layers": 2,
        "units": max(lab.units),
        "learning_rate": 0.001,
        "epochs": 6,
        "epoch_blocks": 12_000,
    }
    runs = {f"{name}, preset=paper": lab.run(name, preset="paper", **size) for name in NETWORKS}
    runs |= {name: lab.run(name, **size) for name in NETWORKS}
    rows = [
        [label, with_interval(run.dev, "f1"), f"{run.training_seconds:.0f}"]
        for label, run in runs.items()
    ]
    title = f"2 layers of {size['units']} units, after at most 72,000 blocks, on dev"
    lab.write_table("paper-size", title, ["system", "F1", "training, s"], rows)


STUDIES = {
    study.__name__.replace("_", "-"): study
    for study in (systems, extra_data, boundaries, class_weight, sizes, paper_size)
}
