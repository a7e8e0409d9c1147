"""TTML and its forerunner DFXP, in any of their namespaces."""

from __future__ import annotations

import html
import re
from typing import NoReturn
from xml.parsers import expat

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.limits import MAX_NESTING, refuse
from storyseg.reading.recording import Fault, Recording, Recordings
from storyseg.transcript import Cue

_ROOT = re.compile(r"<(?:\w+:)?tt[\s>]|<!DOCTYPE\s+(?:\w+:)?tt\b")
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,18})?)(h|ms|m|s|f|t)")
_WITH_FRAMES = re.compile(r"(\d+:\d\d:\d\d):(\d{2,3})(?:\.\d+)?")
# Real files have bare ampersands and HTML's entities, which XML forbids.
_LOOSE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w{1,10};)?")


def is_ttml(text: str) -> bool:
    return text[:4096].lstrip().startswith("<") and _ROOT.search(text, 0, 4096) is not None


def parse_ttml(text: str) -> Recordings:
    reader = _Reader()
    try:
        mended = _LOOSE_AMPERSAND.sub(lambda found: html.escape(html.unescape(found[0])), text)
        reader.parser.Parse(mended.lstrip(), True)
    except expat.ExpatError as error:
        raise InputError(f"the XML is damaged or cut short: {error}") from None
    recording = reader.recording
    recording.extend(reader.captions)
    recording.put_in_time_order(one_voice=True)
    recording.drop_repeats()
    return {"": recording}


class _Reader:
    def __init__(self) -> None:
        self.recording = Recording()
        self.captions: list[Cue] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._open, self._close
        self.parser.CharacterDataHandler, self.parser.EntityDeclHandler = self._text, _no_entities
        self._open_elements: list[tuple[str, float]] = [("", 0.0)]  # each with its begin time
        self._seconds_per = {"h": 3600.0, "m": 60.0, "s": 1.0, "ms": 0.001, "f": 1 / 30, "t": 1.0}
        self._pieces: list[str] | None = None  # of the paragraph that is open
        self._times: list[tuple[float | None, float | None]] = []

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open_elements) > MAX_NESTING:
            raise refuse(f"{MAX_NESTING} levels of nesting")
        name = tag.rpartition(":")[2]
        values = {key.rpartition(":")[2]: value.strip() for key, value in attributes.items()}
        if name == "tt":
            self._set_rates(values)
        parent_begin = self._open_elements[-1][1]  # times count from the parent's begin
        begin, end, duration = (self._time(values.get(key)) for key in ("begin", "end", "dur"))
        start = parent_begin + (begin or 0)
        self._open_elements.append((name, start))
        if name == "p" and self._pieces is None:
            self._pieces, self._times = [], []
        if self._pieces is not None:
            self._pieces.append("\n" * (name == "br"))
            stop = (
                parent_begin + end
                if end is not None
                else None
                if duration is None
                else start + duration
            )
            self._times.append((None if begin is None and not parent_begin else start, stop))

    def _close(self, tag: str) -> None:
        if self._open_elements.pop()[0] == "p" and self._pieces is not None:
            lines = [
                text
                for line in "".join(self._pieces).split("\n")
                if (text := " ".join(line.split()))
            ]
            starts, ends = (
                [time for time in times if time is not None] for times in zip(*self._times)
            )
            self.captions.append(
                Cue("\n".join(lines), min(starts, default=None), max(ends, default=None))
            )
            self._pieces = None

    def _text(self, text: str) -> None:
        if self._pieces is not None and self._open_elements[-1][0] in ("p", "span"):
            self._pieces.append(text.replace("\n", " "))

    def _set_rates(self, values: dict[str, str]) -> None:
        try:
            numerator, denominator = map(int, values.get("frameRateMultiplier", "1 1").split())
            frame = self._seconds_per["f"] = (
                denominator / numerator / float(values.get("frameRate", 30))
            )
            # Without a tick rate, a tick is a sub-frame if there is a frame rate, and else a second.
            tick = frame / int(values.get("subFrameRate", 1)) if "frameRate" in values else 1.0
            self._seconds_per["t"] = 1 / int(values["tickRate"]) if "tickRate" in values else tick
        except (ValueError, ArithmeticError):
            raise InputError("its frame rate or tick rate is not a positive number") from None

    def _time(self, value: str | None) -> float | None:
        if value is None:
            return None
        if found := _OFFSET.fullmatch(value):
            return float(found[1]) * self._seconds_per[found[2]]
        if found := _WITH_FRAMES.fullmatch(value):
            return (core.parse_clock(found[1]) or 0) + int(found[2]) * self._seconds_per["f"]
        if (seconds := core.parse_clock(value)) is None:
            self.recording.report(Fault.untimed, f"line {self.parser.CurrentLineNumber}")
        return seconds


def _no_entities(*_: object) -> NoReturn:
    raise InputError("it declares XML entities, which storyseg never expands or fetches")
