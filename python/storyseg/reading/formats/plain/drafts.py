"""Drops the drafts of a live recogniser, which may print a line again each time that it grows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from operator import eq
from typing import Generic, TypeVar

from storyseg.transcript import Cue

Line = TypeVar("Line")

# People repeat themselves too, so it takes three drafts within seven lines.
_DRAFTS_IN_A_RUN, _WINDOW = 3, 7
# For this many lines after such a run, any line that the next one extends or revises is a draft.
_LINES_OF_TRUST = 10


class DraftFilter(Generic[Line]):
    """Holds a line back while the next may yet be a later draft of it."""

    def __init__(self) -> None:
        self._held: list[tuple[Line, list[str]]] = []
        self._trust = 0

    def add(self, line: Line, text: str) -> Iterator[tuple[Line, bool]]:
        """Take a line. Yields the lines that are now settled, each with whether it is a draft."""
        self._held.append((line, re.findall(r"\w+", text.lower())))
        grows = [_grows_into(a, b) for (_, a), (_, b) in pairwise(self._held)]
        # Lines of one word do not count, since a heading is often the first word of its text.
        sure = sum(is_growing and len(a) > 1 for is_growing, (_, a) in zip(grows, self._held))
        is_run = sure >= _DRAFTS_IN_A_RUN or (self._trust and any(grows))
        self._trust = _LINES_OF_TRUST if is_run else max(self._trust - 1, 0)
        for is_growing in grows:
            if is_growing and not self._trust and len(self._held) < _WINDOW:
                return
            (settled, words), following = self._held.pop(0), self._held[0][1]
            yield settled, bool(self._trust) and (is_growing or _is_revised_as(words, following))

    def close(self) -> Iterator[tuple[Line, bool]]:
        """Release the lines that are still held, as final ones."""
        held, self._held = self._held, []
        return ((line, False) for line, _ in held)


def _grows_into(draft: list[str], line: list[str]) -> bool:
    """True if `line` begins with `draft` and is longer. A draft may break off inside a word."""
    return (
        0 < len(draft) <= len(line) and draft != line and " ".join(line).startswith(" ".join(draft))
    )


def _is_revised_as(draft: list[str], line: list[str]) -> bool:
    same = sum(a == b for a, b in zip(draft, line))
    return len(line) >= len(draft) and same >= max(2, 0.6 * len(draft))


def blank_drafts(lines: list[str], stamped: dict[int, Cue]) -> int:
    """Blank the drafts in `lines`, remove them from `stamped`, and return their number.

    The final line of each run takes the start time of the run's first draft.
    """
    texts = dict(enumerate(lines)) | {at: cue.text.strip() for at, cue in stamped.items()}
    # A quick test: drafts begin as the next line does, and in most files few lines do that.
    openings = [text[:4] for text in texts.values() if text]
    if sum(map(eq, openings, openings[1:])) < max(_DRAFTS_IN_A_RUN - 1, len(openings) / 5):
        return 0
    drafts, first = DraftFilter[int](), None
    settled = [each for at, text in texts.items() if text for each in drafts.add(at, text)]
    settled += drafts.close()
    for at, is_draft in settled:
        first = first or stamped.get(at)
        if is_draft:
            lines[at] = ""
            stamped.pop(at, None)
            continue
        if first and at in stamped:
            stamped[at] = stamped[at]._replace(start=first.start)
        first = None
    return sum(is_draft for _, is_draft in settled)
