"""Detects that a file was misread: stamps, tags or links are left in its text, or times unread.

Ordinary prose can contain times, verse numbers and code too. But there they stand inside sentences,
so only those at the start or end of many lines count.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from storyseg.errors import InputError
from storyseg.native import core

_CLOCK = r"\d{1,3}:\d\d(?:[:.,;]\d+)*"
_TIME = (
    rf"{_CLOCK}|\d{{14}}|\d\d\.\d\d\.\d\d\b|\d+(?:\.\d+)?s\b|\d+[hm] ?\d+[ms]"
    r"|(?<=[\[(<{])\d+\.\d+|\d+\.\d+(?=[\s,|>-]+\d+\.\d+\b)"
)
_AS_IN_PROSE = r"0?[1-9]\d*:\d\d|\d\d(?:\d\d)?s"  # a time of day, a verse or a decade
# A stamp may stand behind marks, or behind a name or a date that ends in a mark.
_TIME_AT_EDGE = (
    rf"^(?:[\W\d_]{{0,30}}?|.{{0,60}}?[\[(|>=\t])(?<![\d:.])({_TIME})"
    rf"|(?<![\d:.,])(?<! at )({_CLOCK})[\s\])*_|#>]*$"
)
# After a word or a colon, a link is part of the sentence.
_MARKUP = r"</\w+>|<\w+ \w+=|(?<![a-z:] )https?://|\{\"\w+\":"
_MARKUP_AT_EDGE = rf"^\S{{0,30}}?({_MARKUP})|({_MARKUP})\S*\s*$"
_FEWEST_LINES, _MANY_LINES = 3, 10
_TIME_KEY = r"(?i)time|start|begin|offset|stamp|clock|^t[sc\d]?$|^at$|sec|ms$|^pos"


class Misread(InputError):
    """The file could be read, but what came out is plainly not its transcript."""


def sign_of_misreading(cues: core.Cues, prose: str, document: Any) -> str | None:
    """A description of what looks wrong in the cues, or None if nothing does.

    `prose` is the plain text and `document` the JSON value that they were read from, if any.
    """
    text, is_timed = cues.text, cues.has_times()
    if not is_timed and (key := next(time_keys(document), None)):
        return f"its items have the key {key!r}, but no time could be read"

    # For nearly every file these quick counts are enough, and no single line is looked at.
    may_have_stamps = (prose and not is_timed) or len(re.findall(r":\d\d", text)) >= _FEWEST_LINES
    markup_signs = sum(text.count(each) for each in ("</", '="', "://", '{"') if each[0] in text)
    if not may_have_stamps and markup_signs < _FEWEST_LINES:
        return None
    if is_timed and not prose and text.count(":") + markup_signs < len(cues) / 10:
        return None

    lines = prose.split("\n") if prose else [cues.row(at)[0] for at in range(len(cues))]
    filled, place = sum(map(bool, map(str.strip, lines))), "line" if prose else "cue"
    if may_have_stamps:
        stamps = _left_at_edges(lines, core.lines_with_times(lines), _TIME_AT_EDGE, _TIME, text)
        least_share = 0.03 if len(stamps) >= _MANY_LINES and not is_timed else 0.15
        are_many = len(stamps) >= max(_FEWEST_LINES, least_share * filled)
        if are_many and _are_stamps(list(stamps.values())):
            return _described(stamps, lines, "a time", place)
    if markup_signs >= 0.4 * filled:
        markup = _left_at_edges(lines, range(len(lines)), _MARKUP_AT_EDGE, _MARKUP, text)
        if len(markup) >= max(_FEWEST_LINES, 0.4 * filled):
            return _described(markup, lines, "a tag or a link", place)
    return None


def _left_at_edges(
    lines: list[str], among: Iterable[int], at_edge: str, anywhere: str, text: str
) -> dict[int, str]:
    """By line index, each match of `at_edge` that is still in the transcript's `text`."""
    found = {}
    for at in among:
        line = lines[at] if len(lines[at]) < 400 else f"{lines[at][:100]} {lines[at][-300:]}"
        if match := re.search(at_edge, line):
            found[at] = match[1] or match[2]
    left = set(re.findall(anywhere, text)) if len(found) >= _FEWEST_LINES else set()
    return {at: piece for at, piece in found.items() if piece in left}


def _are_stamps(times: list[str]) -> bool:
    """True if the times mostly rise, and are not written as prose writes a time or a verse."""
    numbers = [[float(part) for part in re.findall(r"\d+", time)] for time in times]
    rises = sum((len(a), a) <= (len(b), b) for a, b in pairwise(numbers))
    unlike_prose = [time for time in times if not re.fullmatch(_AS_IN_PROSE, time)]
    starts_at_zero = re.match(r"0+:", times[0])
    return rises >= 0.7 * (len(times) - 1) and bool(
        starts_at_zero or 2 * len(unlike_prose) > len(times)
    )


def _described(pieces: dict[int, str], lines: list[str], what: str, place: str) -> str:
    first = min(pieces)
    example = lines[first].strip()
    example = example if len(example) < 70 else f"{example[:40]}…{example[-25:]}"
    return f'{len(pieces)} {place}s still begin or end with {what}, as does {place} {first + 1}, "{example}"'


def time_keys(value: Any, depth: int = 5) -> Iterator[str]:
    """The keys in a JSON value that seem to hold a time for each item of a list."""
    if isinstance(value, list) and depth:
        value, is_list = core.sample_values(value), len(value) > 1
        for key, sample in value.items():
            shown = str(sample)[:200]
            is_named_so = re.search(_TIME_KEY, str(key)) and re.search(r"\d", shown)
            if is_list and (is_named_so or re.fullmatch(r"0+:\d\d[\d:.,]*", shown)):
                yield key
    if isinstance(value, dict) and depth:
        for each in value.values():
            yield from time_keys(each, depth - 1)
