"""Progress on stderr: a bar on a terminal, and a line every so often anywhere else."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
_SECONDS_BEFORE_SHOWING, _SECONDS_BETWEEN_LINES, _SECONDS_BETWEEN_FRAMES = 1, 10, 0.25


class Status(NamedTuple):
    text: str
    done: int
    total: int | None


class Progress:
    """Reports the progress of long work, or unless it is `shown`, does nothing."""

    def __init__(self, shown: bool = False) -> None:
        self.is_shown = shown

    def say(self, message: str) -> None:
        if self.is_shown:
            print(message, file=sys.stderr, flush=True)

    @contextmanager
    def watching(self, status: Callable[[], Status]) -> Iterator[None]:
        """Keep showing `status()` from another CPU thread, which goes on even if the work hangs."""
        if not self.is_shown:
            yield
            return
        stopped = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(status, stopped), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            stopped.set()
            watcher.join()

    @contextmanager
    def task(
        self, label: str, total: int | None, quiet: bool = False
    ) -> Iterator[Callable[[], None]]:
        """Show a count of steps. Yields the function to call after each.

        A task may finish short of its `total`. It ends with a line on its time, unless `quiet`.
        """
        began, done = time.monotonic(), 0

        def advance() -> None:
            nonlocal done
            done += 1

        out_of = f" of {total}" if total else ""
        with self.watching(lambda: Status(f"{label}: {done}{out_of}", done, total)):
            yield advance
        if not quiet:
            self.say(f"{label}: {done} done in {time.monotonic() - began:.1f} s")

    def track(self, items: Iterable[Item], label: str) -> Iterator[Item]:
        """Yield the items, and show how many are done."""
        with self.task(label, len(items) if isinstance(items, Sized) else None) as advance:
            for item in items:
                yield item
                advance()

    def _watch(self, status: Callable[[], Status], stopped: threading.Event) -> None:
        if stopped.wait(_SECONDS_BEFORE_SHOWING):
            return
        if sys.stderr.isatty():
            _draw_bar(status, stopped)
            return
        status()  # a batch starts to count its inputs when it is first asked
        delay = _SECONDS_BEFORE_SHOWING
        while not stopped.wait(delay):
            self.say(status().text)
            delay = _SECONDS_BETWEEN_LINES


def _draw_bar(status: Callable[[], Status], stopped: threading.Event) -> None:
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(20), progress.TextColumn("{task.description}")
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bars:
        bar = bars.add_task("", total=None)
        while not stopped.wait(_SECONDS_BETWEEN_FRAMES):
            text, done, total = status()
            bars.update(bar, description=text, completed=done, total=total, refresh=True)
