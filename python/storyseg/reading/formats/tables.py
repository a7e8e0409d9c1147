"""CSV, TSV and data frames, with or without a header."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.formats.columns import Cells, drop_markup, roles
from storyseg.reading.formats.headers import Columns, guess_columns, is_units_row, named_columns
from storyseg.reading.formats.json.items import Fields, tells_drafts
from storyseg.reading.limits import MAX_CHARACTERS
from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Transcript

_DELIMITERS = "\t;|,"  # the comma last, as it is also a decimal mark
_HEAD_CHARACTERS, _HEAD_LINES, _HEAD_ROWS = 16_384, 60, 25
_NO_HEADER = "no column of the table is headed `text`, and its rows do not begin with times"

_BARE_COMMA = re.compile(r'\t[^"\t\n]*[^\d\t\n"],')
_RULE_CHARACTERS = "-–—=_:* \t"  # of a row that only separates others
# In "00:00:01,500 Good evening" the comma is a decimal mark, and the line is plain text.
_STAMPED_LINE = re.compile(r"^[^,\n]{0,40}\d:\d\d,\d{1,3}[\])]?\s", re.MULTILINE)
# Such as "Time, text, and tide wait for no man.", which is no header.
_SENTENCE_WITH_COMMAS = re.compile(r"\s*(?:[^\d,\n]+, ){2,}[^\d,\n]+ [^\d,\n]+[.!?]\n\d+, ")

Row = tuple[int, list[str]]  # a line's number and its cells


class _Structure(NamedTuple):
    """How a table is written: its delimiter, its columns, and where its data begins."""

    delimiter: str
    columns: Columns
    skipped: int  # rows of title and header


def is_table(text: str) -> bool:
    return _structure(_head(text)) is not None


def parse(source: Source) -> list[Transcript]:
    if (structure := _structure(_head(source.text))) is None:
        raise InputError(_NO_HEADER)
    every_row = _rows(source.text, structure.delimiter)
    above = [
        cells for _, cells in every_row[: structure.skipped] if not cells[0].startswith("sep=")
    ]
    if source.is_string and not (len(above) == 1 and _is_surely_a_header(above[0])):
        raise InputError("a table in a string must open with its header")
    header = above[-1] if above else None  # it may come again, as at the top of each page
    rows = [row for row in every_row[structure.skipped :] if row[1] != header]
    if rows and is_units_row(rows[0][1]):
        del rows[0]
    broken = []  # the numbers of lines that continue the row above
    for line, row in rows:
        if len(row) != structure.columns.width and _fit_to_width(row, structure):
            broken.append(line)
    lines, cells = zip(*rows) if rows else ((), ())
    table = list(zip(*cells)) or [()] * structure.columns.width
    recordings = _recordings(table, structure.columns, lines, source)
    for line in broken:
        next(iter(recordings.values())).report(Fault.untimed, f"line {line}")
    return source.transcripts(recordings)


def _is_surely_a_header(cells: list[str]) -> bool:
    """False for a line like "time, words, patience": its spaces and unknown word suggest prose."""
    found = roles(cells)[0]
    is_spaced = any(cell.startswith(" ") for cell in cells)
    return "start" in found and (not is_spaced or len(found) >= min(len(cells), 3))


def parse_frame(frame: Any, source: Source) -> list[Transcript]:
    """Read a pandas or Polars data frame, or an Arrow table."""
    names, table = _columns_of(frame.collect() if hasattr(frame, "collect") else frame)
    if any(map(tells_drafts, names)):
        items = [dict(zip(names, row)) for row in zip(*table)]
        return [source.transcript(Fields.of(items).cells(items).read(source.options.per_second))]
    head = [list(map(_as_text, row)) for row in zip(*(column[:_HEAD_ROWS] for column in table))]
    columns = named_columns(names, head, could_be_prose=False)
    if columns is None:
        if not (guessed := guess_columns(head)):
            raise InputError(_NO_HEADER)
        columns = guessed[0]
    return source.transcripts(_recordings(table, columns, range(2, len(table[0]) + 2), source))


def _columns_of(frame: Any) -> tuple[list[str], list[list[Any]]]:
    if hasattr(frame, "to_pydict"):  # Arrow
        return frame.column_names, [each.to_pylist() for each in frame.columns]
    if any(getattr(getattr(frame, "index", None), "names", ())):  # pandas, with a named index
        frame = frame.reset_index()
    series = frame.get_columns() if hasattr(frame, "get_columns") else dict(frame.items()).values()
    return [str(each.name) for each in series], [each.to_list() for each in series]


def _as_text(cell: Any) -> str:
    return f"0:{cell.total_seconds():f}" if hasattr(cell, "total_seconds") else str(cell)


def _recordings(
    table: Sequence[Sequence[Any]], columns: Columns, lines: Sequence[int], source: Source
) -> dict[str, Recording]:
    recordings = {}
    for name, rows in _rows_by_recording(table, columns).items():
        own = (None if at is None else _picked(table[at], rows) for at in columns.of_a_cue)
        cells = Cells(*own, lines=_picked(lines, rows))  # type: ignore[arg-type, misc]
        recordings[name] = recording = cells.read(source.options.per_second or columns.per_second)
        drop_markup(recording)
        recording.put_in_time_order(one_voice=columns.speaker is None)
    if lines and not any(recordings.values()):
        raise InputError(
            f"the table's text column, number {columns.text + 1}, is empty in every row"
        )
    return recordings


def _rows_by_recording(table: Sequence[Sequence[Any]], columns: Columns) -> dict[str, Any]:
    """The indices of each recording's rows, or None for all rows if there is only one recording.

    A row that names no recording belongs to the same one as the row above.
    """
    if columns.recording is None or len(set(table[columns.recording])) < 2:
        return {"": None}
    groups: dict[str, list[int]] = {}
    name = ""
    for at, cell in enumerate(table[columns.recording]):
        is_missing = cell is None or cell != cell  # only NaN differs from itself
        if not is_missing and str(cell).strip():
            name = str(cell).strip()
        groups.setdefault(name, []).append(at)
    return groups


def _picked(column: Sequence[Any], rows: list[int] | None) -> Sequence[Any]:
    return column if rows is None else [column[at] for at in rows]


def _fit_to_width(cells: list[str], structure: _Structure) -> bool:
    """Pad or merge a row's cells in place. True if the line only continues the row above."""
    width, text, start = structure.columns.width, structure.columns.text, structure.columns.start
    _drop_empty_ends(cells)
    stamp = cells[start].strip() if start is not None and start < len(cells) else ""
    is_broken = len(cells) <= text and bool(stamp) and not core.is_time_cell(stamp)
    if is_broken:
        cells[:] = [""] * text + [structure.delimiter.join(cells)]
    elif (spill := len(cells) - width) > 0:  # text with bare delimiters spills into further cells
        cells[text : text + spill + 1] = [structure.delimiter.join(cells[text : text + spill + 1])]
    cells += [""] * (width - len(cells))
    return is_broken


def _drop_empty_ends(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _head(text: str) -> str:
    return "\n".join(text[:_HEAD_CHARACTERS].split("\n", _HEAD_LINES)[:_HEAD_LINES])


@lru_cache(1)  # `is_table` and then `parse` both ask for it
def _structure(head: str) -> _Structure | None:
    """Try each delimiter, first for a header and then for rows of times. None if it is no table."""
    heads = {}
    delimiters = _DELIMITERS.replace(",", "") if _SENTENCE_WITH_COMMAS.match(head) else _DELIMITERS
    for delimiter in (each for each in delimiters if each in head):
        rows = [_drop_empty_ends(cells) for _, cells in _rows(head, delimiter)[:_HEAD_ROWS]]
        heads[delimiter] = rows
        for index, cells in enumerate(rows):
            if len(cells) > 1 and (columns := named_columns(cells, rows[index + 1 :])):
                return _Structure(delimiter, columns, index + 1)
    if _STAMPED_LINE.search(head):
        heads.pop(",", None)
    for delimiter, rows in heads.items():
        if guessed := guess_columns(rows):
            return _Structure(delimiter, *guessed)
    return None


def _rows(text: str, delimiter: str) -> list[Row]:
    """Split the text into rows, leaving out empty ones and those that only draw a line."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    if delimiter == "," and "\\" in text and '""' not in text.replace('\\""', ""):
        text = text.replace('\\"', '""')  # as whisper.cpp escapes quotes
    rows = _quoted_rows(text.replace("\0", ""), delimiter)
    if rows is None:
        unquote = str if delimiter == "\t" else _unquoted
        lines = enumerate(text.split("\n"), 1)
        rows = [(number, list(map(unquote, line.split(delimiter)))) for number, line in lines]
    return [row for row in rows if "".join(row[1]).strip(_RULE_CHARACTERS)]


def _quoted_rows(text: str, delimiter: str) -> list[Row] | None:
    """Parse with CSV's quoting. None if the file does not quote so.

    Whisper's TSV does not, and a quotation mark in its text would swallow the rows that follow.
    """
    has_spaces = ', "' in text[:200] or '", "' in text[:_HEAD_CHARACTERS]

    def reader() -> Any:
        lines = io.StringIO(text)
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=has_spaces, strict=True)

    try:
        rows = list(enumerate(first := reader(), 1))
    except csv.Error:
        return None
    if first.line_num > len(rows):  # some cell has a line break
        swallowed = rf"\n[\d:.,]+{re.escape(delimiter)}[\d:.,]+{re.escape(delimiter)}"
        if any(re.search(swallowed, cell) for _, row in rows for cell in row if "\n" in cell):
            return None
        again = reader()
        return [(again.line_num, cells) for cells in again]
    # A program that quotes cells would quote one with a comma. If a comma stands bare, the
    # quotation marks belong to the speech.
    may_be_unquoted = delimiter == "\t" and '"' in text and '""' not in text and text[0] != '"'
    return None if may_be_unquoted and _BARE_COMMA.search(text) else rows


def _unquoted(cell: str) -> str:
    return cell.removeprefix('"').removesuffix('"').replace('""', '"')
