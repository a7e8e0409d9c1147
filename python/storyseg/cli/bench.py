"""The command `bench`."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from pathlib import Path

import click

from storyseg.cli import shared
from storyseg.errors import UsageError
from storyseg.strings import printable

KERNELS = ("plsa", "lapplsa", "lda", "affinity", "eigenmaps", "dp", "pipeline")
# Other libraries read OMP_NUM_THREADS and the like when they are first imported.
_THREAD_LIMITS = ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON")


@click.command()
@click.argument("kernels", nargs=-1, metavar="[KERNEL]...")
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="FILE_OR_FOLDER",
    help="Time it on these transcripts. Repeat it for several. By default, on generated text.",
)
@click.option(
    "--scale",
    type=click.FloatRange(0, 100, min_open=True),
    default=1.0,
    metavar="X",
    help="Multiply the size of each benchmark's input by this. 1 by default.",
)
@click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    default=1,
    metavar="N",
    help="CPU threads for storyseg and for the other libraries. 1 by default."
    " `eigenmaps` and `dp` always use one.",
)
@click.option(
    "--isa",
    metavar="NAME",
    help="The CPU instruction set, from those that `storyseg info` lists. By default, the fastest.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 3600),
    default=0.5,
    metavar="S",
    help="Repeat each task at least five times, and for at least this many seconds. 0.5 by default.",
)
@click.option("--no-peers", is_flag=True, help="Time only storyseg, and no other library.")
@click.option(
    "--json", "saved", type=Path, metavar="FILE", help="Also save all the times in this JSON file."
)
@click.option(
    "--compare",
    type=Path,
    metavar="FILE",
    help="Compare with a run that `--json` saved, and say which times differ beyond the noise.",
)
@shared.force_option
def bench(
    kernels: tuple[str, ...],
    inputs: tuple[str, ...],
    scale: float,
    threads: int,
    isa: str | None,
    seconds: float,
    no_peers: bool,
    saved: Path | None,
    compare: Path | None,
    force: bool,
) -> int:
    """Time the kernels and the pipeline against other libraries.

    A KERNEL is `plsa`, `lapplsa`, `lda`, `affinity`, `eigenmaps`, `dp` (the search for the best
    boundaries) or `pipeline` (from a file to its stories). By default, all are timed.

    It prints each task's time beside those of the libraries that do the same work. A library that
    is not installed is skipped. The exit status is 1 if one of them gives a different answer.
    """
    _check(kernels, inputs, scale, seconds)
    os.environ.update({f"{library}_NUM_THREADS": str(threads) for library in _THREAD_LIMITS})
    from storyseg.benchmarks import report
    from storyseg.benchmarks.run import new_run, read_run, results
    from storyseg.benchmarks.workload import Workload
    from storyseg.native import select_instruction_set
    from storyseg.storage.files import check_output
    from storyseg.storage.replacing import check_replaceable, output_file
    from storyseg.writing.text import json_line

    if isa:
        select_instruction_set(isa, "--isa")
    earlier, workload = read_run(compare) if compare else None, Workload(inputs, scale, threads)
    if saved:
        check_output(saved, inputs, force)
        check_replaceable(saved, force)
    workload.transcripts(1)  # bad input is refused before anything is timed
    run = new_run(workload)
    _show(report.heading(run, earlier))
    wanted = list(dict.fromkeys(kernels or KERNELS))  # each once, in the given order
    for result in results(wanted, workload, seconds, not no_peers):
        run.results.append(result)
        _show(["", *report.described(result, run, earlier)])
    if saved:
        with output_file(saved, force) as file:
            file.write(json_line(run))
    return 1 if any(peer.disagrees for result in run.results for peer in result.peers) else 0


def _check(kernels: tuple[str, ...], inputs: tuple[str, ...], scale: float, seconds: float) -> None:
    for name in kernels:
        if name not in KERNELS:
            advice = "for your own files, give --input" if os.path.exists(name) else None
            raise UsageError(f"{name} is no kernel: {advice or 'use ' + ', '.join(KERNELS)}")
    if "-" in inputs:
        raise UsageError("a benchmark reads its input many times, so it cannot be standard input")
    if math.isnan(scale) or math.isnan(seconds):
        raise UsageError("--scale and --seconds must be numbers")


def _show(lines: Iterable[str]) -> None:
    click.echo("\n".join(map(printable, lines)))
