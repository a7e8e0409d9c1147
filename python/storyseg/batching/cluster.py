"""Running a batch on Dask. Each of Dask's CPU threads drives one of our worker processes."""

from __future__ import annotations

import multiprocessing
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from storyseg.batching.pool import Pool, run_chunk
from storyseg.batching.worker import Lost, Task
from storyseg.errors import StorysegError
from storyseg.extras import require_extra

_SECONDS_BETWEEN_COUNTS = 10


class DaskPool(Pool):
    """A pool on a cluster. If a Dask worker is lost, Dask gives its chunks to another."""

    def __init__(self, address: str, say: Callable[[str], None]) -> None:
        require_extra("dask", "a cluster")
        import distributed

        self._address, self._say = address, say
        try:
            self._client = distributed.Client(address, timeout=15, set_as_default=False)
        except (OSError, ValueError) as error:
            raise StorysegError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._count_workers()

    def _count_workers(self) -> None:
        threads = sum(self._client.nthreads().values())
        if not threads:
            self._say(f"Waiting for a worker to join {self._address}")
        self.workers = max(threads, 1)
        self._recount_at = time.monotonic() + _SECONDS_BETWEEN_COUNTS

    def submit(self, task: Task, items: list[Any], timeout: float) -> Callable[[], list[Any]]:
        # As one object, or Dask would search every tuple in the arguments for tasks of its own.
        future = self._with_plain_errors(
            lambda: self._client.submit(
                partial(_run_chunk_in_dask, task, items, timeout), pure=False
            )
        )
        return lambda: self._with_plain_errors(lambda: self._wait(future, len(items)))

    def _wait(self, future: Any, items: int) -> list[Any]:
        from distributed import KilledWorker

        if time.monotonic() > self._recount_at:  # a cluster may grow and shrink
            self._count_workers()
        try:
            return future.result()
        except KilledWorker:
            return [Lost("several Dask workers were lost while they held it")] * items

    def _with_plain_errors(self, call: Callable[[], Any]) -> Any:
        """Make a call to Dask, and turn whatever it raises into a one-line error."""
        try:
            return call()
        except StorysegError:
            raise
        except Exception as error:  # Dask has many ways to say that the scheduler is gone
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
            raise StorysegError(
                f"the cluster at {self._address} failed ({cause}); run again to resume"
            ) from None

    def close(self) -> None:
        self._client.close()


def _run_chunk_in_dask(task: Task, items: list[Any], timeout: float) -> list[Any]:
    # Dask's workers are daemons, which Python forbids to start processes in case those outlive
    # them. Our worker processes end with their parent, so it is safe to lift the ban.
    multiprocessing.current_process().daemon = False
    return run_chunk(task, items, timeout)
