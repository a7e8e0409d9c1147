"""Chapter lists for players and editors. Each keeps to its consumer's own rules.

The review page has its own writers for WebVTT, podcasts and YouTube, in review/chapters.js.
"""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from storyseg.errors import InputError
from storyseg.segmentation import Segmentation
from storyseg.strings import one_line

_WEBVTT_HEADER = "WEBVTT - chapters by storyseg\n"
_YOUTUBE_FEWEST = 3  # chapters
_YOUTUBE_SHORTEST = 10  # seconds


class Chapter(NamedTuple):
    start: int  # milliseconds
    end: int
    title: str  # one line, never empty


def chapters(result: Segmentation, skip_other: bool) -> list[Chapter]:
    """A chapter for each unit. It lasts until the next begins, and for at least a millisecond."""
    starts = [story.start for story in result.stories]
    last_end = [story.end for story in result.stories[-1:]]
    edges: list[int] = []
    for time in starts + last_end:
        if time is None:
            raise InputError(
                "it has no times, and this format needs them; use markdown, csv or jsonl"
            )
        edges.append(max(int(time * 1000 + 0.5), edges[-1] + 1 if edges else 0))
    return [
        Chapter(start, end, one_line(story.title or "") or f"Part {number}")
        for number, (story, start, end) in enumerate(zip(result.stories, edges, edges[1:]), 1)
        if not (skip_other and story.kind == "other")
    ]


def stamp(time: int) -> str:
    """A time in milliseconds as HH:MM:SS.mmm."""
    minutes, seconds = divmod(time // 1000, 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}.{time % 1000:03}"


def webvtt(chapters: list[Chapter]) -> str:
    cues = (
        f"\n{number}\n{stamp(start)} --> {stamp(end)}\n{html.escape(title, quote=False)}\n"
        for number, (start, end, title) in enumerate(chapters, 1)
    )
    return _WEBVTT_HEADER + "".join(cues)


def podcast(chapters: list[Chapter]) -> str:
    listed = [
        {"startTime": start / 1000, "endTime": end / 1000, "title": title}
        for start, end, title in chapters
    ]
    return json.dumps({"version": "1.2.0", "chapters": listed}, ensure_ascii=False, indent=2) + "\n"


def youtube(chapters: list[Chapter]) -> str:
    """Lines for a video's description. Too few is an error, since YouTube would ignore them."""
    kept = list(_long_enough(chapters))
    if len(kept) < _YOUTUBE_FEWEST:
        raise InputError(
            f"YouTube needs {_YOUTUBE_FEWEST} chapters of {_YOUTUBE_SHORTEST} s or more, and there "
            f"{'is' if len(kept) == 1 else 'are'} {len(kept)}; try --stories 3 --min-seconds 11"
        )
    lines = []
    for seconds, title in kept:
        minutes, second = divmod(seconds, 60)
        opening = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
        # A description may not hold angle brackets, and a time in a title would be taken for a stamp.
        plain = re.sub(r"(?<=\d):(?=\d\d)", ".", title).replace("<", "‹").replace(">", "›")
        lines.append(f"{opening}:{second:02} {plain}\n")
    return "".join(lines)


def _long_enough(chapters: list[Chapter]) -> Iterator[tuple[int, str]]:
    """The start in seconds, and the title, of each chapter that is long enough for YouTube.

    One that is too short gives its time to the next, or if it is the last, to the one before.
    """
    start = 0
    for chapter, following in zip(chapters, [*chapters[1:], None]):
        end = (following.start if following else chapter.end) // 1000
        if end - start >= _YOUTUBE_SHORTEST:
            yield start, chapter.title
            start = end


def ffmetadata(chapters: list[Chapter]) -> str:
    def escaped(title: str) -> str:
        if title.endswith("\\"):  # ffmpeg would let it swallow the line end, even when escaped
            title += " "
        return re.sub(r"[=;#\\]", r"\\\g<0>", title)

    sections = (
        f"\n[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={escaped(title)}\n"
        for start, end, title in chapters
    )
    return ";FFMETADATA1\n" + "".join(sections)


def audacity(chapters: list[Chapter]) -> str:
    return "".join(
        f"{start / 1000:.6f}\t{end / 1000:.6f}\t{title}\n" for start, end, title in chapters
    )
