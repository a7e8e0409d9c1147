"""A model on shows that are not in training. A ROLE is dev or test."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import mean

import click
import numpy as np
from model_building.builtin import altered

import storyseg
from bench import data
from bench.data import GENRES
from bench.tables import markdown
from storyseg import Cue, Model, Programme
from storyseg.benchmarks import embedding_peer
from storyseg.evaluation.baselines import baseline_reports
from storyseg.evaluation.report import Hypothesis, Report, measure
from storyseg.metrics import match
from storyseg.text import Cutter

_PEER_PENALTIES = (1, 1.5, 2, 2.5, 3, 4, 6)
_READS = Path(__file__).with_name("sponsor-reads.json")

role_argument = click.argument("role", type=click.Choice(["dev", "test"]))
model_option = click.option("-m", "--model", callback=lambda _, __, name: storyseg.load(name))


def shows_of(genre: str, role: str) -> list[list[Programme]]:
    return data.by_genre(role)[genre]


def _by_genre(role: str, score: Callable[[list[Programme]], float]) -> list[str]:
    return [f"{mean(map(score, shows_of(genre, role))):.2f}" for genre in GENRES]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@role_argument
@model_option
def table(role: str, model: Model) -> None:
    """Mean F1 over each genre's shows, beside the baselines and the peer."""
    embed = embedding_peer.embedder()

    def peer(show: list[Programme], penalty: float) -> float:
        cuts = (
            [0, *embedding_peer.change_points(embed([cue.text for cue in each.cues]), penalty)]
            for each in show
        )
        return Report(
            [measure(p, Hypothesis(c, None, [None] * len(c)), 50, 15) for p, c in zip(show, cuts)]
        ).f1

    dev = [show[:8] for genre in GENRES for show in shows_of(genre, "dev")]
    penalty = max(_PEER_PENALTIES, key=lambda each: mean(peer(show, each) for show in dev))
    scores = {
        model.name: lambda show: storyseg.evaluate(model, show).f1,
        "bayesseg": lambda show: storyseg.evaluate("bayesseg", show).f1,
        "even spacing, count given": lambda show: baseline_reports(show)[0][1].f1,
        f"{embedding_peer.NAME}, penalty {penalty}": lambda show: peer(show, penalty),
        "its count is off by": lambda show: _off(storyseg.evaluate(model, show).ratio),
        "its Pk": lambda show: storyseg.evaluate(model, show).pk,
    }
    click.echo(
        markdown(["", *GENRES], [[name, *_by_genre(role, score)] for name, score in scores.items()])
    )


@main.command()
@role_argument
@click.option("--words", default=60_000, show_default=True, help="Of each show's sample.")
def large(role: str, words: int) -> None:
    """Mean F1 of `large` and `builtin` on a fixed sample of each show. The odds are kept on disk."""
    from model_building.decision import Trials
    from model_building.large import odds

    shows = {
        g: [odds.sample(show, words) for show in own] for g, own in data.by_genre(role).items()
    }
    rows = []
    for name, large_odds in ("builtin", None), ("large", odds.odds_of):
        f1 = Trials(model := storyseg.load(name), shows, large_odds).f1_by_genre(model.method)
        rows.append([name, *(f"{each:.2f}" for each in f1.values())])
    click.echo(markdown(["", *GENRES], rows))


def _off(ratio: float) -> float:
    return max(ratio, 1 / max(ratio, 0.01))


def _with_cues(change: Callable[[Cue], Cue]) -> Callable[[Programme], Programme]:
    return lambda programme: replace(programme, cues=map(change, programme.cues))


def _in_georgian(text: str) -> str:
    """A script without capitals that is not in training. Chinese keeps its own."""
    return codecs.encode(text, "rot13").lower().translate({97 + n: 0x10D0 + n for n in range(26)})


_IMPAIRMENTS: dict[str, Callable[[Programme], Programme]] = {
    "as it is": lambda programme: programme,
    "no speakers or times": _with_cues(lambda cue: Cue(cue.text)),
    "no case or punctuation": _with_cues(
        lambda cue: cue._replace(text=re.sub(r"[^\w\s']", "", cue.text).lower())
    ),
    "nor sentences or speakers": lambda programme: altered.unpunctuated(
        programme, np.random.default_rng(0)
    ),
    "in a cipher": _with_cues(lambda cue: cue._replace(text=_in_georgian(cue.text))),
}


@main.command()
@role_argument
@model_option
def impaired(role: str, model: Model) -> None:
    """Mean F1 with evidence taken away, and that of bayesseg after the slash."""
    rows = []
    for name, change in _IMPAIRMENTS.items():
        shows = {
            id(show): [*map(change, show[:12])]
            for genre in GENRES
            for show in shows_of(genre, role)
        }
        ours, theirs = (
            _by_genre(
                role, lambda show, m=each, changed=shows: storyseg.evaluate(m, changed[id(show)]).f1
            )
            for each in (model, "bayesseg")
        )
        rows.append([name, *map(" / ".join, zip(ours, theirs))])
    click.echo(markdown(["", *GENRES], rows))


@main.command()
@role_argument
@model_option
def counts(role: str, model: Model) -> None:
    """What a number of stories, or a granularity, gives."""

    def told(programme: Programme, **options: float) -> list[int]:
        return [
            each.word_count
            for each in model.segment(programme, **options).stories
            if each.kind == "story"
        ]

    def units(show: list[Programme], granularity: float) -> int:
        return sum(len(model.segment(each, granularity=granularity).stories) for each in show)

    scores = {
        "F1, count given": lambda show: storyseg.evaluate(model, show, known_count=True).f1,
        "--stories 5: share of the longest": lambda show: mean(
            max(told(p, stories=5)) / sum(told(p, stories=5)) for p in show
        ),
        "--stories 5: share of the shortest": lambda show: mean(
            min(told(p, stories=5)) / sum(told(p, stories=5)) for p in show
        ),
        "--granularity 0.5: units, as a multiple": lambda show: units(show, 0.5) / units(show, 1),
        "--granularity 2: units, as a multiple": lambda show: units(show, 2) / units(show, 1),
    }
    click.echo(
        markdown(["", *GENRES], [[name, *_by_genre(role, score)] for name, score in scores.items()])
    )


def rated_cuts(model: Model, programme: Programme) -> list[tuple[float, bool]]:
    """Each cut's confidence, and whether a true boundary is within 50 words."""
    truth = Cutter("given").cut(programme).word_offsets[list(programme.boundaries or ())].tolist()
    return [
        (story.confidence or 0, match(truth, [story.first_word], 50).hits > 0)
        for story in model.segment(programme).stories[1:]
    ]


@main.command()
@role_argument
@model_option
@click.option("--plot", type=click.Path(path_type=Path))
def reliability(role: str, model: Model, plot: Path | None) -> None:
    """The share of cuts that are right, by their confidence."""
    edges, curves = np.array([0, 0.3, 0.5, 0.7, 0.9, 1.01]), {}
    for genre in GENRES:
        rated = np.array(
            [
                cut
                for show in shows_of(genre, role)
                for each in show
                for cut in rated_cuts(model, each)
            ]
        )
        bins = [rated[np.digitize(rated[:, 0], edges) == number] for number in range(1, len(edges))]
        curves[genre] = [(*each.mean(axis=0), len(each)) for each in bins if len(each) >= 20]
        click.echo(
            f"{genre}: "
            + ", ".join(
                f"{right:.2f} at {given:.2f} ({cuts})" for given, right, cuts in curves[genre]
            )
        )
    if plot:
        _draw(curves, plot)


def _draw(curves: dict[str, list[tuple[float, float, int]]], path: Path) -> None:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(4.6, 4.4), layout="constrained").subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey")
    for (genre, points), marker in zip(curves.items(), "os^Dvx"):
        given, right, cuts = np.array(points).T
        axes.errorbar(
            given, right, 1.96 * np.sqrt(right * (1 - right) / cuts), marker=marker, label=genre
        )
    axes.set(
        xlim=(0, 1),
        ylim=(0, 1),
        xlabel="confidence",
        ylabel="share of cuts within 50 words of a boundary",
    )
    axes.legend(frameon=False)
    axes.figure.savefig(path, dpi=120)


@main.command()
@model_option
def reads(model: Model) -> None:
    """The words of model-labelled sponsor reads in dev podcasts that come out as `other`."""
    for name, episodes in json.loads(_READS.read_text()).items():
        found = total = whole = 0
        for number, spans in episodes.items():
            programme = data.corpus(f"shows/podcasts/{name}.dev")[int(number)]
            stories, offsets = (
                model.segment(programme).stories,
                Cutter("given").cut(programme).word_offsets,
            )
            is_other = np.repeat(
                [each.kind == "other" for each in stories], [each.word_count for each in stories]
            )
            parts = [is_other[offsets[first] : offsets[end]] for first, end in spans]
            found, total, whole = (
                found + sum(map(np.sum, parts)),
                total + sum(map(len, parts)),
                whole + sum(each.mean() > 0.8 for each in parts),
            )
        click.echo(
            f"{name}: {found / total:.0%} of the words; {whole} of {sum(map(len, episodes.values()))} reads nearly whole"
        )


if __name__ == "__main__":
    main()
