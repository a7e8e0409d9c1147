"""A live recogniser may write each growing draft of a line on a line of its own. Keep the last."""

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
_LINES_OF_TRUST = 10  # after a sure draft, for which one that was revised counts too


class DraftFilter(Generic[Line]):
    """Holds a line back while the next may yet be a later draft of it."""

    def __init__(self) -> None:
        self._held: list[tuple[Line, list[str]]] = []
        self._trust = 0

    def add(self, line: Line, text: str) -> Iterator[tuple[Line, bool]]:
        """The lines that are now settled, each with whether it is a draft of the next."""
        self._held.append((line, re.findall(r"\w+", text.lower())))
        grows = [_grows_into(a, b) for (_, a), (_, b) in pairwise(self._held)]
        # A heading of one word is often the first word of its text.
        sure = sum(is_growing and len(a) > 1 for is_growing, (_, a) in zip(grows, self._held))
        is_run = sure >= _DRAFTS_IN_A_RUN or (self._trust and any(grows))
        self._trust = _LINES_OF_TRUST if is_run else max(self._trust - 1, 0)
        for is_growing in grows:
            if is_growing and not self._trust and len(self._held) < _WINDOW:
                return
            (settled, words), following = self._held.pop(0), self._held[0][1]
            yield settled, bool(self._trust) and (is_growing or _is_revised_as(words, following))

    def close(self) -> Iterator[tuple[Line, bool]]:
        held, self._held = self._held, []
        return ((line, False) for line, _ in held)


def _grows_into(draft: list[str], line: list[str]) -> bool:
    """A draft may break off inside a word."""
    return (
        0 < len(draft) <= len(line) and draft != line and " ".join(line).startswith(" ".join(draft))
    )


def _is_revised_as(draft: list[str], line: list[str]) -> bool:
    same = sum(a == b for a, b in zip(draft, line))
    return len(line) >= len(draft) and same >= max(2, 0.6 * len(draft))


def without_drafts(lines: list[str], stamped: dict[int, Cue]) -> int:
    """Blank the drafts among a file's lines, and count them. The last of a run takes the start of the first."""
    texts = dict(enumerate(lines)) | {at: cue.text.strip() for at, cue in stamped.items()}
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
