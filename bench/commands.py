"""`storyseg segment` as a whole process: start-up, threads, output formats and memory."""

from __future__ import annotations

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import click

import storyseg
from bench import data, files, variations
from storyseg.benchmarks.timing import race, ratio
from storyseg.benchmarks.workload import words_in

# A child's peak starts from its parent's size, so a small go-between measures it.
_PRINT_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _python(*arguments: object) -> Callable[[], object]:
    command = [sys.executable, *map(str, arguments)]
    return partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)


def _segment(*arguments: object) -> Callable[[], object]:
    return _python("-m", "storyseg", "segment", *arguments)


def start_up(folder: Path) -> None:
    numpy, ours = race([_python("-c", "import numpy"), _segment(min(folder.iterdir()))])
    click.echo(
        f"one {folder.name} file: {median(ours):.2f} s, {ratio(ours, numpy):.1f} times importing NumPy"
    )


def threads(folder: Path, words: int) -> None:
    one, two = race([_segment(folder, "-f", "jsonl", "--threads", count) for count in (1, 2)])
    click.echo(
        f"{words:,} words of {folder.name}: {median(one):.2f} s with one thread;"
        f" two are {ratio(one, two):.2f} times as fast"
    )


def formats(programmes: int) -> None:
    transcripts, names = data.archive(programmes), ("jsonl", "csv", "markdown", "html")
    results, words = list(map(storyseg.segment, transcripts)), words_in(transcripts)
    times = race([lambda name=name: [each.render(name) for each in results] for name in names])
    for name, own in zip(names, times):
        click.echo(f"writing {name}: {median(own) / words * 1e9:,.0f} ns a word")


def long_recording(folder: Path, programmes: int) -> None:
    parts = [storyseg.Programme(each.cues) for each in data.archive(programmes)]
    (joined,) = variations.joined(parts, len(parts))
    for format in ("Whisper JSON", "SRT"):
        (path,) = files.written(folder / format, [joined], format)
        command = [sys.executable, "-m", "storyseg", "segment", path, "-f", "jsonl"]
        peak = int(subprocess.check_output([sys.executable, "-c", _PRINT_PEAK, *command])) * 1024
        seconds = median(*race([partial(storyseg.segment, path)]))
        click.echo(
            f"{joined.cues[-1].end / 3600:.0f} hours of {format} in one file:"
            f" {seconds / words_in([joined]) * 1e9:.0f} ns a word; the process peaks at {peak / 1e6:.0f} MB"
        )


@click.command(help=__doc__)
@click.option("--scale", default=1.0, help="Of the usual sizes.")
def main(scale: float) -> None:
    compileall.compile_dir(Path(storyseg.__file__).parent, quiet=1)  # as pip does for a wheel
    with tempfile.TemporaryDirectory() as scratch:
        transcripts = data.archive(max(round(647 * scale), 2))
        for format in ("Whisper JSON", "SRT"):
            files.written(folder := Path(scratch, format), transcripts, format)
            start_up(folder)
            threads(folder, words_in(transcripts))
        formats(max(round(50 * scale), 1))
        long_recording(Path(scratch, "long"), max(round(60 * scale), 2))


if __name__ == "__main__":
    main()
