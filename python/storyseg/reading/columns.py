"""Which column of a table is which."""

from __future__ import annotations

import re
from typing import NamedTuple

from storyseg.errors import InputError
from storyseg.reading.time_cells import is_time

# Each in order of preference, and in lower case without spaces or punctuation.
_NAMES = {
    "text": "text transcript transcription caption captions subtitle subtitles utterance sentence "
    "dialogue dialog speech body content words word token texte texto testo tekst line message",
    "start": "start starttime begin begintime from in timein tcin timecodein starttc starttimecode "
    "starttimestamp onset time timestamp timecode tc offset beginn anfang startzeit von début debut inicio",
    "end": "end endtime stop stoptime finish to out timeout tcout timecodeout endtc endtimecode "
    "endtimestamp ende endzeit bis fin",
    "duration": "duration dur dauer durée",
    "speaker": "speaker speakername speakerid speakerlabel who voice character name sprecher locuteur",
    "recording": "recording recordingid programme program episode file filename",
}
_UNIT = re.compile(r"(?:in)?(?:(ms|msec|millis|milliseconds)|(s|secs?|seconds)|hh?mmss\w*|mmss)")
_TIME_ROLES = ("start", "end", "duration")
_RANKS = {name: (role, rank) for role in _NAMES for rank, name in enumerate(_NAMES[role].split())}
_TIME_NAMES = "|".join(name for role in _TIME_ROLES for name in _NAMES[role].split())
_TIME_WITH_UNIT = re.compile(f"({_TIME_NAMES}){_UNIT.pattern}")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_TITLE_ROWS = 5


class Columns(NamedTuple):
    width: int
    text: int
    start: int | None = None
    end: int | None = None
    duration: int | None = None
    speaker: int | None = None
    recording: int | None = None
    per_second: int | None = None  # if the header says

    @property
    def times(self) -> tuple[int | None, ...]:
        return self.start, self.end, self.duration


def named_columns(header: list[str], rows: list[list[str]]) -> Columns | None:
    """The columns, if `header` is one."""
    if len(header) < 2 or max(map(len, keys := list(map(_key, header)))) > 60:
        return None
    found, per_second = _roles(keys)
    if len(found) > 1 and _has_times(rows, found.get("start")):
        found["text"] = _text_column(header, rows, found)
    elif "text" not in found or not _is_untimed_header(header, rows, found):
        return None
    return Columns(len(keys), **found, per_second=per_second)


def is_units_row(cells: list[str]) -> bool:
    """A second header row, such as `s, s` or `(ms), (ms)`."""
    keys = [key for key in map(_key, cells) if key]
    return any(map(_UNIT.fullmatch, keys)) and all(
        _UNIT.fullmatch(key) or key in ("text", "name", "string") for key in keys
    )


def _key(cell: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", cell.lower())


def _roles(keys: list[str]) -> tuple[dict[str, int], int | None]:
    """The column of each role that is named, and the unit if a name gives it."""
    named: dict[str, tuple[int, int, int | None]] = {}  # the name's rank, the column and its unit
    for index, key in enumerate(keys):
        name, unit = key, None
        if key not in _RANKS and (with_unit := _TIME_WITH_UNIT.fullmatch(key)):
            name, unit = with_unit[1], 1000 if with_unit[2] else 1 if with_unit[3] else None
        if name in _RANKS:
            role, rank = _RANKS[name]
            named[role] = min(named.get(role, (rank, index, unit)), (rank, index, unit))
    found = {role: index for role, (_, index, _) in named.items()}
    per_second = next((named[r][2] for r in _TIME_ROLES[::-1] if r in named and named[r][2]), None)
    if "offset" in keys and "onset" in keys:
        found.setdefault("end", keys.index("offset"))
    return found, per_second


def _has_times(rows: list[list[str]], column: int | None) -> bool:
    return column is not None and 2 * sum(map(is_time, _column(rows, column))) >= max(len(rows), 1)


def _is_untimed_header(header: list[str], rows: list[list[str]], found: dict[str, int]) -> bool:
    """Prose has these words too, as in 'time, words, patience', but with spaces after its commas."""
    if any(cell.startswith(" ") for cell in header):
        return len(found) == len(header) and 2 * sum(len(row) > 1 for row in rows) > len(rows)
    fits = bool(rows) and all(len(row) <= len(header) for row in rows)
    return len(found) > 1 or (fits and _key(header[found["text"]]) == "text")


def _text_column(header: list[str], rows: list[list[str]], found: dict[str, int]) -> int:
    """The one that is named so, unless it holds line numbers, or else the wordiest spare one."""
    named = found.get("text")
    if named is not None and not all(map(str.isdigit, _column(rows, named) or [""])):
        return named
    spare = [
        at
        for at in range(len(header))
        if at not in found.values() and _letters(rows, at) and _is_varied(_column(rows, at))
    ]
    if spare:
        return max(spare, key=lambda at: _letters(rows, at))
    if named is None:
        names = ", ".join(map(str.strip, header))[:120]
        raise InputError(f"the table has no column of text among {names}: head one `text`")
    return named


def _is_varied(cells: list[str]) -> bool:
    """Unlike a column of languages or labels."""
    return 2 * len(set(cells)) > len(cells)


def guess_columns(rows: list[list[str]]) -> tuple[Columns, int] | None:
    """For a table with no known header: the columns, and the number of rows above the data."""
    skipped = next(
        (n for n, row in enumerate(rows[:_TITLE_ROWS]) if any(map(is_time, row[:3]))), None
    )
    if skipped is None:
        return None
    data = rows[skipped:]
    times = [
        at
        for at in range(min(4, len(data[0])))
        if sum(at < len(row) and is_time(row[at]) for row in data) >= 0.8 * len(data)
    ]
    if (
        times
        and len(times) != 2
        and all(
            row[times[0]].strip() == str(n)
            for n, row in enumerate(data[:3], 1)
            if len(row) > times[0]
        )
    ):
        times = times[1:]  # row numbers
    has_clocks = any(":" in data[0][at] for at in times)
    if not times or (len(times) == 1 and not (has_clocks and len(data) > 1)):
        return None
    if len(data) == 1 and not has_clocks and all(data[0][at].strip().isdigit() for at in times):
        return None  # "12,500,000 people voted"
    width = min(len(row) for row in data if len(row) >= min(len(data[0]), times[-1] + 2))
    text = max(reversed(range(width)), key=lambda at: _letters(data, at))
    if text in times or not any(
        character.isalpha() for row in data for character in "".join(row[text:])
    ):
        return None
    speaker = next((at for at in range(text) if at not in times and not is_time(data[0][at])), None)
    start, end = times[-2:] if len(times) > 1 else (times[0], None)
    return Columns(width, text, start, end, speaker=speaker), skipped


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [row[at].strip() for row in rows if at < len(row)]


def _letters(rows: list[list[str]], at: int) -> int:
    return sum(map(str.isalpha, "".join(_column(rows, at))))
