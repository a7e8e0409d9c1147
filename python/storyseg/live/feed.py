"""Turning lines that arrive one at a time into cues. The first cue shows their format."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from storyseg.errors import InputError, UsageError
from storyseg.live.parsers import Captions, Cues, JsonLines, Parser, PlainLines, has_times, items_on
from storyseg.native import core
from storyseg.reading.formats import captions
from storyseg.reading.formats.json.text import load_json
from storyseg.reading.formats.plain.markup import without_markup
from storyseg.reading.formats.plain.stamps import stamp_on, stamps_in
from storyseg.reading.formats.refusals import refuse_if_known
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import UnclearUnit

_FORMATS = {"srt": "captions", "vtt": "captions", "json": "json", "text": "text"}
# A feed with no timed cue is taken for prose once it has about a minute of speech, or three lines
# with time stamps. Up to line 200 a timed cue still changes the format, since a program may print a
# long banner first.
_LINES_OF_PROSE, _WORDS_OF_PROSE, _LINES_OF_A_KIND, _LONGEST_BANNER = 15, 150, 3, 200
_MOST_LINES_IN_AN_OBJECT = 1_000_000
_INSIDE_AN_OBJECT = re.compile(r'\s+"\w+" ?:|\s*[\]}][\s\]},{]*$')
_VOSK_DRAFT = re.compile(r'\s*\{\s*"(?:partial" ?:|text" ?: ""\s*\})')
_STATUS_KEYS = {"type", "event", "status", "level"}
_MOST_UNREADABLE_IN_A_ROW = 200
_TWO_CLOCKS = re.compile(r"\s*\[?([\d:]*)\S* *--> *([\d:]+)")
_END_ALONE = re.compile(r"[\d:.,\s>-]*\]|[\s>-]*[\d:]*[.,]\d{3}(?: +\w+:\S+)*\s*$")
_WEBVTT_NOTE = r"(?m)^(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*"


class Feed:
    """Detects a feed's format and parses it. Only `pause` makes its cues depend on timing."""

    def __init__(self, options: ReadOptions, warn: Callable[[str], None]) -> None:
        if options.input_format not in (None, *_FORMATS):
            raise UsageError(f"live reads {', '.join(_FORMATS)}, and not {options.input_format}")
        self._options, self._warn = options, warn
        self._wanted = _FORMATS.get(options.input_format or "")
        self._parser: Parser | None = None
        self._is_sure = False  # whether the format is settled
        self._opening: list[str] = []  # the lines before the first cue
        self._object: list[str] = []  # the lines so far of a JSON object that spans several
        self._line_number = self._unreadable_in_a_row = 0

    def add(self, line: str) -> Cues:
        """Take a line, and return the cues that it completes.

        A broken line only causes a warning. An InputError means that the feed cannot go on.
        """
        self._line_number += 1
        if self._object or (line.rstrip() == "{" and not isinstance(self._parser, Captions)):
            self._object.append(line)
            if line.rstrip() != "}" and len(self._object) < _MOST_LINES_IN_AN_OBJECT:
                return []
            line, self._object = " ".join(self._object), []
        elif not self._parser and _INSIDE_AN_OBJECT.match(line) and not self._prose_lines():
            return []  # we joined the feed in the middle of a JSON object
        if not self._is_sure and (format := self._format_shown_by(line)):
            return self._begin(format, line)
        if self._parser:
            self._is_sure |= self._line_number > _LONGEST_BANNER
            return self._parsed(self._parser, line)
        self._opening.append(line)
        return self._begin_as_prose() if self._has_enough_prose() else []

    def pause(self) -> Cues:
        """Call this in a silence, to release a line that is held in case it is a draft."""
        return self._parser.pause() if isinstance(self._parser, PlainLines) else []

    def close(self) -> Iterator[tuple[Any, ...]]:
        """Yield the cues that are left, and then raise an InputError if the feed made no sense."""
        if unfinished := self._object:
            self._object = []
            yield from self.add(" ".join([*unfinished, ""]))
        if not self._parser and any(map(str.strip, self._opening)):
            if self._wanted in (None, "json") and self._json_cues():
                yield from self._begin("json", "")
            elif self._wanted or not self._prose_lines():
                raise InputError(f"none of its {len(self._opening)} lines is a cue")
            else:
                yield from self._begin_as_prose()
        if self._parser:
            yield from self._parser.close()

    def _format_shown_by(self, line: str) -> str | None:
        if self._wanted == "text":
            return "text"
        if self._line_number == 1 and _is_cut_in_its_times(line):
            return None
        if self._wanted in (None, "json") and (items := items_on(_as_json(line))):
            is_one_of_many = len(self._json_cues()) + 1 >= _LINES_OF_A_KIND
            return "json" if has_times(items) or is_one_of_many else None
        is_captions = self._wanted in (None, "captions") and captions.is_captions(line)
        return "captions" if is_captions else None

    def _json_cues(self) -> list[str]:
        """The lines so far that are JSON cues without times, and are not status messages."""
        values = zip(self._opening, map(_as_json, self._opening))
        return [
            line
            for line, value in values
            if items_on(value) and not (isinstance(value, dict) and value.keys() & _STATUS_KEYS)
        ]

    def _prose_lines(self) -> list[str]:
        return [line for line in self._opening if line.strip() and not _is_json_object(line)]

    def _has_enough_prose(self) -> bool:
        prose = self._prose_lines()
        if len(self._opening) > _LONGEST_BANNER and (self._wanted or not prose):
            raise InputError(f"none of its first {_LONGEST_BANNER} lines is a cue")
        if prose and prose[0].strip() == "[":
            raise InputError("it is one JSON document: live takes a cue on each line")
        is_long = len(prose) > 1 and sum(map(core.count_words, prose)) >= _WORDS_OF_PROSE
        stamps = sum(bool(stamp_on(line.strip(), False)) for line in prose)
        is_enough = is_long or len(prose) >= _LINES_OF_PROSE or stamps >= _LINES_OF_A_KIND
        return is_enough and not self._wanted

    def _begin_as_prose(self) -> Cues:
        lines = [each for each in self._opening if not _is_json_object(each)]
        refuse_if_known("\n".join(lines))
        first, second = (stamp_on(line.strip(), False) for line in [*lines, ""][:2])
        # Above a stamp that stands alone, the first line may be its speaker's name.
        is_stray = not first and second and second.text.strip()
        kept = lines[1:] if is_stray or (_is_cut_in_its_times(lines[0]) and second) else lines
        has_stamps = bool(
            stamps_in(
                [each.strip() for each in without_markup("\n".join(kept))[0].split("\n")]
            ).cues
        )
        return self._start(PlainLines(has_stamps), self._opening, kept)

    def _begin(self, format: str, line: str) -> Cues:
        """Start parsing at the first cue, leaving out a broken line or status lines before it."""
        self._is_sure = True
        if format == "json":
            return self._start(
                JsonLines(self._options.per_second), self._opening, [*self._json_cues(), line]
            )
        if format == "text":
            return self._start(PlainLines(has_stamps=False), [], [line])
        parser = Captions(is_webvtt=not re.search(r"\d,\d", line))
        opening, kept = _before_captions(self._opening, line, parser.is_webvtt)
        return self._start(parser, opening, [*kept, line])

    def _start(self, parser: Parser, opening: list[str], kept: list[str]) -> Cues:
        """Switch to `parser` and give it the lines `kept`. Warn of the other lines of `opening`."""
        for line in opening:
            if line.strip() and line not in kept and not _VOSK_DRAFT.match(line):
                self._warn(f"this came before the first cue, and is left out: {line[:80]}")
        held = self.pause()  # from an earlier parser, if a banner was taken for prose
        self._parser, self._opening = parser, []
        return held + [cue for line in kept for cue in self._parsed(parser, line)]

    def _parsed(self, parser: Parser, line: str) -> Cues:
        try:
            cues = parser.add(line)
        except UnclearUnit:
            raise
        except InputError as error:
            self._unreadable_in_a_row += 1
            if self._unreadable_in_a_row >= _MOST_UNREADABLE_IN_A_ROW:
                raise InputError(
                    f"the {self._unreadable_in_a_row} lines up to line {self._line_number} cannot be read: {error}"
                ) from None
            self._warn(f"line {self._line_number}: {error}")
            return []
        if line.strip():
            self._unreadable_in_a_row = 0
        return cues


def _is_cut_in_its_times(line: str) -> bool:
    """True for a timing line whose beginning is missing, since we joined the feed in it."""
    clocks = _TWO_CLOCKS.match(line)
    return bool(clocks and len(clocks[1]) < len(clocks[2])) or bool(_END_ALONE.match(line))


def _as_json(line: str) -> Any:
    with suppress(InputError):
        return load_json(line) if line.lstrip().startswith(("{", "[")) else None


def _is_json_object(line: str) -> bool:
    return isinstance(_as_json(line), dict)


def _before_captions(
    opening: list[str], first: str, is_webvtt: bool
) -> tuple[list[str], list[str]]:
    """Sort out the lines that came before the first timing line.

    Returns those lines without the first cue's number or name, and the ones among them to parse. At
    the start of a feed none is speech. If we joined in the middle, the first is broken and the
    others are the rest of a caption.
    """
    name = opening[-1].strip() if opening else ""
    stands_alone = len(opening) > 1 and not opening[-2].strip()
    lines = opening[:-1] if name.isdigit() or (is_webvtt and stands_alone) else opening
    if name == "1" or first.lstrip().startswith("WEBVTT"):
        return lines, []
    after_broken_line = re.sub(_WEBVTT_NOTE, "", "\n".join(lines[1:])).split("\n")
    speech = [
        line
        for line in after_broken_line
        if line.strip() and not (line.strip().isdigit() or "-->" in line or _is_json_object(line))
    ]
    return lines, [*speech, "0"] if speech else []  # "0" stands in for the next cue's number
