"""The compiled core, the choice of its instruction set, and the number of CPU threads for it."""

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
    """The number of CPU threads to use. None and -1 mean every core that this process may use."""
    if requested is None or requested == -1:
        allowed = getattr(os, "sched_getaffinity", None)  # macOS has none
        return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _container_quota())
    if requested < 1:
        raise UsageError(f"the number of threads must be positive, not {requested}")
    return min(int(requested), _MOST_THREADS)


@cache
def _container_quota() -> int:
    """The cores that Linux's control group allows. A container sees all the host's, even so."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):  # v2, then v1
        with suppress(OSError, ValueError):  # there is no such file, or the quota is "max"
            text = " ".join(Path("/sys/fs/cgroup", name).read_text() for name in names)
            quota, period = map(int, text.split())
            if quota > 0:
                return math.ceil(quota / period)
    return _MOST_THREADS


def select_instruction_set(name: str, given_as: str) -> None:
    """Make all kernels use this instruction set. An error names the option `given_as`."""
    try:
        core.select_instruction_set(name.lower())
    except ValueError as error:
        raise UsageError(f"{given_as}: {error}") from None


if _forced := os.environ.get("STORYSEG_ISA"):
    select_instruction_set(_forced, "STORYSEG_ISA")
