"""The parsers of `live`. Each takes a line at a time, and reads it as a file's would be read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.formats import captions
from storyseg.reading.formats.json import recording_of
from storyseg.reading.formats.json.items import Fields, Layout
from storyseg.reading.formats.json.layouts import layout_of
from storyseg.reading.formats.json.text import load_json
from storyseg.reading.formats.plain.drafts import DraftFilter
from storyseg.reading.formats.plain.markup import without_markup
from storyseg.reading.formats.plain.stamps import stamp_on
from storyseg.reading.source import Recording, UnclearUnit
from storyseg.transcript import Mark

Cues = list[tuple[Any, ...]]

_MOST_LINES_HELD = 100
_CUES_THAT_SETTLE_A_UNIT = 3


class Parser(Protocol):
    def add(self, line: str) -> Cues:
        """Return the cues that this line completes. An InputError concerns only this line."""

    def close(self) -> Iterator[tuple[Any, ...]]:
        """The cues that are left."""


class Captions:
    """Parses SRT and WebVTT. A caption ends at an empty line, or at the next timing line."""

    def __init__(self, is_webvtt: bool) -> None:
        self.is_webvtt, self._feed = is_webvtt, core.CaptionFeed()
        self._lines: list[str] = []
        self._timing = ""  # the last timing line
        self._is_timed = False  # whether that timing line is among `_lines`

    def add(self, line: str) -> Cues:
        # A space just after the timing line is no end: YouTube writes one for an empty first line.
        if not line or (line.isspace() and self._lines[-1:] != [self._timing]):
            return self._end_caption()
        cues = []
        if self._is_timing(line):
            if self._is_timed:
                number = [self._lines.pop()] if self._lines[-1].strip().isdigit() else []
                cues, self._lines = self._end_caption(), number
            self._timing, self._is_timed = line, True
        self._lines.append(line)
        return cues or (self._end_caption() if len(self._lines) > _MOST_LINES_HELD else [])

    def close(self) -> Iterator[tuple[Any, ...]]:
        yield from self._end_caption() + self._feed.flush()

    def _is_timing(self, line: str) -> bool:
        """If the feed's timing lines have "-->", then "09:15 -> 10:45" inside a caption is text."""
        is_inside = not all(each.strip().isdigit() for each in self._lines)
        if is_inside and "-->" in self._timing and "-->" not in line:
            return False
        return not line.lstrip().startswith("WEBVTT") and captions.is_captions(line)

    def _end_caption(self) -> Cues:
        lines, is_timed, self._lines, self._is_timed = self._lines, self._is_timed, [], False
        if not lines or not self._timing:
            return []
        # As in a file, a paragraph with no timing line goes with the caption before it.
        header = ["WEBVTT", ""] if self.is_webvtt else []
        text = "\n".join([*header, *([] if is_timed else [self._timing, ""]), *lines, ""])
        return self._feed.add(
            captions.with_plain_stamps(text), captions.entities_in(text), not is_timed
        )


def items_on(line: Any) -> list[Any]:
    """The cues in a line of JSON: itself, a list, or a result's segments. A status line has none."""
    items = line.get("segments", [line]) if isinstance(line, dict) else line
    return items if isinstance(items, list) and items and _layout(items) else []


def has_times(items: list[Any]) -> bool:
    layout = _layout(items)
    return any(
        each is not None
        for cells in (layout.channels if layout else ())
        for each in cells.start or ()
    )


def _layout(items: list[Any]) -> Layout | None:
    """The layout of JSON items. Unlike in a file, an item with text alone counts as a cue."""
    fields = Fields.of(items)
    return layout_of(items) or (Layout([fields.cells(items)], None) if fields.text else None)


class JsonLines:
    """Parses a cue on each line of JSON.

    The first cues are held until they show the unit of their times, and a draft is held until its
    final version comes.
    """

    def __init__(self, per_second: int | None) -> None:
        self._per_second = per_second
        self._held: list[list[Any]] = []  # the items of each line
        self._draft: list[Any] = []

    def add(self, line: str) -> Cues:
        if not line.strip():
            return []
        value = load_json(line, is_one_line=True)
        if not (items := items_on(value)):
            if isinstance(value, dict) and not Fields.of([value]).start:  # a status line
                if isinstance(value.get("partial"), str):  # a draft from Vosk
                    self._draft = [{"text": value["partial"], "final": False}]
                return []
            raise InputError("it has no text")
        items = self._draft + items
        settled, self._draft = Fields.of(items).without_drafts(items)
        if settled:
            self._held.append(settled)
        return self._release() if self._per_second or self._settles_unit() else []

    def close(self) -> Iterator[tuple[Any, ...]]:
        """Yield the held cues. If their unit is unclear, they come without times, then an error."""
        if self._draft:
            self._held.append(self._draft)
        try:
            if self._held and not self._per_second:
                self._per_second = self._read(self._held_items()).per_second
        except UnclearUnit:
            self._per_second = 1
            yield from ((text, None, None, *rest) for text, _, _, *rest in self._release())
            raise
        yield from self._release()

    def _release(self) -> Cues:
        held, self._held = self._held, []
        return [cue for items in held for cue in core.cue_tuples(self._read(items))]

    def _held_items(self) -> list[Any]:
        return [item for items in self._held for item in items]

    def _settles_unit(self) -> bool:
        """Try to settle the unit of time, and return True if the held cues can be released.

        They can if they have no times, or if the latest few show the same unit as all of them
        together. So one odd cue, such as a long [Music], settles nothing.
        """
        items = self._held_items()
        if not has_times(items):
            return True
        if len(items) <= _CUES_THAT_SETTLE_A_UNIT:
            return False
        is_last_chance = len(items) >= _MOST_LINES_HELD
        try:
            unit, latest = self._read(items).per_second, items[-_CUES_THAT_SETTLE_A_UNIT:]
            if not is_last_chance and self._read(latest).per_second != unit:
                return False
        except UnclearUnit:
            if is_last_chance:
                raise
            return False
        self._per_second = unit
        return True

    def _read(self, items: list[Any]) -> Recording:
        layout = _layout(items)
        return recording_of(layout, self._per_second) if layout else Recording()


class PlainLines:
    """Parses lines of text. Each is held until the next, which may be a later version of it."""

    def __init__(self, has_stamps: bool) -> None:
        self._has_stamps, self._mark = has_stamps, Mark.NONE
        self._times: tuple[Any, ...] = (None, None)
        self._drafts, self._draft_start = DraftFilter[Cues](), None

    def add(self, line: str) -> Cues:
        if not (line := without_markup(line)[0].strip()):
            self._mark = Mark.PARAGRAPH
            return []
        stamp = stamp_on(line, self._has_stamps)
        self._has_stamps |= stamp is not None
        first, *others = core.cue_tuples(core.read_lines([line], {0: stamp} if stamp else {}))
        if not (first[0].strip() or others):  # a stamp on a line of its own
            self._times = first[1:3]
            return []
        times, mark = self._times if first[1] is None else first[1:3], self._mark
        self._times, self._mark = (None, None), Mark.NONE
        return self._finals(
            self._drafts.add([(first[0], *times, first[3], mark), *others], first[0])
        )

    def pause(self) -> Cues:
        return self._finals(self._drafts.close())

    def close(self) -> Iterator[tuple[Any, ...]]:
        return iter(self.pause())

    def _finals(self, lines: Iterable[tuple[Cues, bool]]) -> Cues:
        """The cues of the lines that are not drafts. Each starts when its first draft did."""
        cues = []
        for ((text, start, *rest), *others), is_draft in lines:
            start = start if self._draft_start is None else self._draft_start
            self._draft_start = start if is_draft else None
            if not is_draft:
                cues += [(text, start, *rest), *others]
        return cues
