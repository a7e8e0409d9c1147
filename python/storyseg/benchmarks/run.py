"""One run of the benchmarks, with the machine that it was on, as `--json` saves it."""

from __future__ import annotations

import platform
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

import msgspec
import numpy as np

from storyseg._version import __version__
from storyseg.benchmarks.contests import Result, hold
from storyseg.benchmarks.timing import FEWEST_ROUNDS, race
from storyseg.benchmarks.workload import Workload
from storyseg.errors import InputError, UsageError
from storyseg.native import core
from storyseg.storage.decoding import read_text
from storyseg.strings import encodable

FORMAT_VERSION = 1


class Conditions(msgspec.Struct):
    version: str
    machine: str
    instruction_set: str
    threads: int
    scale: float
    text: str  # "generated", or the inputs


class Limits(msgspec.Struct):
    """What this machine can do at best."""

    flops: float  # a second, in single precision, with the run's threads and instruction set
    bytes_per_second: float  # read and written by one thread's copy of a large array


class Run(msgspec.Struct):
    format_version: int
    conditions: Conditions
    limits: Limits
    results: list[Result]


def new_run(workload: Workload) -> Run:
    """With no results yet."""
    text = encodable(", ".join(workload.inputs)) or "generated"
    machine = f"{platform.system()} {platform.machine()}"
    conditions = Conditions(
        __version__, machine, core.instruction_set(), workload.threads, workload.scale, text
    )
    return Run(FORMAT_VERSION, conditions, _limits(workload.threads), [])


def results(
    kernels: Sequence[str], workload: Workload, seconds: float, with_peers: bool
) -> Iterator[Result]:
    """Each kernel is a module of this package, with a function `contests`."""
    for kernel in kernels:
        for contest in import_module(f"storyseg.benchmarks.{kernel}").contests(workload):
            yield hold(kernel, contest, seconds, with_peers)


def read_run(path: Path) -> Run:
    try:
        run = msgspec.json.decode(read_text(str(path)), type=Run)
    except InputError as error:
        raise UsageError(f"{path}: {error}") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"{path}: it is not a run that --json saved: {error}") from None
    if run.format_version > FORMAT_VERSION:
        raise UsageError(f"{path}: its format version {run.format_version} needs a newer storyseg")
    for each in run.results:
        if len(each.seconds) < FEWEST_ROUNDS or min(each.seconds) <= 0 or each.items <= 0:
            raise UsageError(f"{path}: it is damaged: the times of {each.kernel} cannot be right")
    return run


def _limits(threads: int) -> Limits:
    source = np.ones(2**27, np.uint8)  # past most caches
    target, flops = source.copy(), core.multiply_add(threads)
    computing, copying = race(
        [lambda: core.multiply_add(threads), lambda: np.copyto(target, source)]
    )
    return Limits(flops / min(computing), 2 * source.nbytes / min(copying))
