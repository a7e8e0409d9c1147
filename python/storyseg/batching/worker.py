"""A worker process that may crash or hang without harm to the run, and the handle that drives it.

loky starts the process as a fresh interpreter, so the user's script needs no `__main__` guard.
"""

from __future__ import annotations

import concurrent.futures
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import loky

from storyseg.errors import StorysegError

Task = Callable[[Sequence[Any]], list[Any]]  # gives a result for each item

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky would take a large model for a leak, and start the worker again after each job.
_MAY_GROW = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e11"}
_START_SECONDS = 300  # to import and to load a model, on a cold network drive
_FAILURES = (concurrent.futures.TimeoutError, loky.BrokenProcessPool)


class Lost(NamedTuple):
    """Stands for the result of an item that killed or hung its worker."""

    cause: str


class Worker:
    """The handle of one process, which is started on first use and again after a failure."""

    def __init__(self) -> None:
        self._process: loky.ProcessPoolExecutor | None = None
        self._task: Task | None = None  # the one that the process holds
        self._closed = False

    def run(self, task: Task, items: Sequence[Any], timeout: float) -> list[Any]:
        """Return the result of each item, or `Lost` for one that killed or hung the process."""
        if len(items) > 1:
            with suppress(*_FAILURES):  # after a failure, each is run alone to find the culprit
                return self._attempt(task, items, timeout)
        return [self._run_alone(task, item, timeout) for item in items]

    def close(self) -> None:
        """Kill the process. This is safe to call from another CPU thread."""
        self._closed = True
        self._stop()

    def _run_alone(self, task: Task, item: Any, timeout: float) -> Any:
        for _ in range(2):  # try again, since the worker may have been killed from outside
            try:
                return self._attempt(task, [item], timeout)[0]
            except concurrent.futures.TimeoutError:
                return Lost(f"it took over {timeout:g} s, and its worker was stopped")
            except loky.BrokenProcessPool:
                continue
        return Lost("its worker died twice, of a crash or for lack of memory")

    def _attempt(self, task: Task, items: Sequence[Any], timeout: float) -> list[Any]:
        try:
            return self._ready_process(task).submit(_run_each, items).result(timeout)
        except _FAILURES:
            self._stop()
            raise

    def _ready_process(self, task: Task) -> loky.ProcessPoolExecutor:
        """Return a running process that holds `task`, starting one if need be."""
        for _ in range(3):
            if self._closed:
                break
            if self._process and self._task == task:
                return self._process
            self._stop()
            self._process = process = loky.ProcessPoolExecutor(
                1,
                initializer=_initialize,
                initargs=(task, os.getpid()),
                env=_ONE_THREAD | _MAY_GROW,
            )
            with suppress(*_FAILURES):
                process.submit(_prepare).result(_START_SECONDS)
                self._task = task
                return process
        raise StorysegError("a worker process could not be started")

    def _stop(self) -> None:
        process, self._process, self._task = self._process, None, None
        if process:
            process.shutdown(kill_workers=True)


_held_task: Any = None  # set only in a worker process, so that its model is loaded once


def _initialize(task: Task, parent: int) -> None:
    global _held_task
    _held_task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and saves the work
    threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    """End this process when its parent ends, since a killed parent cannot stop its workers."""
    if sys.platform == "win32":  # there, getppid() stays the same after the parent has ended
        import _winapi

        with suppress(OSError):  # it is gone already
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)


def _prepare() -> None:
    getattr(_held_task, "prepare", lambda: None)()


def _run_each(items: Sequence[Any]) -> list[Any]:
    return _held_task(items)
