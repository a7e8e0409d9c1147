"""CSV and TSV, with or without a header."""

from __future__ import annotations

import csv
import io
import re
from typing import NamedTuple

from storyseg.errors import InputError
from storyseg.reading.captions import entities_in
from storyseg.reading.columns import Columns, guess_columns, is_units_row, named_columns
from storyseg.reading.limits import MAX_CHARACTERS
from storyseg.reading.options import ReadOptions
from storyseg.reading.recording import Fault, Recording, Recordings, units_per_second
from storyseg.reading.time_cells import TimeCells
from storyseg.transcript import Cue

_DELIMITERS = "\t;|,"  # the comma last, as it is also a decimal mark
_HEAD_CHARACTERS, _HEAD_LINES, _HEAD_ROWS = 16_384, 60, 25

_BARE_COMMA = re.compile(r'\t[^"\t\n]*[^\d\t\n"],')
_RULE = re.compile(r"[-–—=_:*\s]*").fullmatch  # a row that only separates others
_RANGE = re.compile(r"(?<=\d) ?(?:-->|[-–]) ?(?=\d+:)")
# In "00:00:01,500 Good evening" the comma is a decimal mark, and the line is plain text.
_STAMPED_LINE = re.compile(r"^[\[(]?[\d:]+:\d\d,\d{1,3}[\])]?\s", re.MULTILINE)

Row = tuple[int, list[str]]  # its line, and its cells


class _Layout(NamedTuple):
    delimiter: str
    columns: Columns
    skipped: int  # rows of title and header


def is_table(text: str) -> bool:
    return _layout(text) is not None


def parse_table(text: str, options: ReadOptions) -> Recordings:
    layout = _layout(text)
    if layout is None:
        raise InputError(
            "no column of the table is headed `text`, and its rows do not begin with times"
        )
    columns, every_row = layout.columns, _rows(text, layout.delimiter)
    header = every_row[layout.skipped - 1][1] if layout.skipped else None
    rows = [row for row in every_row[layout.skipped :] if row[1] != header]
    if rows and is_units_row(rows[0][1]):
        del rows[0]
    if rows and not any(_cell(cells, columns.text) for _, cells in rows):
        raise InputError(
            f"the table's text column, number {columns.text + 1}, is empty in every row"
        )
    times = TimeCells(
        [[_cell(cells, at) for _, cells in rows] for at in columns.times],
        (options.per_second or columns.per_second) == 1000,
    )
    groups: dict[str, list[Row]] = {}
    for row in rows:
        name = _cell(row[1], columns.recording) or next(reversed(groups), "")
        groups.setdefault(name, []).append(row)
    recordings = {
        name: _recording(own, layout, times) for name, own in (groups or {"": []}).items()
    }
    entities = entities_in(text)
    per_second = 1 if times.are_clocks else options.per_second or columns.per_second
    for recording in recordings.values():
        recording.drop_markup(entities)
        recording.rescale(per_second or units_per_second(recording, None))
        recording.put_in_time_order(one_voice=columns.speaker is None)
    return recordings


def _recording(rows: list[Row], layout: _Layout, times: TimeCells) -> Recording:
    recording, cues = Recording(), []
    for line, cells in rows:
        cue, is_damaged = _cue(cells, layout, times)
        if is_damaged:
            recording.report(Fault.untimed if cue.text else Fault.unreadable, f"line {line}")
        if cue.text:
            cues.append(cue)
    recording.extend(cues)
    return recording


def _cue(cells: list[str], layout: _Layout, times: TimeCells) -> tuple[Cue, bool]:
    """Also whether one of its times could not be read."""
    columns = layout.columns
    stamps = [_cell(cells, at) for at in columns.times]
    if columns.end is None and len(both := _RANGE.split(stamps[0])) == 2:
        stamps[:2] = both
    start, end, duration = parsed = list(map(times.parse, stamps))
    if end is None and start is not None and duration is not None:
        end = start + duration
    is_damaged = parsed.count(None) > stamps.count("")
    if is_damaged and len(cells) <= columns.text:  # a line that was broken off the row above
        return Cue(layout.delimiter.join(cells)), True
    # Text with bare delimiters in it spills into further cells.
    spill = max(len(cells) - columns.width, 0)
    text = layout.delimiter.join(cells[columns.text : columns.text + spill + 1]).strip()
    speaker_at = columns.speaker and columns.speaker + spill * (columns.speaker > columns.text)
    return Cue(text, start, end, _cell(cells, speaker_at) or None), is_damaged


def _cell(cells: list[str], index: int | None) -> str:
    return cells[index].strip() if index is not None and index < len(cells) else ""


def _layout(text: str) -> _Layout | None:
    head = "\n".join(text[:_HEAD_CHARACTERS].split("\n", _HEAD_LINES)[:_HEAD_LINES])
    heads = {
        d: [cells for _, cells in _rows(head, d)[:_HEAD_ROWS]] for d in _DELIMITERS if d in head
    }
    for delimiter, rows in heads.items():
        for index, cells in enumerate(rows):
            if columns := named_columns(cells, rows[index + 1 :]):
                return _Layout(delimiter, columns, index + 1)
    if _STAMPED_LINE.search(head):
        heads.pop(",")
    for delimiter, rows in heads.items():
        if guessed := guess_columns(rows):
            return _Layout(delimiter, *guessed)
    return None


def _rows(text: str, delimiter: str) -> list[Row]:
    """The rows that hold something, less their empty last cells."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    if delimiter == "," and '\\"' in text and '""' not in text.replace('\\""', ""):
        text = text.replace('\\"', '""')  # as whisper.cpp escapes quotes
    rows = _quoted_rows(text.replace("\0", ""), delimiter)
    if rows is None:
        unquote = str if delimiter == "\t" else _unquoted
        lines = enumerate(text.split("\n"), 1)
        rows = [
            (number, [unquote(cell) for cell in line.split(delimiter)]) for number, line in lines
        ]
    for _, cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
    return [row for row in rows if not all(map(_RULE, row[1]))]


def _quoted_rows(text: str, delimiter: str) -> list[Row] | None:
    """None if the quotes are not CSV's: Whisper's TSV has none, and a stray one would swallow rows."""
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        skipinitialspace='", "' in text or ', "' in text[:200],
        strict=True,
    )
    rows: list[Row] = []
    try:
        rows.extend((reader.line_num, cells) for cells in reader)
    except csv.Error:
        return None
    swallowed = re.compile(
        rf"\n[\d:.,]+{re.escape(delimiter)}[\d:.,]+{re.escape(delimiter)}"
    ).search
    cells = [cell for _, row in rows for cell in row]
    if any(swallowed(cell) for cell in cells if "\n" in cell):
        return None
    surely_quoted = '""' in text or text.startswith('"') or any("\n" in cell for cell in cells)
    # A program that quotes does so for a reason. One bare comma shows that this one does not.
    return None if delimiter == "\t" and not surely_quoted and _BARE_COMMA.search(text) else rows


def _unquoted(cell: str) -> str:
    return cell.removeprefix('"').removesuffix('"').replace('""', '"')
