"""Downloads remote objects ahead of their use, since that takes longer than segmenting them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any, TypeVar

from storyseg.sequences import started_ahead
from storyseg.storage import remote
from storyseg.storage.walk import InputFile

Item = TypeVar("Item")

_THREADS, _BYTES_AHEAD = 64, 2**26
_LEAST_COST = _BYTES_AHEAD // (2 * _THREADS)  # bounds the number of small objects that are held


def fetched(
    items: Iterable[Item], file_of: Callable[[Item], InputFile | None]
) -> Iterator[tuple[Item, bytes | None]]:
    """Each item in order, with the content of its file if that is a small remote object.

    For any other file the content is None, and the caller opens the file itself.
    """

    def small_object(item: Item) -> InputFile | None:
        file = file_of(item)
        return file if file and file.version and file.size <= _BYTES_AHEAD // 4 else None

    def start(item: Item) -> Callable[[], bytes | None]:
        file = small_object(item)
        return executor().submit(_content, file.path).result if file else lambda: None

    def cost(item: Item) -> int:
        file = small_object(item)
        return max(file.size, _LEAST_COST) if file else _BYTES_AHEAD

    @cache  # made on first use, so that a run on local files imports and starts nothing
    def executor() -> Any:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(_THREADS)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        return pool

    with ExitStack() as stack:
        for item, wait in started_ahead(items, start, lambda: _BYTES_AHEAD, cost):
            yield item, wait()


def _content(url: str) -> bytes | None:
    with suppress(OSError):  # the caller then opens it, and reports the error
        return remote.read(url)[0]
    return None
