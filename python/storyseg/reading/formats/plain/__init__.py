"""Plain text, Markdown and LRC, with or without stamps. cpp/reading/plain.cpp joins the lines."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from storyseg.native import core
from storyseg.reading.formats.plain import markup
from storyseg.reading.formats.plain.drafts import without_drafts
from storyseg.reading.formats.plain.stamps import Stamps, stamps_in
from storyseg.reading.limits import check_words
from storyseg.reading.source import Recording, Source
from storyseg.transcript import Transcript

_LATEST_START = 3600  # seconds; a recording whose first stamp is later has the time of day


class Prose(NamedTuple):
    recording: Recording
    text: str  # less its markup, but line for line
    date: str | None


def is_text(text: str) -> bool:
    return True


def parse(source: Source) -> list[Transcript]:
    return [transcript_of(source, read_prose(source.text, source.is_string), written=source.text)]


def transcript_of(source: Source, prose: Prose, written: str = "") -> Transcript:
    transcript = source.transcript(
        prose.recording, prose=prose.text, written=written, date=prose.date
    )
    start = int(transcript.cues[0].start or 0) if transcript.cues else 0
    if start < _LATEST_START or source.options.offset is not None:
        return transcript
    clock = f"{start // 3600:02}:{start // 60 % 60:02}:{start % 60:02}"
    warning = f"its clock starts at {clock}, perhaps a time of day; to count from there, give --offset {clock}"
    return replace(transcript, warnings=(*transcript.warnings, warning))


def read_prose(text: str, is_verbatim: bool = False) -> Prose:
    """With `is_verbatim`, markup and drafts are kept as words, unless the text has stamps."""
    check_words(text)
    bare, date = markup.without_markup(text)
    lines = list(map(str.strip, bare.splitlines()))
    stamps = stamps_in(lines)
    if is_verbatim and not stamps.cues:
        bare, date = (
            re.sub(r"(?m)^\*\*([^*\n]{1,60})\*\*", r"\1", text) if "**" in text else text,
            None,
        )
        lines, stamps = list(map(str.strip, bare.splitlines())), Stamps({}, None)
    else:
        without_drafts(lines, stamps.cues)
    recording = core.read_lines(lines, stamps.cues)
    recording.keep_in_file_order()
    return Prose(recording, bare, date or stamps.date)
