"""NIST's CTM (a word on each line) and STM (a segment on each line).

The channels of a recording are merged. Of alternative wordings, as in { a / b }, the first is kept.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import groupby, islice, pairwise
from operator import itemgetter

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.formats.columns import Cells
from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Cue, Transcript

_TIME = r"(?:\d+\.\d*|\.\d+|\d+|\*)"
_CTM_LINE = re.compile(
    rf"\S+\s+\S+\s+{_TIME}\s+{_TIME}\s+\S+(?:\s+(?:[-+.\deE]+|NA)(?:\s+\S+){{0,2}})?"
)
_STM_LINE = re.compile(rf"\S+\s+\S+\s+\S+\s+{_TIME}\s+{_TIME}(?:\s.*)?")
_ALTERNATION_TAGS = {"{": "<ALT_BEGIN>", "/": "<ALT>", "}": "<ALT_END>"}
_NOT_WORDS = {"@", *_ALTERNATION_TAGS.values(), *map(str.lower, _ALTERNATION_TAGS.values())}
_NOT_SPEECH = re.compile(
    r"^<[^<>]*>|(?<!\S)(?:@|ignore_time_segment_in_scoring)(?!\S)", re.IGNORECASE
)
_WORD_TAGS = re.compile(r"(?<!\\);[\w;]+")  # "word;tag"; a semicolon of the word's own is escaped
_FEWEST_FIELDS = 5
# The paths in a Row to its line number, channel, begin, duration and word.
_CTM_FIELDS = ((0,), (1, 1), (1, 2), (1, 3), (1, 4))

Row = tuple[int, list[str]]  # a line's number and its fields


def is_ctm(text: str) -> bool:
    return _lines_match(text, _CTM_LINE.fullmatch)


def is_stm(text: str) -> bool:
    return _lines_match(text, _STM_LINE.fullmatch)


def parse_ctm(source: Source) -> list[Transcript]:
    """Read lines of the form: file channel begin duration word [confidence]."""
    return _transcripts(source, _words)


def parse_stm(source: Source) -> list[Transcript]:
    """Read lines of the form: file channel speaker begin end [<labels>] text."""
    return _transcripts(source, _segments)


def _transcripts(source: Source, read: Callable[[list[Row]], Recording]) -> list[Transcript]:
    if source.is_string and not re.search(r"\d\.\d", source.text):
        raise InputError("in a string, whole numbers are too little to show NIST's formats")
    rows = list(filter(itemgetter(1), enumerate(map(str.split, source.text.split("\n")), 1)))
    if ";;" in source.text:  # which opens a comment line
        rows = [row for row in rows if not row[1][0].startswith(";;")]
    whole = [row for row in rows if len(row[1]) >= _FEWEST_FIELDS]
    if not whole:
        raise InputError(f"no line of it has the {_FEWEST_FIELDS} fields that the format needs")
    recordings = {name: read(own) for name, own in _grouped(whole, 0).items()}
    if len(whole) < len(rows):
        for number, fields in rows:
            if len(fields) < _FEWEST_FIELDS:
                next(iter(recordings.values())).report(Fault.unreadable, f"line {number}")
    return source.transcripts(recordings)


def _words(rows: list[Row]) -> Recording:
    channels = []
    for own in _grouped(rows, 1).values():
        lines, names, starts, durations, words = core.columns_of(own, _CTM_FIELDS)
        if not _NOT_WORDS.isdisjoint(words):
            kept = list(_first_alternative_rows(own))
            lines, names, starts, durations, words = core.columns_of(kept, _CTM_FIELDS)
        if "*" in starts or "*" in durations:
            starts, durations = (
                [each.strip("*") for each in times] for times in (starts, durations)
            )
        words = _untagged("\n".join(words)).split("\n") if words else []
        channels.append(Cells(words, starts, None, durations, names, lines).read(per_second=1))
    return core.merged_channels(channels)


def _first_alternative_rows(rows: list[Row]) -> Iterator[Row]:
    past_first: list[bool] = []
    for row in rows:
        if (word := row[1][4].upper()) in _ALTERNATION_TAGS.values():
            _track_alternation(word, past_first)
        elif word != "@" and not any(past_first):
            yield row


def _segments(rows: list[Row]) -> Recording:
    recording, cues = Recording(), []
    for line, (_, _, speaker, begin, end, *words) in rows:
        spoken = _NOT_SPEECH.sub("", _first_alternatives(" ".join(words)))
        cues.append(Cue(_untagged(spoken), _seconds(begin), _seconds(end), speaker))
        if None in cues[-1][1:3]:
            recording.report(Fault.untimed, f"line {line}")
    recording.extend(cues)
    recording.put_in_time_order(one_voice=False)
    return recording


def _track_alternation(tag: str, past_first: list[bool]) -> None:
    """Update `past_first`: for each open alternation, whether its first wording has ended."""
    if tag == "<ALT_BEGIN>":
        past_first.append(False)
    elif past_first and tag == "<ALT>":
        past_first[-1] = True
    elif past_first:
        past_first.pop()


def _first_alternatives(text: str) -> str:
    if "/" not in text or text.count("{") != text.count("}") or "{" not in text:
        return text
    kept, past_first = [], list[bool]()
    for piece in re.split("([{/}])", text):
        if piece in _ALTERNATION_TAGS and (past_first or piece == "{"):
            _track_alternation(_ALTERNATION_TAGS[piece], past_first)
        elif not any(past_first):
            kept.append(piece)
    return "".join(kept).strip()


def _lines_match(text: str, matches: Callable[[str], object]) -> bool:
    """True if most of the first lines fit the format, and are not prose with two numbers in a row.

    The numbers must have decimals, or else rise from line to line after a name that recurs.
    """
    head = map(str.strip, text[:16_384].split("\n", 200))
    lines = list(islice((line for line in head if line and not line.startswith(";;")), 20))
    rows = [line.split() for line in lines if matches(line)]
    if len(rows) <= 0.7 * len(lines):
        return False
    fields = (field for row in rows for field in row[2:5])
    if any("." in field and field.replace(".", "", 1).isdigit() for field in fields):
        return True
    times = [_seconds(row[3] if row[4].isdigit() else row[2]) or 0 for row in rows]
    is_named = len({row[0] for row in rows}) < len(rows) == len(lines)
    are_rising = sum(a < b for a, b in pairwise(times)) >= 0.7 * (len(rows) - 1)
    channels_are_words = all(r[1].isalpha() and r[1].islower() and len(r[1]) > 1 for r in rows)
    return is_named and are_rising and not channels_are_words


def _grouped(rows: list[Row], field: int) -> dict[str, list[Row]]:
    """Group the rows by the value of one field. Whole runs are moved at once, for speed."""
    groups: dict[str, list[Row]] = {}
    first = 0
    for name, run in groupby(core.columns_of(rows, [(1, field)])[0]):
        end = first + len(list(run))
        groups.setdefault(name, []).extend(rows[first:end])
        first = end
    return groups


def _seconds(field: str) -> float | None:
    return core.parse_clock(f"0{field}")  # the zero is for times written as .5


def _untagged(text: str) -> str:
    return _WORD_TAGS.sub("", text).replace("\\;", ";") if ";" in text else text
