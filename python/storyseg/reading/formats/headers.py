"""Finds the role of each column of a table, from its header or else from what its rows hold."""

from __future__ import annotations

import re
from operator import gt
from typing import NamedTuple

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.formats.columns import UNIT, key_of, roles

_TITLE_ROWS, _LONGEST_NAME = 5, 80


class Columns(NamedTuple):
    """The number of columns in a table, and the index of the column that has each role."""

    width: int
    text: int
    start: int | None = None
    end: int | None = None
    duration: int | None = None
    speaker: int | None = None
    recording: int | None = None
    per_second: int | None = None  # time units per second, if the header names the unit

    @property
    def of_a_cue(self) -> tuple[int | None, ...]:
        return self.text, self.start, self.end, self.duration, self.speaker


def named_columns(
    header: list[str], rows: list[list[str]], could_be_prose: bool = True
) -> Columns | None:
    """The columns that `header` names, or None if it is not a header.

    If the lines `could_be_prose`, a single known name is not enough.
    """
    if max(map(len, header), default=0) > _LONGEST_NAME:
        return None
    found, per_second = roles(header)
    if "text" in found and "start" not in found:
        spare = (at for at in range(len(header)) if at not in found.values())
        if (clocks := next((at for at in spare if _has_clocks(rows, at)), None)) is not None:
            found["start"] = clocks
    fewest_names = 2 if could_be_prose else 1
    if len(found) >= fewest_names and _has_times(rows, found.get("start")):
        found["text"] = _text_column(header, rows, found)
    elif "text" not in found or (could_be_prose and not _is_untimed_header(header, rows, found)):
        return None
    return Columns(len(header), **found, per_second=per_second)


def is_units_row(cells: list[str]) -> bool:
    """True for a second header row that gives units, such as `s, s` or `(ms), (ms)`."""
    keys = set(map(key_of, cells)) - {"", "text", "name", "string"}
    return bool(keys) and all(re.fullmatch(UNIT, key) for key in keys)


def _has_times(rows: list[list[str]], column: int | None) -> bool:
    """True if at least half of the rows have a time in this column."""
    if column is None or not rows:
        return False
    return 2 * sum(map(core.is_time_cell, _column(rows, column))) >= len(rows)


def _has_clocks(rows: list[list[str]], column: int) -> bool:
    """True if the column's times are written with colons, which shows them to be times."""
    return _has_times(rows, column) and all(":" in cell for cell in _column(rows, column) if cell)


def _is_untimed_header(header: list[str], rows: list[list[str]], found: dict[str, int]) -> bool:
    """True if this is the header of a table without times, and not a line of prose.

    Prose can have the same words, as in "time, words, patience", but with spaces after its commas.
    """
    if any(cell.startswith(" ") for cell in header):
        return len(found) == len(header) and 2 * sum(len(row) > 1 for row in rows) > len(rows)
    fits = bool(rows) and all(len(row) <= len(header) for row in rows)
    return len(found) > 1 or (fits and key_of(header[found["text"]]) == "text")


def _text_column(header: list[str], rows: list[list[str]], found: dict[str, int]) -> int:
    """The column headed as text, unless it holds line numbers; else the wordiest spare one."""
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
    """True if most cells differ, as speech does and a column of languages or labels does not."""
    return 2 * len(set(cells)) > len(cells)


def guess_columns(rows: list[list[str]]) -> tuple[Columns, int] | None:
    """For a table with no known header, guess the columns and the number of rows above the data."""
    timed = (n for n, row in enumerate(rows[:_TITLE_ROWS]) if any(map(core.is_time_cell, row[:3])))
    if (skipped := next(timed, None)) is None:
        return None
    data = rows[skipped:]
    if not (times := _time_columns(data)):
        return None
    width = min(len(row) for row in data if len(row) >= min(len(data[0]), times[-1] + 2))
    text = max(reversed(range(width)), key=lambda at: _letters(data, at))
    if text in times or not any(map(str.isalpha, "".join("".join(row[text:]) for row in data))):
        return None
    speaker = next(
        (at for at in range(text) if at not in times and not core.is_time_cell(data[0][at])), None
    )
    return Columns(width, text, *_start_end_duration(data, times), speaker=speaker), skipped


def _time_columns(rows: list[list[str]]) -> list[int]:
    """Which of the first four columns hold times; or none, if these may be numbers in prose."""
    times = [
        at
        for at in range(min(4, len(rows[0])))
        if sum(at < len(row) and core.is_time_cell(row[at]) for row in rows) >= 0.8 * len(rows)
    ]
    if times and len(times) != 2 and _has_row_numbers(rows, times[0]):
        del times[0]
    has_clocks = any(":" in rows[0][at] for at in times)
    if len(times) == 1 and not (has_clocks and len(rows) > 1):
        return []
    if len(rows) == 1 and not has_clocks and all(rows[0][at].strip().isdigit() for at in times):
        return []  # as in "12,500,000 people voted"
    return times


def _has_row_numbers(rows: list[list[str]], at: int) -> bool:
    return all(row[at].strip() == str(n) for n, row in enumerate(rows[:3], 1) if at < len(row))


def _start_end_duration(
    rows: list[list[str]], times: list[int]
) -> tuple[int, int | None, int | None]:
    """Choose the start, end and duration among the time columns. Starts and ends both rise."""
    if len(times) == 1:
        return times[0], None, None
    left, right = ([core.parse_clock(cell) or 0 for cell in _column(rows, at)] for at in times[-2:])
    if 2 * sum(map(gt, left, right)) <= len(rows):
        return times[-2], times[-1], None
    if all(map(gt, right[1:], right)):
        return times[-1], times[-2], None
    return (times[-3], times[-2], None) if len(times) > 2 else (times[0], None, times[1])


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [row[at].strip() for row in rows if at < len(row)]


def _letters(rows: list[list[str]], at: int) -> int:
    return sum(map(str.isalpha, "".join(_column(rows, at))))
