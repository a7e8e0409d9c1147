"""storyseg bench."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from pathlib import Path

import click

from storyseg.cli.shared import force_option
from storyseg.errors import UsageError
from storyseg.strings import printable

KERNELS = ("plsa", "lapplsa", "lda", "affinity", "eigenmaps", "dp", "pipeline")
# The peers' libraries read these when they are first imported.
_THREAD_LIMITS = ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON")


@click.command()
@click.argument("kernels", nargs=-1, metavar="[KERNEL]...")
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="FILE_OR_FOLDER",
    help="Use your own transcripts in place of generated text. Repeat it for several.",
)
@click.option(
    "--scale",
    type=click.FloatRange(0, 100, min_open=True),
    default=1.0,
    metavar="X",
    help="Multiply each benchmark's size by this.",
)
@click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    default=1,
    metavar="N",
    help="Threads for storyseg and for its peers; 1 by default. eigenmaps and dp always use one.",
)
@click.option("--isa", metavar="NAME", help="The instruction set. `storyseg info` lists them.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 3600),
    default=0.5,
    metavar="S",
    help="After five rounds, go on until this much time has been spent on a task; 0.5 by default.",
)
@click.option("--no-peers", is_flag=True, help="Time storyseg alone.")
@click.option("--json", "saved", type=Path, metavar="FILE", help="Save the run, with every round.")
@click.option(
    "--compare",
    type=Path,
    metavar="FILE",
    help="Say which times differ from this saved run's by more than the noise.",
)
@force_option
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
    """Time the kernels and the whole pipeline, side by side with other libraries.

    A KERNEL is plsa, lapplsa, lda, affinity, eigenmaps, dp or pipeline; by default, all are timed.
    A library that is not installed is skipped. The status is 1 if one gives a different answer.
    """
    _check(kernels, inputs, scale + seconds)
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
    for result in results(list(dict.fromkeys(kernels)) or KERNELS, workload, seconds, not no_peers):
        run.results.append(result)
        _show(["", *report.described(result, run, earlier)])
    if saved:
        with output_file(saved, force) as file:
            file.write(json_line(run))
    return int(any(peer.disagrees for result in run.results for peer in result.peers))


def _check(kernels: tuple[str, ...], inputs: tuple[str, ...], numbers: float) -> None:
    for name in kernels:
        if name not in KERNELS:
            advice = "for your own files, give --input" if os.path.exists(name) else None
            raise UsageError(f"{name} is no kernel: {advice or 'use ' + ', '.join(KERNELS)}")
    if "-" in inputs:
        raise UsageError("a benchmark reads its input many times, so it cannot be standard input")
    if math.isnan(numbers):
        raise UsageError("--scale and --seconds must be numbers")


def _show(lines: Iterable[str]) -> None:
    click.echo("\n".join(map(printable, lines)))
