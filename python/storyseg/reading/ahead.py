"""Fetching objects before they are needed, since one takes far longer to arrive than to segment."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from storyseg import remote
from storyseg.reading.walk import InputFile

Item = TypeVar("Item")

_AT_ONCE, _BYTES_AHEAD = 64, 2**26


def fetched(
    items: Iterable[Item], file_of: Callable[[Item], InputFile | None]
) -> Iterator[tuple[Item, bytes | None]]:
    """Each item with its file's content, or with None if it is to be read in the usual way."""
    pending: deque[tuple[Item, Any, int]] = deque()
    pool, held = None, 0
    try:
        for item in items:
            file = file_of(item)
            if file and file.version and file.size <= _BYTES_AHEAD // 4:
                pool = pool or _threads()
                pending.append((item, pool.submit(_content, file.path), file.size))
                held += file.size
            else:
                pending.append((item, None, 0))
            while pending and (not pool or len(pending) > 2 * _AT_ONCE or held > _BYTES_AHEAD):
                oldest, future, size = pending.popleft()
                held -= size
                yield oldest, future and future.result()
        yield from ((item, future and future.result()) for item, future, _ in pending)
    finally:
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)


def _threads() -> Any:
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(_AT_ONCE)


def _content(url: str) -> bytes | None:
    with suppress(OSError):  # the usual way then reports it
        return remote.read(url)[0]
    return None
