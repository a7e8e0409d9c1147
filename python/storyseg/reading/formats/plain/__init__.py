"""Plain text, Markdown and LRC, with or without stamps. cpp/reading/plain.cpp joins the lines."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, NamedTuple

from storyseg.native import core
from storyseg.reading.formats.plain import markup
from storyseg.reading.formats.plain.drafts import blank_drafts
from storyseg.reading.formats.plain.stamps import stamps_in
from storyseg.reading.limits import check_words
from storyseg.reading.source import Recording, Source
from storyseg.strings import counted
from storyseg.transcript import Transcript

_BOLD_NAME = r"(?m)^\*\*([^*\n]{1,60})\*\*"


class Prose(NamedTuple):
    """What was read from a plain text."""

    recording: Recording
    text: str  # without its markup, but with the same line numbers
    date: str | None
    drafts: int  # how many lines were left out as a live recogniser's drafts


def is_text(text: str) -> bool:
    return True


def parse(source: Source) -> list[Transcript]:
    is_verbatim = source.is_string or bool(source.options.input_format)
    return [transcript_of(source, source.text, is_verbatim, written=source.text)]


def transcript_of(
    source: Source, text: str, is_verbatim: bool = False, **fields: Any
) -> Transcript:
    prose = read_prose(text, is_verbatim)
    transcript = source.transcript(
        prose.recording, prose=prose.text, date=prose.date, may_be_of_the_day=True, **fields
    )
    if not prose.drafts:
        return transcript
    warning = f"{counted(prose.drafts, 'line')} left out as drafts of the next; to keep them, give --input-format text"
    return replace(transcript, warnings=(*transcript.warnings, warning))


def read_prose(text: str, is_verbatim: bool) -> Prose:
    """Read plain text. `is_verbatim` keeps drafts, and markup too unless there are stamps."""
    check_words(text)
    bare, date = markup.without_markup(text)
    lines = list(map(str.strip, bare.splitlines()))
    stamps = stamps_in(lines)
    if is_verbatim and not stamps.cues:
        bare, date = re.sub(_BOLD_NAME, r"\1", text) if "**" in text else text, None
        lines = list(map(str.strip, bare.splitlines()))
    drafts = 0 if is_verbatim else blank_drafts(lines, stamps.cues)
    recording = core.read_lines(lines, stamps.cues)
    recording.keep_in_file_order()
    return Prose(recording, bare, date or stamps.date, drafts)
