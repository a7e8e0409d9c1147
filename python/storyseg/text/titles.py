"""The table behind titles and keywords. The rules are in cpp/titles/."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import msgspec

from storyseg.native import core

TABLE = Path(__file__).parents[1] / "data" / "title-terms.json"


class _Stored(msgspec.Struct):
    """Written by bench/titles.py."""

    weights: list[float]
    biases: dict[str, float]
    spellings: str
    pairs: str


@cache
def title_table() -> core.TitleTable:
    stored = msgspec.json.decode(TABLE.read_bytes(), type=_Stored)
    return core.TitleTable(stored.weights, stored.biases, stored.spellings, stored.pairs)
