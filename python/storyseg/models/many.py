"""Model.segment_many. The core works without the GIL, so threads are enough."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from typing import Any

from storyseg.errors import InputError
from storyseg.segmentation import Segmentation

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

    pool = ThreadPoolExecutor(threads)
    started = (pool.submit(stories_alone, source) for source in sources)
    try:
        pending: deque[Future[Segmentation]] = deque(islice(started, _AHEAD * threads))
        while pending:
            oldest = pending.popleft()
            if on_error and isinstance(error := oldest.exception(), InputError):
                on_error(error)
            else:
                yield oldest.result()
            pending.extend(islice(started, 1))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
