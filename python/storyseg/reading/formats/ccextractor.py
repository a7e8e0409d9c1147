"""CCExtractor's timed transcripts, as the NewsScape archive keeps them: start|end|channel|text."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime

from storyseg.native import core
from storyseg.reading.formats.columns import drop_markup
from storyseg.reading.formats.plain import Prose, transcript_of
from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Cue, Transcript

_STAMP = r"\d{14}(?:[.,]\d+)?|\d\d:\d\d:\d\d[.,]\d{3}"
_CHANNEL = r"CC[1-4O]|TR\d|TIC\d|\d{3}|POP|RU[1-4]|PAI|TLT"
_LINE = rf"({_STAMP})\|({_STAMP})\|(?:((?:(?:{_CHANNEL})\|)+)|[A-Z]{{3}}_?\d*\|)?(.*)"
_HEADER_LINE = r"[A-Z]{3}\|"


def is_log(text: str) -> bool:
    return "|" in text[:4096] and bool(
        re.search(
            rf"(?m)^(?:\d{{14}}[.,\d]*\|\d{{14}}|(?:(?:{_STAMP})\|){{2}}(?:{_CHANNEL})\|)",
            text[:4096],
        )
    )


def parse(source: Source) -> list[Transcript]:
    """Lines under any other tag than a channel's are annotations, and no speech."""
    recording, rows = Recording(), []
    for number, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        if found := re.match(_LINE, line):
            if found[3] or found.start(4) == found.end(2) + 1:
                rows.append(found.group(1, 2, 4))
        elif line and not re.match(_HEADER_LINE, line):
            recording.report(Fault.unreadable, f"line {number}")
    day = _moment(rows[0][0][:8] + "000000") if rows and ":" not in rows[0][0] else None
    cues = [Cue(text, _seconds(start, day), _seconds(end, day)) for start, end, text in rows]
    recording.extend(cues)
    drop_markup(recording)
    recording.put_in_time_order(one_voice=True)
    recording.drop_repeats()
    return [transcript_of(source, Prose(recording, "", day.date().isoformat() if day else None))]


def _moment(stamp: str) -> datetime | None:
    with suppress(ValueError):
        return datetime(int(stamp[:4]), *(int(stamp[at : at + 2]) for at in range(4, 14, 2)))  # type: ignore[arg-type]
    return None


def _seconds(stamp: str, day: datetime | None) -> float | None:
    """Since the first line's midnight."""
    if ":" in stamp:
        return core.parse_clock(stamp)
    moment = _moment(stamp)
    return (moment - day).total_seconds() + float(f"0.{stamp[15:]}0") if moment and day else None
