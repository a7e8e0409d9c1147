"""Cues from lines that arrive one at a time, through the same parsers as files."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from storyseg.errors import InputError, UsageError
from storyseg.native import core
from storyseg.reading import captions
from storyseg.reading.json_formats import parse_json
from storyseg.reading.json_text import load_json
from storyseg.reading.options import ReadOptions
from storyseg.reading.refusals import check_is_prose
from storyseg.reading.stamps import stamped_lines
from storyseg.transcript import Mark

Cues = list[tuple[Any, ...]]

_MOST_LINES_HELD = 100
_FORMATS = {"srt": "captions", "vtt": "captions", "json": "json", "text": "text"}


class Feed:
    """What it gives depends on the lines alone, and not on when they come."""

    def __init__(self, options: ReadOptions, warn: Callable[[str], None]) -> None:
        if options.input_format not in (None, *_FORMATS):
            raise UsageError(f"live reads {', '.join(_FORMATS)}, and not {options.input_format}")
        self._options, self._warn = options, warn
        self._parser: _Captions | _JsonLines | _PlainLines | None = None
        self._opening: list[str] = []  # until the format is known
        self._number = 0

    def add(self, line: str) -> Cues:
        """A line that cannot be read costs a warning, and nothing else."""
        self._number += 1
        if self._parser:
            try:
                return self._parser.add(line)
            except InputError as error:
                self._warn(f"line {self._number}: {error}")
                return []
        self._opening += [line] if line.strip() else []
        is_open = not self._opening or (
            len(self._opening) == 1 and self._opening[0].strip().isdigit()
        )
        return [] if is_open else self._begin()

    def flush(self) -> Cues:
        """At the end."""
        cues = self._begin() if self._opening and not self._parser else []
        return cues + (self._parser.flush() if self._parser else [])

    def _begin(self) -> Cues:
        head = "\n".join(self._opening)
        format = _FORMATS.get(self._options.input_format or "")
        if format == "captions" or (not format and captions.is_captions(head)):
            self._parser = _Captions(head.lstrip().startswith("WEBVTT"))
        elif format == "json" or (not format and head.lstrip().startswith(("{", "[{", '["'))):
            self._parser = _JsonLines(self._options)
        elif not format and head.strip() == "[":
            raise InputError("it is one JSON document: live takes a cue on each line")
        else:
            check_is_prose(head)
            self._parser = _PlainLines()
        return [cue for line in self._opening for cue in self._parser.add(line)]


class _Captions:
    """A caption is whole at an empty line, or else at the next timing line."""

    def __init__(self, is_webvtt: bool) -> None:
        self._feed, self._header = core.CaptionFeed(), "WEBVTT\n\n" * is_webvtt
        self._lines: list[str] = []
        self._timing, self._is_timed = "", False  # the last timing line; whether it is among those

    def add(self, line: str) -> Cues:
        # YouTube's captions have a line with one space in place of their first.
        if not line or (line.isspace() and self._lines[-1:] != [self._timing]):
            return self._ended()
        cues = []
        if self._is_timing(line):
            if self._is_timed:
                number = [self._lines.pop()] if self._lines[-1].strip().isdigit() else []
                cues, self._lines = self._ended(), number
            self._timing, self._is_timed = line, True
        self._lines.append(line)
        return cues or (self._ended() if len(self._lines) > _MOST_LINES_HELD else [])

    def flush(self) -> Cues:
        return self._ended() + self._feed.flush()

    def _is_timing(self, line: str) -> bool:
        """Among true arrows, "09:15 -> 10:45" in a caption is text."""
        is_inside = not all(each.strip().isdigit() for each in self._lines)
        if is_inside and "-->" in self._timing and "-->" not in line:
            return False
        return captions.is_captions(f".\n{line}")

    def _ended(self) -> Cues:
        lines, is_timed, self._lines, self._is_timed = self._lines, self._is_timed, [], False
        if not lines or not self._timing:
            return []
        # As in a file, a paragraph with no timing line goes with the caption before it.
        text = self._header + "\n".join(lines if is_timed else [self._timing, "", *lines]) + "\n"
        return self._feed.add(
            captions.with_plain_stamps(text), captions.entities_in(text), not is_timed
        )


class _JsonLines:
    """The first lines settle the unit of the times."""

    def __init__(self, options: ReadOptions) -> None:
        self._options, self._is_settled = options, options.time_unit is not None
        self._held: list[Any] = []

    def add(self, line: str) -> Cues:
        if not line.strip():
            return []
        self._held.append(load_json(line, is_one_line=True))
        try:
            return self.flush()
        except InputError as error:
            if "--time-unit" not in str(error) or len(self._held) >= _MOST_LINES_HELD:
                self._held = []
                raise
            return []

    def flush(self) -> Cues:
        if not self._held:
            return []
        cues = self._parsed(self._options)
        if not self._is_settled and any(cue[1] or cue[2] for cue in cues):
            in_seconds = replace(self._options, time_unit="s")
            is_so = cues == self._parsed(in_seconds)
            self._options = in_seconds if is_so else replace(self._options, time_unit="ms")
            self._is_settled = True
        self._held = []
        return cues

    def _parsed(self, options: ReadOptions) -> Cues:
        first = self._held[0]
        is_whole = isinstance(first, list) or (isinstance(first, dict) and "segments" in first)
        return core.cue_tuples(parse_json(first if is_whole else self._held, options))


class _PlainLines:
    def __init__(self) -> None:
        self._mark = Mark.NONE
        self._times: tuple[Any, ...] = (None, None)

    def add(self, line: str) -> Cues:
        if not (line := line.strip()):
            self._mark = Mark.PARAGRAPH
            return []
        # A file needs a few stamps to count as stamped. Here, one that is plainly a stamp does.
        stamped = stamped_lines([line] * 3)
        first, *others = core.cue_tuples(
            core.read_lines([line], {0: stamped[0]} if stamped else {})
        )
        if not (first[0].strip() or others):  # a stamp on a line of its own
            self._times = first[1:3]
            return []
        times, mark = self._times if first[1] is None else first[1:3], self._mark
        self._times, self._mark = (None, None), Mark.NONE
        return [(first[0], *times, first[3], mark), *others]

    def flush(self) -> Cues:
        return []
