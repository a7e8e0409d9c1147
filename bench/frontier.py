"""Plot accuracy against speed, for storyseg's methods and their peers, on one thread."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

import storyseg
from bench import data, peers
from bench.studies.plots import save
from bench.tables import markdown
from storyseg import Model, Programme
from storyseg.benchmarks import embedding_peer
from storyseg.benchmarks.timing import race
from storyseg.evaluation.intervals import interval, with_interval
from storyseg.evaluation.report import Hypothesis, Report, measure

_TRAINED = ("bayesseg", "texttiling", "tf-dp", "lda-dp", "lapplsa-dp", "e2e-blstm")
_PENALTIES = (1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0)
_LABELLED_ON_THE_LEFT = ("e2e-blstm", embedding_peer.NAME)  # where the points crowd
_LABELLED_ABOVE = ("lda-dp", "lapplsa-dp")


class Point(NamedTuple):
    name: str
    report: Report
    words_per_second: float
    is_peer: bool


def _report(programmes: list[Programme], found: Sequence[Sequence[int]]) -> Report:
    hypotheses = [Hypothesis([0, *cuts], None, [None] * (len(cuts) + 1)) for cuts in found]
    return Report([measure(*pair, 50, 15) for pair in zip(programmes, hypotheses)])


def _sentences(programme: Programme) -> list[str]:
    return [cue.text for cue in programme.cues]


def _words(programmes: list[Programme]) -> int:
    return sum(len(each.text.split()) for each in programmes)


def _our_point(name: str, model: Model, test: list[Programme]) -> Point:
    report = storyseg.evaluate(model, test)
    seconds = median(*race([lambda: [model.segment(each) for each in test]]))
    return Point(name, report, _words(test) / seconds, False)


def _peer_point(name: str, segment: peers.Segmenter, test: list[Programme]) -> Point:
    """It is timed on a few programmes, since some peers take seconds for each."""
    found, sample = [segment(_sentences(each)) for each in test], test[:4]
    seconds = median(*race([lambda: [segment(_sentences(each)) for each in sample]]))
    return Point(name, _report(test, found), _words(sample) / seconds, True)


def _tuned(embed: embedding_peer.Embedder, dev: list[Programme]) -> peers.Segmenter:
    vectors = [embed(_sentences(each)) for each in dev]
    penalty = max(
        _PENALTIES,
        key=lambda pen: _report(dev, [embedding_peer.change_points(each, pen) for each in vectors])[
            "f1"
        ],
    )
    return lambda sentences: embedding_peer.change_points(embed(sentences), penalty)


def _plot(points: list[Point], title: str, path: Path) -> None:
    figure = Figure((8, 4.6), layout="constrained")
    axes = figure.subplots()
    for name, report, speed, is_peer in points:
        f1, (low, high) = report["f1"], interval(report, "f1")
        colour = "dimgrey" if is_peer else "C3" if name == "builtin" else "C0"
        axes.errorbar(speed, f1, [[f1 - low], [high - f1]], fmt="o", color=colour, linewidth=0.6)
        shift, side = ((-6, 0), "right") if name in _LABELLED_ON_THE_LEFT else ((6, 0), "left")
        if name in _LABELLED_ABOVE:
            shift, side = (0, 20), "center"
        label = partial(axes.annotate, textcoords="offset points", va="center", color=colour)
        label(name, (speed, f1), shift, ha=side)
    axes.set(xscale="log", xlabel="words a second, on one thread", ylabel="F1 within 50 words")
    axes.set_title(f"{title} (peers in grey, 95% intervals)")
    axes.margins(x=0.12)
    save(figure, path)


@click.command(help=__doc__)
@click.option("--corpus", default="bbc", show_default=True)
@click.option("--output", default="docs/figures/frontier.png", type=click.Path(path_type=Path))
def main(corpus: str, output: Path) -> None:
    train, dev, test = (data.corpus(f"{corpus}.{part}") for part in ("train", "dev", "test"))
    models = {"builtin": storyseg.load()}
    models |= {method: storyseg.train(method, train, dev) for method in _TRAINED}
    segmenters = {
        peers.TEXTTILING: peers.texttiling(),
        peers.MINILM: _tuned(peers.minilm_embedder(), dev),
        embedding_peer.NAME: _tuned(embedding_peer.embedder(), dev),
    }
    with threadpool_limits(1):
        points = [_our_point(name, model, test) for name, model in models.items()]
        points += [_peer_point(name, segment, test) for name, segment in segmenters.items()]
    rows = [[p.name, with_interval(p.report, "f1"), f"{p.words_per_second:,.0f}"] for p in points]
    click.echo(markdown(["system", "F1", "words/s"], rows))
    _plot(points, f"Accuracy against speed on {corpus}.test", output)


if __name__ == "__main__":
    main()
