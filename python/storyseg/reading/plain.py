"""Plain text. How its times are written is found here; cpp/reading/plain.cpp joins its lines."""

from __future__ import annotations

import re
from itertools import pairwise

from storyseg.native import core
from storyseg.reading.limits import check_words
from storyseg.reading.recording import Recording
from storyseg.transcript import Cue

_TIME = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_SPAN = r"(?P<start>{0})(?: ?(?:--?>|[-–]) ?(?P<end>{0}))?"
_TIME_OR_SECONDS = rf"{_TIME}|\d{{1,6}}\.\d{{1,3}}s"
_NAME = r"(?P<name>[^\W\d_][\w.'’ -]{0,38}?)"
_BRACKETED = rf"(?:{_NAME}:? ?)??[\[(]{_SPAN.format(_TIME_OR_SECONDS)}[\])](?::| -)?"
_BARE = rf"(?i)(?:\[?{_NAME}\]?\s+(?=[\d:]+$))?{_SPAN.format(_TIME)}(?::| -)?(?!\S)(?! ?[ap]\.?m\b)"
_BOLD_OPENING = r"(?m)^\*\*([^*\n]{1,60})\*\*"


def parse_plain(text: str) -> Recording:
    check_words(text)
    text = re.sub(_BOLD_OPENING, r"\1", text) if "**" in text else text
    lines = list(map(str.strip, text.splitlines()))
    return core.read_lines(lines, _stamped_lines(lines))


def _stamped_lines(lines: list[str]) -> dict[int, Cue]:
    """By their numbers, if this text marks times. A line may also begin with the time of day."""
    candidates = [at for at, line in enumerate(lines) if ":" in line or "[" in line or "(" in line]
    for pattern, fewest in ((_BRACKETED, 1), (_BARE, 2)) if candidates else ():
        stamp = re.compile(pattern)
        found = {at: cue for at in candidates if (cue := _stamped(lines[at], stamp))}
        if len(found) < fewest:
            continue
        times = [cue.start or 0 for cue in found.values()]
        ascending = sum(a <= b for a, b in pairwise(times)) >= 0.9 * (len(times) - 1)
        if ascending and (len(times) >= 5 or sum(map(bool, lines[: min(found)])) < 2):
            return found
    return {}


def _stamped(line: str, stamp: re.Pattern[str]) -> Cue | None:
    if not (found := stamp.match(line)):
        return None
    name, start, end = found.group("name", "start", "end")
    words = name.split() if name else []
    if len(words) > 1 and words[-1].islower() and words[-1] != "speaker":
        return None  # in "We meet at 10:30", what comes before the time is no name
    return Cue(line[found.end() :], _seconds(start), _seconds(end), name)


def _seconds(stamp: str | None) -> float | None:
    return core.parse_clock(stamp.removesuffix("s")) if stamp else None
