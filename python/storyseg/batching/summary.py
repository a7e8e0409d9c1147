"""How far a batch is."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from storyseg.progress import Status
from storyseg.writing.text import clock


@dataclass
class Summary:
    """Counts for one run. A corpus file is one file, with many transcripts."""

    files: int = 0  # that this run took up, failed or not
    failed: int = 0
    skipped: int = 0  # done by an earlier run
    transcripts: int = 0
    with_warnings: int = 0
    words: int = 0
    seconds: float = 0.0
    without_input: int = 0  # results in the folder whose input is gone
    pruned: int = 0
    kept: int = 0  # outputs that were not replaced, as they are not as storyseg wrote them
    unwritten: int = 0  # outputs that the system would not let be written
    lacking_titles: int = 0  # transcripts for which the next run asks the titler again
    not_english: int = 0  # transcripts that the local titler left alone
    empty_folders: list[str] = field(default_factory=list)  # among the inputs
    failures_path: str = ""
    unmatched: str | None = None  # a sentence on the rows of the metadata that match no file

    def __str__(self) -> str:
        return (
            f"{self.files - self.failed:,} files done, {self.failed:,} failed, {self.skipped:,} already done; "
            f"{self.transcripts:,} transcripts ({self.with_warnings:,} with warnings), "
            f"{self.words:,} words in {self.seconds:.1f} s"
        )


class Meter:
    def __init__(self, summary: Summary, everything: Iterable[Any] | None) -> None:
        """`everything` is a second pass over the files, to count them, if they can be had twice."""
        self._summary, self._uncounted = summary, everything
        self._total: int | None = None
        self._began, self._is_closed = time.monotonic(), False

    def close(self) -> None:
        self._is_closed = True

    def _count(self, everything: Iterable[Any]) -> None:
        self._total = sum(1 for _ in takewhile(lambda _: not self._is_closed, everything))

    def status(self) -> Status:
        if self._uncounted is not None:  # only a run that is long enough to be asked needs a total
            threading.Thread(target=self._count, args=[self._uncounted], daemon=True).start()
            self._uncounted = None
        summary, elapsed = self._summary, time.monotonic() - self._began
        done = summary.files + summary.skipped
        parts = [
            f"{done:,}{f' of {self._total:,}' if self._total else ''} files",
            f"{summary.words / elapsed:,.0f} words/s",
        ]
        if summary.failed:
            parts.append(f"{summary.failed:,} failed")
        if self._total and summary.files:
            parts.append(f"{clock(max(self._total - done, 0) * elapsed / summary.files)} left")
        return Status(", ".join(parts), done, self._total)
