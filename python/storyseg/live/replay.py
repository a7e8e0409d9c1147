"""Skipping the lines that come a second time when a followed file is saved again.

A file that is truncated or replaced is read from its start. If its lines match the old file's up to
the old file's end, it was only saved again, and those lines are skipped as a replay. In doubt they
count as new text, so that none is lost.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

# These count only lines of speech, since any two caption files may share their numbers and times.
_NEW_AT_THE_START, _NEW_IN_A_ROW = 3, 15  # this many changed lines are new text, not a correction
_LONGER_THAN_AN_OPENING = 100  # this many old lines are a replay, whatever follows
_LINES_TAKEN_OUT = 10  # the most that a correction may have deleted at one place
_SHORTEST_OVERLAP = 3  # between the old and the new file, if it keeps only its latest lines

_has_letters = re.compile(r"[^\W\d_]").search


@dataclass
class _Replay:
    """Holds the lines since a restart, until it is clear whether they are a replay or new text."""

    old: array[int]  # the old file's lines of speech, as hashes
    unfinished: str  # the old file's last line, if that had no newline
    held: list[str] = field(default_factory=list)
    held_to_last_match: int = 0
    place: int = 0  # in `old`, of the line that should come next
    matches: int = 0
    changes: int = 0
    changes_in_a_row: int = 0

    def compare(self, line: int) -> None:
        """Count the hash of a line of speech as a match with the old file, or as a change."""
        if self.matches:
            reach = _LINES_TAKEN_OUT
        else:  # the first line may match anywhere, since the old file's head may have been cut off
            reach = 1 if self.changes else max(len(self.old) - _SHORTEST_OVERLAP + 1, 1)
        ahead = self.old[self.place : self.place + reach]
        if line in ahead:
            self.place += ahead.index(line) + 1
            self.matches, self.changes_in_a_row = self.matches + 1, 0
            self.held_to_last_match = len(self.held)
        else:
            self.place += 1
            self.changes, self.changes_in_a_row = self.changes + 1, self.changes_in_a_row + 1

    @property
    def is_new_text(self) -> bool:
        return self.changes_in_a_row >= (_NEW_IN_A_ROW if self.matches else _NEW_AT_THE_START)

    def as_new_text(self) -> list[str]:
        """The held lines to pass on, given that the file has turned out to have new text."""
        if self.matches >= _LONGER_THAN_AN_OPENING:
            return self.held[self.held_to_last_match :]
        return [self.unfinished, *self.held] if self.unfinished else self.held


class ReplayFilter:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._speech = array("q")  # the present file's lines of speech, each hashed with its timing
        self._timing = ""
        self._replay: _Replay | None = None

    def restart(self, unfinished: str) -> Iterator[str]:
        """Begin a new reading of the file. `unfinished` is an old last line without a newline."""
        if self._replay and not self._replay.changes:  # the last save was read half written
            self._replay = _Replay(self._replay.old, self._replay.unfinished)
        else:
            yield from self.close()
            self._replay = _Replay(self._speech, unfinished)
        self._speech, self._timing = array("q"), ""

    def fresh(self, lines: Iterable[str]) -> Iterator[str]:
        """Yield those of the lines that are not a replay, holding them while that is unclear."""
        for line in lines:
            is_speech = self._note(line)
            if self._replay is None:
                yield line
                continue
            self._replay.held.append(line)
            if is_speech:
                yield from self._judged(self._replay)

    def close(self) -> Iterator[str]:
        replay, self._replay = self._replay, None
        if replay and (replay.changes_in_a_row or not replay.matches):
            yield from replay.as_new_text()

    def _note(self, line: str) -> bool:
        """Remember a line of the present file, and return True if it is speech."""
        if "-->" in line and not line.lstrip().startswith("["):
            self._timing = line
        elif _has_letters(line) and not line.startswith("WEBVTT"):
            self._speech.append(hash((self._timing, line)))
            return True
        return False

    def _judged(self, replay: _Replay) -> Iterator[str]:
        """Compare the latest line, and release the held ones if they prove to be new text."""
        if not replay.old and replay.held[-1].startswith(replay.unfinished):
            replay.unfinished = ""  # it was the old file's only line, and here it is again
        replay.compare(self._speech[-1])
        is_through = replay.place >= len(replay.old)
        if is_through and replay.matches > replay.changes:
            self._replay = None
            if replay.changes:
                self._warn("the file was saved anew; its changes to earlier lines come too late")
        elif is_through or replay.is_new_text:
            self._replay = None
            yield from replay.as_new_text()
