"""Telling a followed file that was saved anew from one that starts again with new text.

Both are read from their start. In the first, the lines that were already given must be passed
over. A line is known if it came before, after the same line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

# In lines that are not empty. A new SRT file repeats the old one's first number and time, and a
# new programme its opening words; a correction changes a caption or two.
_KNOWN_IN_A_REPLAY, _UNKNOWN_IN_NEW_TEXT = 12, 8
_MOST_REMEMBERED = 250_000  # lines: about three days of captions, in 20 MB


class ReplayFilter:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._known: dict[int, None] = {}  # the hashes of pairs of lines, the oldest first
        self._last_given: int | None = None
        self._before = ""  # the last line that was not empty
        self._held: list[str] | None = None  # since a restart, until it is clear what they are
        self._known_lines = self._unknown_in_a_row = 0
        self._unfinished = ""

    def restart(self, unfinished: str) -> Iterator[str]:
        """`unfinished` is the old file's last line, which had no end."""
        was_replaying = self._held is not None and not self._unknown_in_a_row
        if not was_replaying:  # else the last saving was caught half done
            yield from self._release()
            self._unfinished = unfinished
        self._held, self._before = [], ""
        self._known_lines = self._unknown_in_a_row = 0

    def fresh(self, lines: Iterable[str]) -> Iterator[str]:
        """Those that have not been given before."""
        for line in lines:
            if self._held is None:
                yield self._given(line)
            else:
                yield from self._judged(line, self._held)

    def close(self) -> Iterator[str]:
        if self._unknown_in_a_row or not self._known_lines:
            yield from self._release()

    def _judged(self, line: str, held: list[str]) -> Iterator[str]:
        held.append(line)
        if not line.strip():
            return
        pair, self._before = hash((self._before, line)), line
        if pair not in self._known:
            self._unknown_in_a_row += 1
            if self._unknown_in_a_row > _UNKNOWN_IN_NEW_TEXT:
                yield from self._release()
            return
        self._known_lines += 1
        is_caught_up = pair == self._last_given
        if is_caught_up or self._known_lines >= _KNOWN_IN_A_REPLAY:
            if self._unknown_in_a_row and self._known_lines > _KNOWN_IN_A_REPLAY:
                self._warn("the file was saved anew; a change to lines already read comes too late")
            self._held, self._unfinished = None if is_caught_up else [], ""
        self._unknown_in_a_row = 0

    def _release(self) -> Iterator[str]:
        held, self._held = self._held, None
        if held is not None:
            lines = [self._unfinished, *held] if self._unfinished else held
            self._before = self._unfinished = ""
            yield from map(self._given, lines)

    def _given(self, line: str) -> str:
        if line.strip():
            self._last_given, self._before = hash((self._before, line)), line
            self._known[self._last_given] = None
            if len(self._known) > _MOST_REMEMBERED:
                self._known = dict.fromkeys(list(self._known)[_MOST_REMEMBERED // 4 :])
        return line
