"""This checkout against an earlier release, as whole commands, turn by turn on one thread.

PYTHON is the interpreter of an environment that has that release. `make bench-release` makes one.
"""

from __future__ import annotations

import compileall
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

import storyseg
from bench import data, files
from bench.speed.harness import timed
from bench.tables import markdown
from storyseg.methods.table import all_methods

_WHOLE_ARCHIVE = ("Whisper JSON", "SRT", "WebVTT", "plain text")  # other formats get a fifth of it
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_TIME_READING = """
import gc, pathlib, sys, timeit, storyseg
inputs, read = list(pathlib.Path(sys.argv[1]).iterdir()), storyseg.read
if sys.argv[2] == "frames":
    import pandas
    inputs, read = list(map(pandas.read_csv, inputs)), storyseg.Transcript.from_cues
times = []
while len(times) < 2 or sum(times) < 0.5:
    times.append(timeit.timeit(lambda: list(map(read, inputs)), gc.enable, number=1))
print(min(times))
"""


def _run(python: str, *arguments: object) -> bytes:
    return _python(python, "-m", "storyseg", *arguments)


def _python(python: str, *arguments: object) -> bytes:
    environment = {
        **os.environ,
        **_ONE_THREAD,
        **({} if python == sys.executable else {"PYTHONPATH": ""}),
    }
    command = [python, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, env=environment).stdout


def _race(earlier: str, rounds: int, *arguments: object) -> list[str]:
    """The best time of each, and the ratio."""
    pythons = earlier, sys.executable
    times = [[timed(lambda p=p: _run(p, *arguments))[0] for p in pythons] for _ in range(rounds)]
    theirs, ours = map(min, zip(*times))
    return [f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.1f}"]


@click.group(help=__doc__)
@click.argument("python")
@click.option("--rounds", default=3, show_default=True)
@click.pass_context
def main(context: click.Context, python: str, rounds: int) -> None:
    compileall.compile_dir(Path(storyseg.__file__).parent, quiet=1)  # as pip does for a wheel
    scratch = Path(context.with_resource(tempfile.TemporaryDirectory()))
    context.obj = python, rounds, scratch


def _inputs(scratch: Path, programmes: int) -> Iterator[tuple[str, Path]]:
    for number, format in enumerate(files.WRITERS):
        count = programmes if format in _WHOLE_ARCHIVE else max(programmes // 5, 1)
        files.written(scratch / str(number), data.archive(count), format)
        yield f"{format}, {count} files", scratch / str(number)
    if data.has_corpora():
        yield "Chinese corpus, xinwen.train", data.corpus_path("xinwen.train")


@main.command()
@click.option("--programmes", default=647, show_default=True)
@click.pass_obj
def readers(setup: tuple[str, int, Path], programmes: int) -> None:
    """`segment -f jsonl` with the built-in model, on the archive in each format."""
    earlier, rounds, scratch = setup
    rows = [
        [name, *_race(earlier, rounds, "segment", path, "-f", "jsonl")]
        for name, path in _inputs(scratch, programmes)
    ]
    click.echo(markdown(["input", "earlier, s", "now, s", "times as fast"], rows))


@main.command()
@click.option("--programmes", default=8, show_default=True)
@click.pass_obj
def reading(setup: tuple[str, int, Path], programmes: int) -> None:
    """`storyseg.read` alone, warmed up, in nanoseconds a word."""
    earlier, rounds, scratch = setup
    transcripts, rows = data.archive(programmes), []
    words = sum(len(each.text.split()) for each in transcripts)
    for number, name in enumerate([*files.WRITERS, "A data frame"]):
        folder = scratch / str(number)
        files.written(folder, transcripts, name if name in files.WRITERS else "CSV")
        arguments = "-c", _TIME_READING, folder, "files" if name in files.WRITERS else "frames"
        pythons = earlier, sys.executable
        times = [[float(_python(p, *arguments)) for p in pythons] for _ in range(rounds)]
        theirs, ours = (1e9 * min(each) / words for each in zip(*times))
        rows.append([name, f"{theirs:,.0f}", f"{ours:,.0f}", f"{theirs / ours:.1f}"])
    click.echo(markdown(["input", "earlier", "now", "times as fast"], rows))


@main.command()
@click.argument("names", nargs=-1)
@click.option("--corpus", default="bbc", show_default=True)
@click.pass_obj
def methods(setup: tuple[str, int, Path], names: tuple[str, ...], corpus: str) -> None:
    """Each method as the earlier release trains it: its F1 on dev in both, and its speed."""
    earlier, rounds, scratch = setup
    train, dev = (data.corpus_path(f"{corpus}.{part}") for part in ("train", "dev"))
    files.written(scratch / "archive", data.archive(100), "Whisper JSON")
    rows = []
    for name in names or all_methods():
        model, settings = scratch / f"{name}.storyseg", all_methods()[name].settings()
        briefly = ["--set", "epochs=2"] * ("epochs" in settings)
        _run(earlier, "train", train, "--dev", dev, "--method", name, "-o", model, *briefly)
        reports = (
            _run(p, "evaluate", dev, "-m", model, "--json") for p in (earlier, sys.executable)
        )
        times = _race(earlier, rounds, "segment", scratch / "archive", "-m", model, "-f", "jsonl")
        rows.append([name, *(f"{json.loads(each)['f1']:.3f}" for each in reports), *times])
    header = ["method", "earlier F1", "F1 now", "earlier, s", "now, s", "times as fast"]
    click.echo(markdown(header, rows))


if __name__ == "__main__":
    main()
