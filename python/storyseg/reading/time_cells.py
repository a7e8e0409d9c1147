"""Times as spreadsheets write them: clocks, or numbers in any locale."""

from __future__ import annotations

import re
import unicodedata
from itertools import pairwise

from storyseg.native import core

_GROUPING = r"[,.'’ \xa0\u202f]"
_GROUPED = re.compile(
    rf"\d{{1,3}}(?P<mark>{_GROUPING})\d{{3}}(?:(?P=mark)\d{{3}})*(?P<fraction>(?!(?P=mark))[.,]\d+)?"
)
_NUMBER = re.compile(r"\+?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?", re.ASCII)
_HALF_DAY = re.compile(r"(\d\d?)(:[\d:.,]+)\s?([ap])m", re.IGNORECASE)


def is_time(cell: str) -> bool:
    return _parse(cell.strip(), grouped=False) is not None


class TimeCells:
    """Reads a table's time cells in the light of all of them, since 1,250 alone is ambiguous."""

    def __init__(self, columns: list[list[str]], are_milliseconds: bool) -> None:
        cells = [_narrow(cell) for column in columns for cell in column if cell]
        self.are_clocks = 2 * sum(":" in cell or ";" in cell for cell in cells) > len(cells)
        marked = [cell for cell in cells if "," in cell or "." in cell]
        self._grouped = False
        if marked and not self.are_clocks and all(map(_GROUPED.fullmatch, marked)):
            # Read as decimals, grouped milliseconds give the right seconds, unless some lack a mark.
            in_sequence = [cell for row in zip(*columns[:2]) for cell in row if cell]
            self._grouped = are_milliseconds or _falls(in_sequence, True) < _falls(
                in_sequence, False
            )

    def parse(self, cell: str) -> float | None:
        return _parse(cell, self._grouped) if cell else None


def _falls(cells: list[str], grouped: bool) -> int:
    """How often a time is hundreds of times the next, or the next hundreds of times it."""
    times = [time for cell in cells if (time := _parse(cell, grouped))]
    return sum(not 1 / 200 < a / b < 200 or a > 20 * b for a, b in pairwise(times))


def _narrow(cell: str) -> str:
    """East Asian keyboards type full-width digits and marks."""
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell)


def _parse(cell: str, grouped: bool) -> float | None:
    cell = _narrow(cell).strip("[]()'").removesuffix("s").rstrip()
    if ":" in cell or ";" in cell:
        if found := _HALF_DAY.fullmatch(cell):
            cell = f"{int(found[1]) % 12 + 12 * (found[3].lower() == 'p')}{found[2]}"
        return core.parse_clock(cell)
    found = _GROUPED.fullmatch(cell)
    if found and (
        grouped or found["fraction"] or found["mark"] not in ".," or cell.count(found["mark"]) > 1
    ):
        cell = cell.replace(found["mark"], "")
    cell = cell.replace(",", ".")
    return float(cell) if _NUMBER.fullmatch(cell) and float(cell) <= core.LATEST_TIME else None
