"""The lines of plain text that open with a time stamp, unless those are times of day or verses."""

from __future__ import annotations

import re
from itertools import pairwise

from numpy import median

from storyseg.native import core
from storyseg.transcript import Cue

_TIME = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d|\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_SPAN = r"(?P<start>{0})(?: ?(?:--?>|[-–]) ?(?P<end>{0}))?"
_TIME_OR_SECONDS = rf"{_TIME}|\d{{1,6}}\.\d{{1,3}}s"
_NAME = r"(?P<name>[^\W\d_][\w.,'’ -]{0,38}?(?: ?[(\[][^\W\d][^()\[\]]{0,30}[)\]])?)"
_IN_WORDS = r"(?=\d+ [hms])(?:\d+ hours?,? ?)?(?:\d+ minutes?,? ?)?(?:\d+ seconds?)?(?<=[rse d])"
_PATTERNS = (  # each with the fewest lines that must have it
    (rf"(?:{_NAME}:? ?)??[\[(]{_SPAN.format(_TIME_OR_SECONDS)}[\])](?::| -)?", 1),
    (
        rf"(?i)(?:\[?{_NAME}\]?(?::\s*|\s+(?=[\d:]+$)))?{_SPAN.format(_TIME)}(?::| -)?(?!\S)(?! ?[ap]\.?m\b)",
        2,
    ),
    (rf"(?:{_NAME} )?(?P<start>{_IN_WORDS})(?P<end>(?!))?(?: ?[\d:]+:\d\d)?$", 2),
)
_PART_OF_A_STAMP = r"\d(?:[:;]\d\d|s[\])]| (?:hour|minute|second))"
_LONE_NAME = r"(?!.*[.!?…]$)[^\W\d_a-z][\w.,'’-]*(?: [^\Wa-z][\w.'’-]*){0,3}(?: \(\w+\))?"
_AS_IN_PROSE = r"0?[1-9]\d*:\d\d|\d+ (?:hour|minute)s?"
_LONGEST_OPENING = 100  # characters, of a name and a stamp
_UNITS = {"h": 3600, "m": 60, "s": 1}
_FASTEST, _SLOWEST = 0.15, 3.0  # seconds a word


def stamped_lines(lines: list[str]) -> dict[int, Cue]:
    """By their numbers. A line that only names such a line's speaker is blanked."""
    could_be = re.compile(_PART_OF_A_STAMP).search
    candidates = [at for at, line in enumerate(lines) if could_be(line, 0, _LONGEST_OPENING)]
    for pattern, fewest in _PATTERNS if candidates else ():
        stamp = re.compile(pattern).match
        found = {
            at: each
            for at in candidates
            if (each := stamp(lines[at])) and _may_be_name(each["name"])
        }
        cues = {at: _cue_of(each) for at, each in found.items()}
        if (
            len(cues) >= fewest
            and _run_through(cues, lines)
            and (_are_plainly_stamps(list(found.values())) or _fit_the_speech(cues, lines))
        ):
            return _with_lone_names(cues, lines)
    return {}


def stamp_on(line: str, is_expected: bool) -> Cue | None:
    """For a line by itself. Unless a stamp `is_expected`, only one that prose would not write counts."""
    for pattern, _ in _PATTERNS if re.search(_PART_OF_A_STAMP, line[:_LONGEST_OPENING]) else ():
        found = re.match(pattern, line)
        if found and _may_be_name(found["name"]) and (is_expected or _are_plainly_stamps([found])):
            return _cue_of(found)
    return None


def _cue_of(found: re.Match[str]) -> Cue:
    text = found.string[found.end() :]
    return Cue(text, _seconds(found["start"]), _seconds(found["end"]), found["name"])


def _may_be_name(name: str | None) -> bool:
    """In "We meet at 10:30", what comes before the time is none."""
    words = name.split() if name else []
    return not (
        len(words) > 1 and words[-1].islower() and words[-1].isalpha() and words[-1] != "speaker"
    )


def _seconds(stamp: str | None) -> float | None:
    if stamp and " " in stamp:
        return sum(int(count) * _UNITS[unit] for count, unit in re.findall(r"(\d+) (\w)", stamp))
    return core.parse_clock(stamp.removesuffix("s")) if stamp else None


def _run_through(cues: dict[int, Cue], lines: list[str]) -> bool:
    times = [cue.start or 0 for cue in cues.values()]
    ascend = sum(a <= b for a, b in pairwise(times)) >= 0.9 * (len(times) - 1)
    return ascend and (len(times) >= 5 or sum(map(bool, lines[: min(cues)])) < 2)


def _are_plainly_stamps(found: list[re.Match[str]]) -> bool:
    """Prose writes neither seconds, square brackets nor an hour or chapter 0."""
    return any(not re.fullmatch(_AS_IN_PROSE, each["start"]) or "[" in each[0] for each in found)


def _fit_the_speech(cues: dict[int, Cue], lines: list[str]) -> bool:
    """Read as minutes and seconds, verses go by too fast, and times of day seldom keep the pace."""
    steps = [(b.start or 0) - (a.start or 0) for a, b in pairwise(cues.values())]
    words = [
        core.count_words(" ".join([cues[at].text, *lines[at + 1 : end]]))
        for at, end in pairwise(cues)
    ]
    paces = [step / max(count, 1) for step, count in zip(steps, words)]
    if not steps or median(steps) <= 1 or not _FASTEST <= median(paces) <= _SLOWEST:
        return False
    are_round = all(
        (cue.start or 0) % 5 == 0 and (cue.start or 0) >= 6 * 60 for cue in cues.values()
    )
    go_on_a_sentence = any(cue.text.lstrip()[:1].islower() for cue in cues.values())
    return not are_round and (len(cues) >= 5 or not go_on_a_sentence)


def _with_lone_names(cues: dict[int, Cue], lines: list[str]) -> dict[int, Cue]:
    """Teams puts the speaker on the line above a lone stamp, and Premiere on the line below."""
    if any(cue.text.strip() or cue.speaker for cue in cues.values()):
        return cues
    for side in (-1, 1):
        text_line = max(side, 0) + 1
        named = [
            at
            for at in cues
            if at + side >= 0
            and at + text_line < len(lines)
            and at + text_line not in cues
            and lines[at + text_line]
            and re.fullmatch(_LONE_NAME, lines[at + side])
        ]
        if len(named) >= 0.8 * len(cues):
            for at in named:
                cues[at], lines[at + side] = cues[at]._replace(speaker=lines[at + side]), ""
            break
    return cues
