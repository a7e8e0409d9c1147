"""Going through many inputs: flattening nested lists, and working ahead in parallel."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from storyseg.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_AHEAD = 8  # for each CPU thread, so that one slow item leaves no thread idle
_THREAD_NAME = "storyseg"
_USUAL_BYTES = 2**20  # a smaller item counts as this large


def flattened(source: Any, kinds: tuple[type, ...], expected: str) -> Iterator[Any]:
    """Yield each path, as a string, and each instance of `kinds`, from lists nested to any depth.

    `expected` opens the error for anything else, as in "index takes paths and results".
    """
    # These can be iterated, but are not lists of inputs. What has `columns` is a data frame.
    is_one_value = isinstance(source, (bytes, Mapping)) or hasattr(source, "columns")
    if isinstance(source, kinds):
        yield source
    elif isinstance(source, (str, os.PathLike)):
        yield os.fspath(source)
    elif isinstance(source, Iterable) and not is_one_value:
        for each in source:
            yield from flattened(each, kinds, expected)
    else:
        raise UsageError(f"{expected}, not a {type(source).__name__}")


def started_ahead(
    items: Iterable[Item],
    start: Callable[[Item], Callable[[], Result]],
    budget: Callable[[], int],
    cost: Callable[[Item], int] = lambda item: 1,
) -> Iterator[tuple[Item, Callable[[], Result]]]:
    """An ordered parallel map: each item, with the function that waits for its result.

    `start` sets an item's work going and returns that function. Items are started ahead of the
    caller until their costs add up to `budget()`, so memory stays bounded.
    """
    pending: deque[tuple[Item, Callable[[], Result]]] = deque()
    spent = 0
    for item in items:
        pending.append((item, start(item)))
        spent += cost(item)
        while pending and spent >= budget():
            spent -= cost(pending[0][0])
            yield pending.popleft()
    while pending:
        yield pending.popleft()


def on_threads(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int,
    size: Callable[[Item], int] = lambda item: 0,
) -> Iterator[Callable[[], Result]]:
    """For each item in order, a function that gives `work(item)` or raises what that raised.

    The CPU threads work a few items ahead, and fewer where their `size` in bytes is large.
    """
    if threads == 1:
        yield from (partial(work, item) for item in items)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads, _THREAD_NAME)
    try:
        for _, wait in started_ahead(
            items,
            lambda item: pool.submit(work, item).result,
            lambda: _ITEMS_AHEAD * _USUAL_BYTES * threads,
            lambda item: max(size(item), _USUAL_BYTES),
        ):
            yield wait
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def are_threads_at_work() -> bool:
    """Whether a CPU thread of `on_threads` is still running. It cannot be stopped within an item."""
    return any(each.name.startswith(_THREAD_NAME) for each in threading.enumerate())
