"""NIST's CTM (a word a line) and STM (a segment a line). A file's channels are one recording."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.recording import Fault, Recording, Recordings
from storyseg.transcript import Cue

_TIME = r"(?:\d+\.\d*|\.\d+|\d+|\*)"
_CTM_LINE = re.compile(
    rf"\S+\s+\S+\s+{_TIME}\s+{_TIME}\s+\S+(?:\s+(?:[-+.\deE]+|NA)(?:\s+\S+){{0,2}})?"
)
_STM_LINE = re.compile(rf"\S+\s+\S+\s+\S+\s+{_TIME}\s+{_TIME}(?:\s.*)?")
_STEPS = {"{": "<ALT_BEGIN>", "/": "<ALT>", "}": "<ALT_END>"}
_NOT_SPEECH = re.compile(
    r"^<[^<>]*>|(?<!\S)(?:@|ignore_time_segment_in_scoring)(?!\S)", re.IGNORECASE
)
_WORD_TAGS = re.compile(r"(?<!\\);[\w;]+")  # "word;tag"; a semicolon of the word's own is escaped
_FEWEST_FIELDS = 5

Row = tuple[int, list[str]]  # its line, and its fields


def is_ctm(text: str) -> bool:
    return _lines_match(text, _CTM_LINE.fullmatch) and not _lines_match(text, _STM_LINE.fullmatch)


def is_stm(text: str) -> bool:
    return _lines_match(text, _STM_LINE.fullmatch)


def parse_ctm(text: str) -> Recordings:
    """file channel begin duration word [confidence]"""
    return _by_recording(text, _words)


def parse_stm(text: str) -> Recordings:
    """file channel speaker begin end [<labels>] text. Of { a / b }, the first is kept."""
    return _by_recording(text, _segments)


def _words(rows: list[Row]) -> Recording:
    channels: dict[str, list[Cue]] = {}
    untimed = []
    are_passed: dict[str, list[bool]] = {}
    for line, (_, channel, begin, length, word, *_) in rows:
        if word[0] == "<" and word.upper() in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            _follow(word.upper(), are_passed.setdefault(channel, []))
            continue
        if word == "@" or any(are_passed.get(channel, ())):
            continue
        start, duration = _seconds(begin), _seconds(length)
        end = None if start is None or duration is None else round(start + duration, 6)
        if end is None and "*" not in (begin, length):
            untimed.append(line)
        channels.setdefault(channel, []).append(Cue(_untagged(word), start, end, channel))
    voices = [Recording() for _ in channels]
    for voice, cues in zip(voices, channels.values()):
        voice.extend(cues)
    recording = core.merged_channels(voices)
    for line in untimed:
        recording.report(Fault.untimed, f"line {line}")
    return recording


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


def _follow(step: str, are_passed: list[bool]) -> None:
    """For each open alternation, whether its first alternative is over."""
    if step == "<ALT_BEGIN>":
        are_passed.append(False)
    else:
        are_passed[-1:] = [True] * (step == "<ALT>" and bool(are_passed))


def _first_alternatives(text: str) -> str:
    if "/" not in text or text.count("{") != text.count("}") or "{" not in text:
        return text
    kept, are_passed = [], list[bool]()
    for piece in re.split("([{/}])", text):
        if piece in _STEPS and (are_passed or piece == "{"):
            _follow(_STEPS[piece], are_passed)
        elif not any(are_passed):
            kept.append(piece)
    return "".join(kept).strip()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith(";;"):
            yield number, line


def _lines_match(text: str, matches: Callable[[str], object]) -> bool:
    """Prose can have two numbers in a row, but not on nearly every line: with decimals, or after the
    same name and rising."""
    lines = [line for _, line in islice(_lines(text[:16_384]), 20)]
    rows = [line.split() for line in lines if matches(line)]
    if len(rows) <= 0.7 * len(lines):
        return False
    if any(
        "." in field for row in rows for field in row[2:5] if field.replace(".", "", 1).isdigit()
    ):
        return True
    times = [_seconds(row[3] if row[4].isdigit() else row[2]) or 0 for row in rows]
    is_named = len({row[0] for row in rows}) < len(rows) == len(lines)
    return (
        is_named
        and sum(a < b for a, b in pairwise(times)) >= 0.7 * (len(rows) - 1)
        and not all(row[1].isalpha() and row[1].islower() and len(row[1]) > 1 for row in rows)
    )


def _by_recording(text: str, read: Callable[[list[Row]], Recording]) -> Recordings:
    groups: dict[str, list[Row]] = {}
    short = []
    for number, line in _lines(text):
        if len(fields := line.split()) < _FEWEST_FIELDS:
            short.append(number)
        else:
            groups.setdefault(fields[0], []).append((number, fields))
    if not groups:
        raise InputError(f"no line of it has the {_FEWEST_FIELDS} fields that the format needs")
    recordings = {name: read(rows) for name, rows in groups.items()}
    for number in short:
        next(iter(recordings.values())).report(Fault.unreadable, f"line {number}")
    return recordings


def _seconds(field: str) -> float | None:
    return core.parse_clock(f"0{field}")


def _untagged(text: str) -> str:
    return _WORD_TAGS.sub("", text).replace("\\;", ";") if ";" in text else text
