"""The user's table of dates and other facts about each recording."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from storyseg.errors import InputError, UsageError
from storyseg.results.dates import stated_date
from storyseg.segmentation import Segmentation
from storyseg.storage.decoding import read_text
from storyseg.storage.walk import without_extensions

_KEYS = ("id", "source")
_ROWS_SHOWN = 5
_HEADER = re.compile(r'(?im)^(?:.*[,;\t])? *"?(?:id|source)"? *(?:[,;\t].*)?$')


class Facts(NamedTuple):
    """A recording's date and its other metadata, by column."""

    date: str | None
    columns: dict[str, Any]

    def applied(self, result: Segmentation) -> Segmentation:
        date, metadata = self.date or result.date, result.metadata | self.columns
        return replace(result, date=date, metadata=metadata)


class _Row(NamedTuple):
    line: int
    name: str
    facts: Facts


class Metadata:
    """A CSV table, in which a row names a transcript by its `id` or the end of its `source`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self._rows: dict[tuple[str, str], _Row] = {}
        self._matched: set[int] = set()
        self._column_names: set[str] = set()
        try:
            for line, cells in _table_rows(read_text(path)):
                self._add(line, cells)
        except (InputError, csv.Error) as error:
            raise UsageError(f"{path}: {error}") from None

    def facts_for(self, id: str, source: str | None, earlier: Facts | None = None) -> Facts | None:
        """The facts in a transcript's row. Those of `earlier` stay where this table has none."""
        bare, _, member = id.partition("#")
        names = [("id", id), ("id", without_extensions(id))]
        if source:
            for path in (source, os.path.abspath(source)):
                parts = _normal_path(path).split("/")
                names += [("source", "/".join(parts[at:])) for at in range(len(parts))]
        if not member:
            names.append(("id", without_extensions(bare.rpartition("/")[2])))
        row = next(filter(None, map(self._rows.get, names)), None)
        if row is None:
            return earlier
        self._matched.add(row.line)
        if earlier is None:
            return row.facts
        kept = {k: v for k, v in earlier.columns.items() if k not in self._column_names}
        return Facts(row.facts.date or earlier.date, kept | row.facts.columns)

    def applied(self, result: Segmentation) -> Segmentation:
        facts = self.facts_for(result.id, result.source)
        return facts.applied(result) if facts else result

    def unmatched(self) -> str | None:
        """A sentence naming the rows that have matched no transcript so far, or None."""
        left = {row.line: row.name for row in self._rows.values() if row.line not in self._matched}
        if not left:
            return None
        shown = [f"{name} (line {line})" for line, name in list(left.items())[:_ROWS_SHOWN]]
        count = "1 row matches" if len(left) == 1 else f"{len(left):,} rows match"
        if len(left) > len(shown):
            shown.append("…")
        return f"{self.path}: {count} no file: {', '.join(shown)}"

    def _add(self, line: int, cells: dict[str, str]) -> None:
        keys = [
            (key, _normal_path(name) if key == "source" else name)
            for key in _KEYS
            if (name := cells.pop(key, ""))
        ]
        if not keys:
            raise InputError(f"line {line} has no id or source")
        try:
            date = stated_date(given) if (given := cells.pop("date", "")) else None
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        self._column_names.update(cells)
        row = _Row(line, keys[0][1], Facts(date, {k: cell for k, cell in cells.items() if cell}))
        other = self._rows.setdefault(keys[0], row)
        if other.facts != row.facts:
            raise InputError(f"lines {other.line} and {line} say different things of {row.name}")
        self._rows.setdefault(keys[-1], other)


def as_metadata(table: Metadata | str | os.PathLike[str]) -> Metadata:
    return table if isinstance(table, Metadata) else Metadata(table)


def _normal_path(path: str) -> str:
    return path.replace("\\", "/").removeprefix("./")


def _table_rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number, and its cells by the name of their column."""
    header = _HEADER.search(text)  # a spreadsheet may have a title above it
    if not header:
        raise InputError("the table needs a column named id or source")
    above, delimiter = text.count("\n", 0, header.start()), max(",;\t", key=header[0].count)
    rest = io.StringIO(text[header.start() :])
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    names = [name.strip() for name in next(reader)]
    names = [name.lower() if name.lower() in (*_KEYS, "date", "media") else name for name in names]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"it has two columns named {twice[0]}")
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells[len(names) :]):
            raise InputError(
                f"line {above + reader.line_num} has more cells than the header has names"
            )
        if any(cells):
            yield above + reader.line_num, {name: cell for name, cell in zip(names, cells) if name}
