"""Reads a publisher's chapters from a file beside a transcript, and makes them its labels."""

from __future__ import annotations

import html
import json
import math
import re
from itertools import pairwise

import numpy as np

from storyseg.corpus import Programme
from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.formats.json import looks_like_json
from storyseg.reading.formats.plain.markup import without_markdown
from storyseg.reading.formats.plain.speakers import BEFORE_A_TIME
from storyseg.storage.decoding import read_text
from storyseg.text import Cutter
from storyseg.transcript import Cues, Transcript

_STAMP = r"((?:\d+:)?\d+:\d\d(?:[.,]\d+)?)"
_SPAN = rf"[(\[]?{_STAMP}(?:\s*(?:[-–—]|-->|to)\s*\d+:[\d:.,]+)?[)\]]?"
_TIME_FIRST = rf"(?:\d+[.)] )?\W*?{_SPAN}(?! ?[ap]\.?m\b)[\s:|–—-]*(.*)"
_TITLE_FIRST = rf"[\s*•-]*(?:\d+[.)] )?(.*?)([\s:|@–—-]*)(?<![\d:]){_SPAN}"
_MISTYPED = r"\d+[.;,]\d\d "
_OGM_CHAPTER = rf"(?im)^CHAPTER(\d+)={_STAMP}\s*\nCHAPTER\1NAME=(.*)"
_PAST_THE_END = 120  # seconds, for music after the last word


def labelled(transcript: Transcript, path: str) -> Programme:
    """Label a transcript with a chapter file. Each chapter starts at the nearest block."""
    blocks = Cutter().cut(transcript)
    try:
        chapters = sorted(_chapters(read_text(path)), key=lambda each: each[0])
        if not chapters:
            raise InputError(
                "it has no chapters: WebVTT, Podcasting 2.0, or lines such as 0:00 Intro"
            )
        if blocks.starts is None or blocks.ends is None:
            raise InputError("the transcript has no times, so these chapters cannot be placed")
        if chapters[-1][0] > blocks.ends[-1] + _PAST_THE_END:
            raise InputError("its last chapter starts long after the transcript ends")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    titles: dict[int, str | None] = {0: None}
    for time, title in chapters:
        if time < blocks.ends[-1]:  # of two chapters at one block, the later is kept
            titles[int(np.abs(blocks.starts - time).argmin())] = title or None
    cues = (
        (blocks.text(at, at + 1), start, end, blocks.speaker(at), mark)
        for at, (start, end, mark) in enumerate(
            zip(blocks.starts.tolist(), blocks.ends.tolist(), blocks.marks.tolist())
        )
    )
    placed = len(titles) - 1 if titles[0] is None else len(titles)
    lost = len(chapters) - placed
    warnings = (f"{lost} of the chapters in {path} had no speech",) if lost > 0 else ()
    return Programme(
        Cues(cues),
        transcript.id,
        transcript.source,
        transcript.warnings + warnings,
        given_blocks=True,
        boundaries=tuple(titles)[1:],
        titles=tuple(titles.values()),
        date=transcript.date,
    )


def _chapters(text: str) -> list[tuple[float, str]]:
    """The start and title of each chapter, from JSON, WebVTT, OGM or a typed list."""
    if looks_like_json(text):
        return _podcast(text)
    if core.is_captions(text):
        return _webvtt(text)
    if ogm := re.findall(_OGM_CHAPTER, text):
        return [(core.parse_clock(start) or 0, title.strip()) for _, start, title in ogm]
    return _typed(without_markdown(text))


def _typed(text: str) -> list[tuple[float, str]]:
    """Read a list typed as in a video's description, where other lines may mention a time too."""
    lines = _paired([bare for line in text.splitlines() if (bare := line.strip().strip("| "))])
    if mistyped := next((line for line in lines if re.match(_MISTYPED, line)), None):
        raise InputError(f"write the time with a colon in {mistyped[:60]!r}")
    found = list(filter(None, map(_typed_line, lines)))
    starts = [start for start, _ in found]
    if 0 in starts[1:3]:  # the list begins at 0:00, below a line or two that only mention a time
        found = found[starts.index(0) :]
    for (start, title), (following, next_title) in pairwise([*found, (math.inf, "")]):
        if following < start:
            raise InputError(f"its chapter {next_title!r} starts before the one above it")
        inside = [core.parse_clock(each) or 0 for each in re.findall(rf"{_STAMP} ", title)]
        can_tell = len(found) == 1 or following < math.inf
        if can_tell and any(start < time < following for time in inside):
            raise InputError(
                f"it needs a line for each chapter, and this has several: {title[:60]!r}"
            )
    return found


def _paired(lines: list[str]) -> list[str]:
    """Join each time that has a line to itself with its title.

    The title is on the line below, or on the line above if the list ends with a time.
    """
    alone = [at for at, line in enumerate(lines) if re.fullmatch(_SPAN, line)]
    if len(alone) < 2 or any(b - a < 2 for a, b in pairwise(alone)):
        return lines
    side = -1 if alone[-1] == len(lines) - 1 and alone[0] else 1
    return [" ".join([lines[at], *lines[at + side :][:1]]) for at in alone]


def _typed_line(line: str) -> tuple[float, str] | None:
    if found := re.fullmatch(_TIME_FIRST, line):
        return core.parse_clock(found[1]) or 0, found[2].strip()
    found = re.fullmatch(_TITLE_FIRST, line)
    if not found or (found[2] == " " and found[1].rpartition(" ")[2] in BEFORE_A_TIME):
        return None
    return core.parse_clock(found[3]) or 0, found[1].strip()


def _webvtt(text: str) -> list[tuple[float, str]]:
    """Read WebVTT chapters. The caption reader would merge equal titles and take "Q:" as a name."""
    cues = re.findall(r"(?m)^\s*([\d:.,]+)\s*-->.*\n((?:(?!.*-->).*\S.*\n?)*)", text)
    return [
        (core.parse_clock(start) or 0, " ".join(html.unescape(title).split()))
        for start, title in cues
    ]


def _podcast(text: str) -> list[tuple[float, str]]:
    """Read Podcasting 2.0 chapters, except those with `toc: false`, which only set a picture."""
    try:
        document = json.loads(text)
        return [
            (float(each["startTime"]), str(each.get("title") or "").strip())
            for each in (document["chapters"] if isinstance(document, dict) else document)
            if each.get("toc") is not False
        ]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InputError("it needs a list `chapters`, each with a `startTime` in seconds") from None
