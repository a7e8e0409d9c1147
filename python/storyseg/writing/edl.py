"""A CMX 3600 edit decision list, with one event for each chapter."""

from __future__ import annotations

from storyseg.errors import InputError
from storyseg.strings import printable
from storyseg.writing.chapters import Chapter

_MARK = "* CHAPTERS BY STORYSEG"
FRAME_RATES = {"23.976": 24000 / 1001, "29.97": 30000 / 1001, "59.94": 60000 / 1001}
FRAME_RATES |= {str(rate): rate for rate in (24, 25, 30, 50, 60)}
_MOST_EVENTS, _LONGEST_TITLE = 999, 70


def edl(name: str, chapters: list[Chapter], fps: str) -> str:
    """Source times are the recording's. On the record side, the events follow without a gap."""
    rate = FRAME_RATES[fps]
    if len(chapters) > _MOST_EVENTS:
        raise InputError(f"an EDL holds {_MOST_EVENTS} events, and there are {len(chapters)}")
    lines = [f"TITLE: {printable(name)[:_LONGEST_TITLE]}", "FCM: NON-DROP FRAME"]
    recorded = last = 0
    for number, chapter in enumerate(chapters, 1):
        first = max(round(chapter.start * rate / 1000), last)
        last = max(round(chapter.end * rate / 1000), first + 1)
        frames = first, last, recorded, recorded + last - first
        times = " ".join(_timecode(frame, round(rate)) for frame in frames)
        lines += [
            "",
            f"{number:03}  AX       AA/V  C        {times}",
            f"* FROM CLIP NAME: {chapter.title}",
        ]
        lines += [_MARK] * (number == 1)  # a comment belongs to an event
        recorded = frames[-1]
    return "".join(f"{line}\n" for line in lines)


def _timecode(frame: int, per_second: int) -> str:
    seconds, frames = divmod(frame, per_second)
    if seconds >= 24 * 3600:
        raise InputError("a timecode ends at 24 hours, and this recording is longer")
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames:02}"
