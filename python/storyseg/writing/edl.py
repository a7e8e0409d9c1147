"""A CMX 3600 edit decision list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from storyseg.errors import InputError, UsageError
from storyseg.strings import one_line

FRAME_RATES = {"23.976": 24000 / 1001, "29.97": 30000 / 1001, "59.94": 60000 / 1001}
FRAME_RATES |= {str(rate): rate for rate in (24, 25, 30, 50, 60)}
MOST_EVENTS = 999
_LONGEST_TITLE = 70


class Event(NamedTuple):
    clip: str
    start: float  # seconds in that clip
    end: float
    title: str


def check_fps(fps: str | float | None, format: str) -> None:
    if fps and (format != "edl" or str(fps) not in FRAME_RATES):
        raise UsageError(
            f"--fps is for --format edl, and is one of {', '.join(sorted(FRAME_RATES))}"
        )


def clip_name(id: str, metadata: Mapping[str, Any]) -> str:
    """The recording's file name, by which a video editor finds it.

    The programme's id stands in if there is none, as for a page such as YouTube's /watch.
    """
    media = str(metadata.get("media") or "").strip()
    if address := re.match(r"(?i)[a-z][a-z\d+.-]+://[^/?#]*([^?#]*)", media):
        media = unquote(address[1]) if "." in address[1].rpartition("/")[2] else ""
    return re.split(r"[/\\]", media)[-1] or id


def edl(name: str, events: Iterable[Event], fps: str | float | None) -> str:
    """A list that plays the events one after another, each cut from its own recording."""
    rate, recorded = FRAME_RATES[str(fps or 25)], 0
    lines = [f"TITLE: {one_line(name)[:_LONGEST_TITLE]}", "FCM: NON-DROP FRAME"]
    for number, event in enumerate(events, 1):
        if number > MOST_EVENTS:
            raise InputError(f"an EDL holds {MOST_EVENTS} events, and there are more")
        first = round(max(event.start, 0) * rate)
        last = max(round(event.end * rate), first + 1)
        frames = first, last, recorded, recorded + last - first
        times = " ".join(_timecode(frame, round(rate)) for frame in frames)
        lines += [
            "",
            f"{number:03}  AX       AA/V  C        {times}",
            f"* FROM CLIP NAME: {one_line(event.clip)}",
            f"* COMMENT: {one_line(event.title)}",
        ]
        recorded = frames[-1]
    return "".join(f"{line}\n" for line in lines)


def _timecode(frame: int, per_second: int) -> str:
    seconds, frames = divmod(frame, per_second)
    if seconds >= 24 * 3600:
        raise InputError("a timecode ends at 24 hours, and a recording or this list is longer")
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames:02}"
