"""Going through many inputs: flattening nested lists, and working ahead in parallel."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from storyseg.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")


def flattened(source: Any, kinds: tuple[type, ...], expected: str) -> Iterator[Any]:
    """Each path, as a string, and each object of those kinds, from lists nested to any depth.

    `expected` opens the error for anything else, as in "index takes paths and results".
    """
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
