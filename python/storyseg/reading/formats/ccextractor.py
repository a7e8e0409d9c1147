"""CCExtractor's timed transcripts, as the NewsScape archive keeps them: start|end|channel|text."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime

from storyseg.native import core
from storyseg.reading.formats.columns import drop_markup
from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Cue, Transcript

_STAMP = r"\d{14}(?:[.,]\d+)?|\d\d:\d\d:\d\d[.,]\d{3}"
_CHANNEL = r"CC[1-4O]|TR\d|TIC\d|\d{3}|POP|RU[1-4]|PAI|TLT"
_LINE = (
    rf"(?P<start>{_STAMP})\|(?P<end>{_STAMP})\|"
    rf"(?:(?:(?:{_CHANNEL})\|)+|(?P<annotation>[A-Z]{{3}}_?\d*\|))?(?P<text>.*)"
)
_SURE_LINE = rf"(?m)^(?:\d{{14}}[.,\d]*\|\d{{14}}|(?:(?:{_STAMP})\|){{2}}(?:{_CHANNEL})\|)"
_HEADER_LINE = r"[A-Z]{3}\|"


def is_log(text: str) -> bool:
    head = text[:4096]
    return "|" in head and bool(re.search(_SURE_LINE, head))


def parse(source: Source) -> list[Transcript]:
    """Read the caption lines. Those tagged with anything but a channel are only annotations."""
    recording, rows = Recording(), []
    for number, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        if found := re.match(_LINE, line):
            if not found["annotation"]:
                rows.append(found.group("start", "end", "text"))
        elif line and not re.match(_HEADER_LINE, line):
            recording.report(Fault.unreadable, f"line {number}")
    day = _moment(rows[0][0][:8] + "000000") if rows and ":" not in rows[0][0] else None
    cues = [Cue(text, _seconds(start, day), _seconds(end, day)) for start, end, text in rows]
    recording.extend(cues)
    drop_markup(recording)
    date = day.date().isoformat() if day else None
    return [source.caption_transcript(recording, date=date, may_be_of_the_day=True)]


def _moment(stamp: str) -> datetime | None:
    """The time that a stamp YYYYMMDDhhmmss stands for, or None if there is no such time."""
    with suppress(ValueError):
        return datetime(int(stamp[:4]), *(int(stamp[at : at + 2]) for at in range(4, 14, 2)))  # type: ignore[arg-type]
    return None


def _seconds(stamp: str, day: datetime | None) -> float | None:
    """A stamp as seconds since the midnight that began `day`, the date of the first line."""
    if ":" in stamp:
        return core.parse_clock(stamp)
    moment = _moment(stamp)
    return (moment - day).total_seconds() + float(f"0.{stamp[15:]}0") if moment and day else None
