"""The compiled core, with its instruction set chosen, and the thread counts that it takes."""

import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from storyseg import _core as core
from storyseg.errors import UsageError

__all__ = ["core", "thread_count"]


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


if _forced := os.environ.get("STORYSEG_ISA"):
    try:
        core.select_instruction_set(_forced.lower())
    except ValueError as error:
        raise UsageError(f"STORYSEG_ISA: {error}") from None
