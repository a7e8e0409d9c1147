"""Reads one line of a corpus file, which is a programme with its blocks and labels."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any

from storyseg.corpus import Programme
from storyseg.errors import InputError
from storyseg.native import core
from storyseg.transcript import Cues

_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:\.0+)?")


def parse_programme(line: dict[str, Any], labels: bool, marks: bool) -> Programme:
    """Read the blocks, and the labels and marks only if asked, so unused faults do no harm."""
    blocks = line["blocks"]
    if not isinstance(blocks, list):
        raise InputError("`blocks` must be a list")
    cues = Cues(core.Cues(blocks, "block", 0))
    boundaries = _indices(line, "boundaries", len(cues)) if labels else None
    if boundaries and boundaries[0] == 0:
        boundaries = boundaries[1:]  # the first unit starts there in any case
    units = len(boundaries or ()) + 1
    return Programme(
        cues,
        given_blocks=True,
        boundaries=boundaries,
        kinds=_per_unit(line, "kinds", units) if boundaries is not None else None,
        titles=_per_unit(line, "titles", units) if boundaries is not None else None,
        marks=(_indices(line, "marks", len(cues)) or ()) if marks else (),
        has_unread_labels=not labels and line.get("boundaries") is not None,
    )


def _indices(line: dict[str, Any], key: str, blocks: int) -> tuple[int, ...] | None:
    values = line.get(key)
    if values is None:
        return None
    indices = [_index(value) for value in values] if isinstance(values, list) else [-1]
    if not all(a < b for a, b in pairwise([-1, *indices, blocks])):
        raise InputError(f"`{key}` must be rising block indices below {blocks}")
    return tuple(indices)


def _index(value: Any) -> int:
    """A value as a block index, or -1 if it is not one. Data frames write 3 as 3.0 or "3"."""
    found = _WHOLE_NUMBER.fullmatch(str(value))
    return int(found[1]) if found else -1


def _per_unit(line: dict[str, Any], key: str, units: int) -> tuple[Any, ...] | None:
    values = line.get(key)
    if values is None or (values == [] and not line["blocks"]):
        return None
    if not isinstance(values, list) or len(values) != units:
        raise InputError(f"`{key}` must list one entry for each of the {units} units")
    if not all(value is None or isinstance(value, str) for value in values):
        raise InputError(f"`{key}` must hold text")
    return tuple(values)
