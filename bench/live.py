"""A stream's accuracy at each delay, its speed and its memory."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from statistics import mean, median

import click

import storyseg
from bench import data
from bench.tables import markdown
from storyseg import Programme, Story
from storyseg.benchmarks.timing import race, ratio
from storyseg.metrics import match
from storyseg.text import Cutter

DELAYS = (10, 20, 30, 60, 120, 300)


def streamed(cues: Iterable, delay: float | None) -> list[Story]:
    stream = storyseg.load().stream(delay)
    return [story for cue in cues for story in stream.push(cue)] + stream.close()


def f1(programmes: list[Programme], delay: float | None) -> float:
    """Within 50 words, pooled. With no delay it is that of the whole file, in the corpus's blocks."""
    hits = total = 0
    for each in programmes:
        true = Cutter().cut(each).word_offsets[list(each.boundaries or ())].tolist()
        stories = streamed(each.cues, delay) if delay else storyseg.segment(each).stories
        found = [story.first_word for story in stories[1:]]
        hits, total = hits + match(true, found, 50).hits, total + len(true) + len(found)
    return 2 * hits / total


def _sets(role: str) -> dict[str, list[list[Programme]]]:
    news = [show.programmes for show in data.shows(role) if show.genre == "news"]
    timed = [programmes for programmes in news if programmes[0].cues[0].start is not None]
    return {name: [data.corpus(f"{name}.{role}")] for name in ("bbc", "tv")} | {
        "timed news shows": timed
    }


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("role", type=click.Choice(["dev", "test"]))
@click.option("--delay", "delays", multiple=True, type=float, default=DELAYS)
@click.option("--plot", type=click.Path(path_type=Path))
def accuracy(role: str, delays: tuple[float, ...], plot: Path | None) -> None:
    scores = {
        name: [mean(f1(each, delay) for each in shows) for delay in (*delays, None)]
        for name, shows in _sets(role).items()
    }
    rows = [[name, *(f"{each:.3f}" for each in own)] for name, own in scores.items()]
    click.echo(markdown(["", *(f"{delay:g} s" for delay in delays), "Whole file"], rows))
    if plot:
        _draw(delays, scores, plot)


def _draw(delays: tuple[float, ...], scores: dict[str, list[float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6, 3.4), layout="constrained")
    axes = figure.add_subplot(
        xscale="log",
        xlabel="Delay in seconds (dashed: the whole file)",
        ylabel="F1 within 50 words",
    )
    for name, (*live, whole) in scores.items():
        (line,) = axes.plot(delays, live, marker="o", label=name)
        axes.axhline(whole, color=line.get_color(), linestyle="--", linewidth=1)
    axes.set_xticks(delays, [f"{delay:g}" for delay in delays])
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=120)


def _sentences(programmes: int) -> list[list[tuple[str, float, float]]]:
    cut = (Cutter().cut(each) for each in data.archive(programmes))
    return [
        [
            (b.text(at, at + 1), *times)
            for at, times in enumerate(zip(b.starts.tolist(), b.ends.tolist()))
        ]
        for b in cut
    ]


@main.command()
@click.option("--programmes", default=200)
def speed(programmes: int) -> None:
    """A sentence at a time, beside the same sentences as whole files."""
    all_cues = _sentences(programmes)
    words = sum(len(cue[0].split()) for cues in all_cues for cue in cues)
    systems = {"whole files": storyseg.segment}
    systems |= {f"{d} s of delay": lambda cues, d=d: streamed(cues, d) for d in (60, 30)}
    times = race([lambda s=system: list(map(s, all_cues)) for system in systems.values()])
    for name, own in zip(systems, times):
        click.echo(
            f"{name}: {words / median(own):,.0f} words/s, {ratio(times[0], own):.2f} of whole files"
        )


@main.command()
@click.option("--hours", default=168)
def memory(hours: int) -> None:
    """Of the process, less the cues that wait to be pushed, which are all read first."""
    stream, shift, marks = storyseg.load().stream(), 0.0, [1, 100, hours]
    for cues in cycle(_sentences(2 * hours)):
        for text, start, end in cues:
            stream.push((text, start + shift, end + shift))
        shift += cues[-1][2]
        while marks and shift > 3600 * marks[0]:
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * 4096
            click.echo(f"after {marks.pop(0)} h: {resident / 2**20:.1f} MB")
        if not marks:
            return


if __name__ == "__main__":
    main()
