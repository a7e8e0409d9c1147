"""This checkout against an earlier release, turn by turn on one thread.

PYTHON is the interpreter of an environment that has that release. `make bench-release` makes one.
"""

from __future__ import annotations

import compileall
import json
import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import click
import numpy as np

import storyseg
from bench import data, files
from bench.tables import markdown
from storyseg.benchmarks.dp import signal
from storyseg.benchmarks.timing import race, ratio
from storyseg.benchmarks.workload import Workload
from storyseg.methods.table import all_methods

_WHOLE_ARCHIVE = ("Whisper JSON", "SRT", "WebVTT", "plain text")  # other formats get a fifth of it
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Runs each line that it is sent, and answers when it has. It must work in the earlier release too.
_SERVE = """
import pathlib, pickle, sys, storyseg
for line in sys.stdin:
    exec(line)
    print(flush=True)
"""
_KERNELS = {
    "PLSA, 20 iterations": "storyseg.topics.PLSA(max_iter=20, tol=0).fit(documents)",
    "LapPLSA fit, `regularization=100`": "storyseg.topics.LapPLSA(regularization=100).fit(counts, graph=stories)",
    "Affinity, 3,000 blocks, 100 times": "for _ in range(100): storyseg.kernels.affinity(sentences)",
    "Eigenmaps, 3,000 blocks": "storyseg.kernels.eigenmaps(graph, 32)",
    "DP, 500 stories in 10,000 blocks": "storyseg.kernels.partition(storyseg.kernels.vector_cost(signal), stories=500)",
    "The same, for each count from 490 to 509": "for n in range(490, 510): storyseg.kernels.partition(storyseg.kernels.vector_cost(signal), stories=n)",
}


def _environment(python: str) -> dict[str, str]:
    return {**os.environ, **_ONE_THREAD, **({} if python == sys.executable else {"PYTHONPATH": ""})}


def _race_lines(earlier: str, setup: str, line: str) -> list[list[float]]:
    """The times of a line of Python in a process of each release, the earlier one first."""

    def run(process: subprocess.Popen[str], code: str) -> None:
        print(code, file=process.stdin, flush=True)
        if not process.stdout.readline():
            raise SystemExit(f"this failed: {code}")

    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        processes = [
            stack.enter_context(
                subprocess.Popen([each, "-c", _SERVE], env=_environment(each), **pipes)
            )
            for each in (earlier, sys.executable)
        ]
        for process in processes:
            run(process, setup)
        return race([partial(run, process, line) for process in processes], seconds=3)


def _cells(times: list[list[float]], unit: float = 1, digits: int = 2) -> list[str]:
    return [*(f"{median(each) / unit:,.{digits}f}" for each in times), f"{ratio(*times):.2f}"]


def _run(python: str, *arguments: object) -> bytes:
    command = [python, "-m", "storyseg", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, env=_environment(python)).stdout


def _race(earlier: str, *arguments: object) -> list[str]:
    """The seconds that each release takes for a command on one thread, and the ratio."""
    pythons = earlier, sys.executable
    return _cells(race([partial(_run, each, *arguments, "--threads", 1) for each in pythons]))


@click.group(help=__doc__)
@click.argument("python")
@click.pass_context
def main(context: click.Context, python: str) -> None:
    compileall.compile_dir(Path(storyseg.__file__).parent, quiet=1)  # as pip does for a wheel
    scratch = Path(context.with_resource(tempfile.TemporaryDirectory()))
    context.obj = python, scratch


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
def readers(given: tuple[str, Path], programmes: int) -> None:
    """`segment -f jsonl` with the built-in model, on the archive in each format."""
    earlier, scratch = given
    rows = [
        [name, *_race(earlier, "segment", path, "-f", "jsonl")]
        for name, path in _inputs(scratch, programmes)
    ]
    click.echo(markdown(["input", "earlier, s", "now, s", "times as fast"], rows))


@main.command()
@click.option("--programmes", default=8, show_default=True)
@click.pass_obj
def reading(given: tuple[str, Path], programmes: int) -> None:
    """`storyseg.read` alone, warmed up, in nanoseconds a word."""
    earlier, scratch = given
    transcripts, rows = data.archive(programmes), []
    words = sum(len(each.text.split()) for each in transcripts)
    for number, name in enumerate([*files.WRITERS, "A data frame"]):
        folder = scratch / str(number)
        files.written(folder, transcripts, name if name in files.WRITERS else "CSV")
        setup = f"inputs, read = list(pathlib.Path({str(folder)!r}).iterdir()), storyseg.read"
        if name not in files.WRITERS:
            setup += "; import pandas; inputs = list(map(pandas.read_csv, inputs)); read = storyseg.Transcript.from_cues"
        times = _race_lines(earlier, setup, "for each in inputs: read(each)")
        rows.append([name, *_cells(times, words / 1e9, 0)])
    click.echo(markdown(["input", "earlier", "now", "times as fast"], rows))


@main.command()
@click.pass_obj
def kernels(given: tuple[str, Path]) -> None:
    """The kernels, and from files to titled stories, through Python and warmed up."""
    earlier, scratch = given
    workload = Workload(
        [str(data.corpus_path("bbc.archive.whisper"))] if data.has_corpora() else []
    )
    counts, sentences = workload.counts(100).to_scipy(), workload.sentences(3000)
    labels = np.arange(counts.shape[0]) // 25
    inputs = {
        "documents": workload.counts(500, "words:400").to_scipy(),
        "counts": counts,
        "stories": storyseg.kernels.affinity(counts, floor=0.05, labels=labels),
        "sentences": sentences,
        "graph": storyseg.kernels.affinity(sentences, floor=0.003),
        "signal": signal(10_000),
    }
    lines = dict(_KERNELS)
    for number, format in enumerate(("Whisper JSON", "SRT")):
        inputs[f"paths{number}"] = files.written(scratch / format, data.archive(200), format)
        lines[f"200 {format} files"] = f"for path in paths{number}: storyseg.segment(path)"
    rows = []
    for name, line in lines.items():
        # Each process gets only what its line uses, so that its heap is like a user's.
        used = {key: value for key, value in inputs.items() if re.search(rf"\b{key}\b(?!=)", line)}
        (saved := scratch / "inputs.pickle").write_bytes(pickle.dumps(used))
        setup = f"globals().update(pickle.loads(pathlib.Path({str(saved)!r}).read_bytes()))"
        rows.append([name, *_cells(_race_lines(earlier, setup, line), 1e-3, 1)])
    click.echo(markdown(["work", "earlier, ms", "now, ms", "times as fast"], rows))


@main.command()
@click.argument("names", nargs=-1)
@click.option("--corpus", default="bbc", show_default=True)
@click.pass_obj
def methods(given: tuple[str, Path], names: tuple[str, ...], corpus: str) -> None:
    """Each method as the earlier release trains it: its F1 on dev in both, and its speed."""
    earlier, scratch = given
    train, dev = (data.corpus_path(f"{corpus}.{part}") for part in ("train", "dev"))
    files.written(scratch / "archive", data.archive(100), "Whisper JSON")
    rows = []
    for name in names or all_methods():
        model, settings = scratch / f"{name}.storyseg", all_methods()[name].settings()
        briefly = ["--set", "epochs=2"] if "epochs" in settings else []
        _run(earlier, "train", train, "--dev", dev, "--method", name, "-o", model, *briefly)
        reports = (
            _run(p, "evaluate", dev, "-m", model, "--json") for p in (earlier, sys.executable)
        )
        times = _race(earlier, "segment", scratch / "archive", "-m", model, "-f", "jsonl")
        rows.append([name, *(f"{json.loads(each)['f1']:.3f}" for each in reports), *times])
    header = ["method", "earlier F1", "F1 now", "earlier, s", "now, s", "times as fast"]
    click.echo(markdown(header, rows))


if __name__ == "__main__":
    main()
