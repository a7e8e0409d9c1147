"""A pool of worker processes, each driven by a CPU thread, that takes its items in chunks."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from storyseg.batching.worker import Task, Worker
from storyseg.native import thread_count
from storyseg.sequences import started_ahead

Item = TypeVar("Item")

# Each chunk becomes one shard. The largest chunk is about a quarter of a second's work.
_FIRST_CHUNK_BYTES, _CHUNK_BYTES = 2**18, 2**24
_BYTES_FOR_AN_ITEM = 2**13  # the fixed cost of a file, as an equivalent number of bytes
_CHUNKS_AHEAD = 4  # submitted in advance for each worker

_of_this_thread = threading.local()


def run_chunk(task: Task, items: list[Any], timeout: float) -> list[Any]:
    """Run a chunk in the worker process that belongs to the calling CPU thread."""
    if not hasattr(_of_this_thread, "worker"):
        _of_this_thread.worker = Worker()
    return _of_this_thread.worker.run(task, items, timeout)


class Pool(ABC):
    workers: int

    @abstractmethod
    def submit(self, task: Task, items: list[Any], timeout: float) -> Callable[[], list[Any]]:
        """Start `run_chunk`, and return a function that waits for its result."""

    @abstractmethod
    def close(self) -> None: ...

    def map(
        self, task: Task, items: Iterable[Item], size: Callable[[Item], int], timeout: float
    ) -> Iterator[list[tuple[Item, Any]]]:
        """Yield each chunk as pairs of an item and its result, which may be `Lost`.

        The chunks come in order, and `items` is read only a little ahead of them.
        """
        for chunk, wait in started_ahead(
            self._chunks(items, size),
            lambda chunk: self.submit(task, chunk, timeout),
            lambda: _CHUNKS_AHEAD * self.workers,  # a cluster may grow
        ):
            yield list(zip(chunk, wait()))

    def _chunks(self, items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
        """Group items into chunks that start small, so that a short run uses every worker too."""
        chunk: list[Item] = []
        weight = sent = 0
        for item in items:
            chunk.append(item)
            weight += size(item) + _BYTES_FOR_AN_ITEM
            if weight >= min(max(sent / (4 * self.workers), _FIRST_CHUNK_BYTES), _CHUNK_BYTES):
                yield chunk
                chunk, weight, sent = [], 0, sent + weight
        if chunk:
            yield chunk


class LocalPool(Pool):
    def __init__(self, workers: int | None) -> None:
        self.workers = thread_count(workers)
        self._workers: list[Worker] = []
        self._threads = ThreadPoolExecutor(self.workers, initializer=self._adopt_worker)

    def _adopt_worker(self) -> None:
        _of_this_thread.worker = Worker()
        self._workers.append(_of_this_thread.worker)

    def submit(self, task: Task, items: list[Any], timeout: float) -> Callable[[], list[Any]]:
        return self._threads.submit(run_chunk, task, items, timeout).result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()
        self._workers.clear()
