"""How many workers this machine can hold, when each loads a pretrained model."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from storyseg.native import thread_count

_BYTES_FOR_A_MODEL = 2 * 2**30  # the peak while one is being loaded, including torch itself


def workers_that_fit(models: int) -> int:
    """One worker for each core, or fewer if memory cannot hold `models` models in each."""
    cores = thread_count(None)
    return min(max(_free_memory() // (models * _BYTES_FOR_A_MODEL), 1), cores) if models else cores


def _free_memory() -> int:
    """The smallest of the machine's free bytes, its container's limit and its GPU's free bytes."""
    import psutil
    import torch

    free = [psutil.virtual_memory().available]
    for name in ("memory.max", "memory/memory.limit_in_bytes"):  # control groups v2, then v1
        with suppress(OSError, ValueError):  # no such file, or "max"
            free.append(int(Path("/sys/fs/cgroup", name).read_text()))
    if torch.cuda.is_available():
        free.append(torch.cuda.mem_get_info()[0])
    return min(free)
