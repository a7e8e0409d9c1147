"""Finds the time stamps in plain text, and tells them from times of day and verse numbers.

Throughout, `found` and `cues` map the index of a line to its stamp's match and to its cue.
"""

from __future__ import annotations

import datetime
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import islice, pairwise
from statistics import median
from typing import NamedTuple

from storyseg.native import core
from storyseg.reading.formats.plain.speakers import is_loose_name, is_plain_name, with_speakers
from storyseg.results.dates import date_in
from storyseg.transcript import Cue

Match = re.Match[str]

_CLOCK = (  # in YouTube's "1:00:041 hour", the last digit is not the clock's
    r"\d\d[:;]\d\d[:;]\d\d[:;]\d{2,3}"
    r"|\d{1,3}:\d\d(?::\d\d(?:\d(?! (?:hour|hora|heure|Stunde)))?)?(?:[.,]\d{1,6})?"
)
_MONTH = r"[A-Z][a-z]{2,8}\.?"
_DATE = rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|(?:{_MONTH},? )?(?:\d\d?[ -]{_MONTH}|{_MONTH} \d\d?),?[ -]\d{{4}}"
_DAY = r"(?P<weekday>[A-Z][a-z]{2} )?(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) +\d\d?"
_DATED = rf"(?:(?P<date>{_DATE}|{_DAY})(?:T|_|,? +(?:- )?))?"
_AFTER_CLOCK = r"(?P<half> ?[AaPp][Mm]\b)?(?(date)(?:Z| ?UTC| ?GMT| ?[+-]\d\d:?\d\d\b(?!:))?)"
_AFTER_CLOCK += r"(?(weekday)(?: \d{4}\b)?)"  # as C's ctime has the year
_SPAN = rf"{_DATED}(?P<start>{{0}}){_AFTER_CLOCK}(?: ?(?:--?>|[-–]) ?(?P<end>{{0}}))?"
_BARE = _SPAN.replace("{0}", _CLOCK)
_BRACKETED = r"[\[(] ?" + _SPAN.replace("{0}", rf"{_CLOCK}|\d{{1,6}}\.\d{{1,3}}s?") + r" ?[\])]"
_ASIDE = r"(?:\[[^\[\]\d]{1,30}\])?"  # such as [External]
_NAME = rf"(?P<name>\[[^\[\]]{{1,80}}{_ASIDE}\]|[^\s\[(\d][^\[\]]{{0,78}}?{_ASIDE})"
_IN_WORDS = r"(?=\d+ [hms])(?:\d+ hours?,? ?)?(?:\d+ minutes?,? ?)?(?:\d+ seconds?)?(?<=[rse d])"
_UNIT_WORD = (
    r"(?:hour|minute|second|hora|minuto|segundo|heure|seconde)s|Stunden|Minuten|Sekunden"
    r"|hour|minute|second(?:e(?![a-z]))?|hora|minuto|segundo|heure|Stunde|Minute|Sekunde"
)
# YouTube's panel has each stamp again in words, which copying glues to the stamp and the speech.
_SAID_AGAIN = rf"(?:(?:, | und | y | et )?(?:1 (?:hour|minute|second(?!e ))|\d+ (?:{_UNIT_WORD})))"
# The ways to write a stamp, each with the fewest lines that must have it.
_STYLES = (
    (rf"(?:{_NAME}:?\s*)??{_BRACKETED}(?::| [-–|])?", 1),  # Ann: [12:34] speech
    (  # Ann: 12:34 speech
        rf"(?:{_NAME}(?::\s+|(?<!\d):|\s+(?:[-–|•·]\s+)?))??{_BARE}(?::| [-–|])?(?!\S)(?! ?[ap]\.m\b)",
        2,
    ),
    (rf"(?P<start>\d+:\d\d(?::\d\d)?) ?(?P<again>{_SAID_AGAIN}{{1,3}})", 2),  # 0:055 seconds
    (rf"(?:{_NAME} )?(?P<start>{_IN_WORDS})(?: ?[\d:]+:\d\d)?$", 2),  # Ann 2 minutes 5 seconds
    (rf"(?P<text>.*?\S)[\s|–—-]+{_BRACKETED}\.?$", 2),  # speech (12:34)
    (rf"(?P<text>.*?[.!?…|–—-])\s+{_BARE}$", 3),  # speech. 12:34
)
_PART_OF_A_STAMP = r"\d(?:[:;]\d\d|\.\d+s?[\])]| (?:hour|minute|second))"
_AS_IN_PROSE = r"0?[1-9]\d*:\d\d|\d+ (?:hour|minute)s?|\d+\.\d+"
_LONGEST_OPENING = 130  # characters, of a name and a stamp
_UNITS = {"h": 3600, "m": 60, "s": 1}
_FASTEST, _SLOWEST = 0.15, 3.0  # seconds a word
_HALF_DAY, _LONGEST_STEP = 12 * 3600, 3 * 3600
_MOST_HEADER_STAMPS = 3


class Stamps(NamedTuple):
    cues: dict[int, Cue]  # by the index of their line
    date: str | None  # the date in the first stamp that has one


def stamps_in(lines: list[str]) -> Stamps:
    """Find the stamps in the style that most lines have.

    This changes `lines`: one that only names a speaker is blanked.
    """
    could_be = re.compile(_PART_OF_A_STAMP).search
    candidates = [
        at
        for at in core.lines_with_times(lines)
        if could_be(lines[at], 0, _LONGEST_OPENING) or could_be(lines[at][-20:])
    ]
    best: dict[int, Match] = {}
    cues: dict[int, Cue] = {}
    for style, fewest in _STYLES:
        if len(best) >= 0.9 * len(candidates):
            break
        match = _matcher(style)
        found = _with_names_checked({at: m for at in candidates if (m := match(lines[at]))})
        if len(found) >= fewest and len(found) > len(best):
            own = dict(zip(found, map(_cue_of, found.values())))
            _drop_header(found, own, lines)
            if _are_stamps(found, own, lines):
                best, cues = found, own
    date = _put_on_their_days(cues, best)
    if best and "text" in next(iter(best.values())).re.groupindex:
        return Stamps(_at_paragraph_starts(cues, lines), date)
    _blank_stamps_in_words(cues, lines)
    return Stamps(with_speakers(cues, lines), date)


def stamp_on(line: str, is_expected: bool) -> Cue | None:
    """The cue of one line of a live feed, or None if the line has no stamp.

    Unless a stamp `is_expected`, only one that prose would not write counts.
    """
    if not re.search(_PART_OF_A_STAMP, line):
        return None
    for style, _ in _STYLES:
        if not (found := _matcher(style)(line)):
            continue
        follows_speech, name = "text" in found.re.groupindex, found.groupdict().get("name")
        if not (_is_surely_a_stamp(found) or (is_expected and not follows_speech)):
            continue
        has_loose_name = is_expected and name and _is_set_off(found) and is_loose_name(name)
        if has_loose_name or _has_plain_name(found):
            return _cue_of(found)
    return None


@cache  # the styles are slow to compile, so each waits until it is needed
def _matcher(style: str) -> Callable[[str], Match | None]:
    return re.compile(style).match


def _is_set_off(found: Match) -> bool:
    """Whether a stamp is apart from the speech: by the line's end, a colon, or its name's brackets."""
    name_end = found.end("name")
    return (
        found.end() == len(found.string)
        or ":" in found[0][-1] + found.string[name_end]
        or "[" in found["name"]
    )


def _has_plain_name(found: Match) -> bool:
    """True if a stamp has no name before it, or a clear one. "We meet at 10:30" has neither."""
    if not found.groupdict().get("name"):
        return True
    return is_plain_name(found["name"]) and (
        found[0].rstrip(": -")[-1] in "])" or _is_set_off(found)
    )


def _with_names_checked(found: dict[int, Match]) -> dict[int, Match]:
    """Drop each stamp that follows a doubtful name, unless the name recurs or is set off."""
    doubtful = {
        at: each["name"]
        for at, each in found.items()
        if "name" in each.re.groupindex and each["name"] and not _has_plain_name(each)
    }
    if not doubtful:
        return found
    uses, any_is_sure = Counter(doubtful.values()), any(map(_is_surely_a_stamp, found.values()))
    others = len(found) - sum(count == 1 for count in uses.values())

    def is_a_name(at: int) -> bool:
        name = doubtful[at]
        is_like_others = _is_set_off(found[at]) and (others > 1 or name[0] == "[")
        return any_is_sure and is_loose_name(name) and (uses[name] > 1 or is_like_others)

    return {at: each for at, each in found.items() if at not in doubtful or is_a_name(at)}


def _cue_of(found: Match) -> Cue:
    part = found.groupdict().get
    name, text, end = part("name"), part("text"), part("end")
    day = (part("half"), part("date"))
    return Cue(
        text.rstrip(" |–—-") if text else found.string[found.end() :],
        _seconds(found["start"], *day),
        _seconds(end, *day) if end else None,
        name and (name[1:-1] if name[0] == "[" else name.rstrip(" :-–|")),
    )


def _seconds(stamp: str, half: str | None, date: str | None) -> float | None:
    """A stamp in seconds. With `half` (AM or PM) or a `date`, 6:30 is hours and minutes."""
    if " " in stamp:
        return sum(int(count) * _UNITS[unit] for count, unit in re.findall(r"(\d+) (\w)", stamp))
    seconds = core.parse_clock(stamp.removesuffix("s"))
    if seconds is not None and (half or date):  # a time of day
        seconds *= 60 if stamp.count(":") == 1 else 1
        if half:
            seconds = seconds % _HALF_DAY + (_HALF_DAY if "p" in half.lower() else 0)
    return seconds


def _is_surely_a_stamp(found: Match) -> bool:
    """True if prose would not write a time so: with seconds, in square brackets, or from 0."""
    parts = found.groupdict()
    is_bracketed = found.string[found.start("start") - 1 :][:1] == "[" or found[0][:1] == "["
    if parts.get("again") or not re.fullmatch(_AS_IN_PROSE, parts["start"]):
        return True
    is_clock = ":" in parts["start"] and not parts.get("half")
    return is_bracketed and bool(is_clock or parts.get("date") or parts.get("end"))


def _drop_header(found: dict[int, Match], cues: dict[int, Cue], lines: list[str]) -> None:
    """Remove the first stamps if they are only a heading with the recording's date or length."""

    def shape(at: int) -> list[bool]:
        return [bool(found[at].groupdict().get(part)) for part in ("date", "half")]

    for at, following in list(pairwise(islice(cues, _MOST_HEADER_STAMPS + 1))):
        step = ((cues[following].start or 0) - (cues[at].start or 0)) % (2 * _HALF_DAY)
        is_silent = not (cues[at].text.strip() or any(lines[at + 1 : following]))
        is_named_once = (
            cues[at].speaker and sum(cue.speaker == cues[at].speaker for cue in cues.values()) == 1
        )
        is_unlike = shape(at) != shape(next(reversed(cues)))
        if not (step > _LONGEST_STEP and (is_unlike or is_silent or is_named_once)):
            return
        del found[at], cues[at]


def _are_stamps(found: dict[int, Match], cues: dict[int, Cue], lines: list[str]) -> bool:
    """True if the times mostly rise, and either are surely stamps or fit the pace of speech."""
    any_is_sure = any(map(_is_surely_a_stamp, found.values()))
    falls = sum((a.start or 0) > (b.start or 0) for a, b in pairwise(cues.values()))
    restarts_allowed = 1 if any_is_sure and len(cues) > 3 else 0
    if falls > max(0.1 * (len(cues) - 1), restarts_allowed):
        return False
    is_early = sum(map(bool, lines[: min(cues)])) < 2
    if len(cues) < (3 if any_is_sure else 5) and not is_early:
        return False
    are_of_the_day = (
        each.groupdict().get(part) for each in found.values() for part in ("half", "date")
    )
    return any_is_sure or (not any(are_of_the_day) and _fit_the_speech(cues, lines))


def _fit_the_speech(cues: dict[int, Cue], lines: list[str]) -> bool:
    """True if the stamps, read as minutes and seconds, advance at the pace of speech.

    Verse numbers advance too slowly for their words, and times of day seldom keep a likely pace.
    """
    steps = [(b.start or 0) - (a.start or 0) for a, b in pairwise(cues.values())]
    words = [
        core.count_words(" ".join([cues[at].text, *lines[at + 1 : end]]))
        for at, end in pairwise(cues)
    ]
    paces = [step / max(count, 1) for step, count in zip(steps, words)]
    if not steps or median(steps) <= 1 or not _FASTEST <= median(paces) <= _SLOWEST:
        return False
    are_round = all((cue.start or 0) % 5 == 0 and (cue.start or 0) >= 360 for cue in cues.values())
    go_on_a_sentence = any(cue.text.lstrip()[:1].islower() for cue in cues.values())
    return not are_round and (len(cues) >= 5 or not go_on_a_sentence)


def _put_on_their_days(cues: dict[int, Cue], found: dict[int, Match]) -> str | None:
    """Make dated stamps count from midnight of the earliest day. Returns the first stamp's date."""
    if not found or "date" not in next(iter(found.values())).re.groupindex:
        return None
    written = {at: day for at, each in found.items() if (day := each["date"])}
    dates = {day: date_in(day) for day in dict.fromkeys(written.values())}
    if len(dates) > 1 and all(dates.values()):  # else the core finds midnight from the times
        days = {
            day: datetime.date.fromisoformat(str(iso)).toordinal() for day, iso in dates.items()
        }
        for at, day in written.items():
            shift, cue = 2 * _HALF_DAY * (days[day] - min(days.values())), cues[at]
            cues[at] = cue._replace(start=(cue.start or 0) + shift, end=cue.end and cue.end + shift)
    return next(iter(dates.values()), None)


def _at_paragraph_starts(cues: dict[int, Cue], lines: list[str]) -> dict[int, Cue]:
    """Move each stamp that follows its speech to the first line of that wrapped paragraph."""
    moved = {}
    for at, cue in cues.items():
        lines[at], first = cue.text, at
        while first and lines[first - 1] and first - 1 not in cues:
            first -= 1
        moved[first] = cue._replace(text=lines[first])
    return moved


def _blank_stamps_in_words(cues: dict[int, Cue], lines: list[str]) -> None:
    """Blank each line below a stamp that only says it again in words, as YouTube's panel does."""
    for at, cue in cues.items():
        below = "" if cue.text or at + 1 == len(lines) else lines[at + 1]
        if below[:1].isdigit() and re.fullmatch(f"{_SAID_AGAIN}+", below):
            lines[at + 1] = ""
