"""The counts of a batch, and the progress line that is made from them."""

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
    """What one call of `storyseg.batch` did. `str(summary)` gives the main counts in one line.

    Attributes:
        files: Input files that this run worked on, including those that failed.
        failed: How many of `files` failed, in whole or in part.
        skipped: Input files that needed no work, since they had already been done.
        transcripts: Transcripts that were segmented. A corpus file is one file with many of them.
        with_warnings: How many of `transcripts` have a warning in their result.
        words: The number of words in `transcripts`.
        seconds: How long the run took.
        without_input: Results that stay in the output folder although their input is gone.
        pruned: Results that `prune=True` removed because their input is gone.
        kept: Output files that were not replaced, since you edited them or put them there.
        unwritten: Output files that could not be written. The next run tries again.
        lacking_titles: Transcripts in which the titler failed on a story. The next run asks again.
        not_english: Transcripts that the local titler skipped, since it writes only English.
        empty_folders: Input folders without a file to segment, as when a share is not mounted.
        failures_path: The JSON Lines file that has the `source` and `error` of each failure.
        unmatched: A sentence naming the rows of `metadata` that match no file, or `None`.
    """

    files: int = 0
    failed: int = 0
    skipped: int = 0
    transcripts: int = 0
    with_warnings: int = 0
    words: int = 0
    seconds: float = 0.0
    without_input: int = 0
    pruned: int = 0
    kept: int = 0
    unwritten: int = 0
    lacking_titles: int = 0
    not_english: int = 0
    empty_folders: list[str] = field(default_factory=list)
    failures_path: str = ""
    unmatched: str | None = None

    def __str__(self) -> str:
        return (
            f"{self.files - self.failed:,} files done, {self.failed:,} failed, {self.skipped:,} already done; "
            f"{self.transcripts:,} transcripts ({self.with_warnings:,} with warnings), "
            f"{self.words:,} words in {self.seconds:.1f} s"
        )


class Meter:
    """Reports a running batch's progress, speed and remaining time."""

    def __init__(self, summary: Summary, all_files: Iterable[Any] | None) -> None:
        """`all_files` is a second pass over the inputs, or None if they can be read only once."""
        self._summary, self._uncounted = summary, all_files
        self._total: int | None = None
        self._began, self._is_closed = time.monotonic(), False

    def close(self) -> None:
        self._is_closed = True

    def _count(self, all_files: Iterable[Any]) -> None:
        self._total = sum(1 for _ in takewhile(lambda _: not self._is_closed, all_files))

    def status(self) -> Status:
        # The files are counted on the first call, so that a short run does not walk them twice.
        if self._uncounted is not None:
            threading.Thread(target=self._count, args=[self._uncounted], daemon=True).start()
            self._uncounted = None
        summary, elapsed = self._summary, time.monotonic() - self._began
        done = summary.files + summary.skipped
        out_of = f" of {self._total:,}" if self._total else ""
        parts = [f"{done:,}{out_of} files", f"{summary.words / elapsed:,.0f} words/s"]
        if summary.failed:
            parts.append(f"{summary.failed:,} failed")
        if self._total and summary.files:
            parts.append(f"{clock(max(self._total - done, 0) * elapsed / summary.files)} left")
        return Status(", ".join(parts), done, self._total)
