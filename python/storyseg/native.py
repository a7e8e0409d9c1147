"""The compiled core, with its instruction set chosen, and the thread counts that it takes."""

import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from storyseg import _core as core
from storyseg.errors import UsageError

__all__ = ["core", "select_instruction_set", "thread_count"]


_MOST_THREADS = 1024


def thread_count(requested: int | None) -> int:
    """`requested`, or for None and -1 every core that this process may use."""
    if requested is None or requested == -1:
        allowed = getattr(os, "sched_getaffinity", None)  # macOS has none
        return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _container_quota())
    if requested < 1:
        raise UsageError(f"the number of threads must be positive, not {requested}")
    return min(int(requested), _MOST_THREADS)


@cache
def _container_quota() -> int:
    """A container sees all the host's cores, though its control group may allow it only a few."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):  # v2, then v1
        with suppress(OSError, ValueError):  # no such file, or "max"
            quota, period = map(
                int, " ".join(Path("/sys/fs/cgroup", n).read_text() for n in names).split()
            )
            if quota > 0:
                return math.ceil(quota / period)
    return _MOST_THREADS


def select_instruction_set(name: str, given_as: str) -> None:
    """For the whole process. `given_as` names the option or variable in an error."""
    try:
        core.select_instruction_set(name.lower())
    except ValueError as error:
        raise UsageError(f"{given_as}: {error}") from None


if _forced := os.environ.get("STORYSEG_ISA"):
    select_instruction_set(_forced, "STORYSEG_ISA")
