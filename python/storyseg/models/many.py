"""Model.segment_many. The core works without the GIL, so threads are enough."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from storyseg.errors import InputError, fail
from storyseg.segmentation import Segmentation
from storyseg.sequences import started_ahead

_AHEAD = 8  # sources for each thread, so that a long one holds up no other


def segment_each(
    segment: Callable[[Any], Segmentation],
    sources: Iterable[Any],
    threads: int,
    on_error: Callable[[InputError], None] | None,
) -> Iterator[Segmentation]:
    def stories_alone(source: Any) -> Segmentation:
        """An archive's results may all be kept, and an analysis is ten times their size."""
        return replace(segment(source), analysis=None)

    def start(source: Any) -> Callable[[], Segmentation]:
        return pool.submit(stories_alone, source).result

    pool = ThreadPoolExecutor(threads)
    try:
        for _, wait in started_ahead(sources, start, lambda: _AHEAD * threads):
            try:
                yield wait()
            except InputError as error:
                (on_error or fail)(error)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
