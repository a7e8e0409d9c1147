"""JSON and JSON Lines as text."""

from __future__ import annotations

import json
import re
from itertools import chain
from typing import Any, TypedDict

import msgspec

from storyseg.errors import InputError
from storyseg.reading.json_items import SYNONYMS
from storyseg.reading.json_layouts import ITEM_KEYS
from storyseg.reading.limits import MAX_NESTING, refuse

# "[Music]" and "[00:12]" open plain text.
looks_like_json = re.compile(
    r'\s*(?:\{\s*(?:["\'}]|//|/\*|$)|\[\s*(?:\[[^A-Za-z]|[{"]|\]\s*$|-?[\d.]+\s*,\s*[-\d]))'
).match

# Of the items in a list, only these keys are kept. Most of a recogniser's file is tokens and scores.
_ITEM_KEYS = (*chain(*SYNONYMS), *ITEM_KEYS)
_Item = TypedDict("_Item", dict.fromkeys(_ITEM_KEYS, Any), total=False)  # type: ignore[misc]
_Scalar = str | int | float | bool | None
_Value = list[_Item | list[Any] | _Scalar] | dict[str, Any] | _Scalar
TRANSCRIPT = msgspec.json.Decoder(dict[str, _Value] | list[Any] | _Scalar)
ANYTHING = msgspec.json.Decoder()


def json_lines(text: str) -> list[tuple[int, str]]:
    """The numbered lines if this is JSON Lines, and none if it is one document."""
    body = text.strip()
    if "\n" not in body or "\n{" not in body or body.startswith("["):
        return []
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    whole = sum(line.startswith("{") and line.endswith("}") for _, line in lines)
    return lines if 2 * whole >= len(lines) and not lines[0][1].endswith(("{", "[", ",")) else []


def load_json(
    text: str, is_one_line: bool = False, decoder: msgspec.json.Decoder[Any] = TRANSCRIPT
) -> Any:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return _beyond_the_standard(text, is_one_line)


def _beyond_the_standard(text: str, is_one_line: bool) -> Any:
    """Python writes NaN and half characters, and people leave line breaks in strings. Python's own
    parser takes those, and tells the line and column of anything worse."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, " * (not is_one_line) + f"column {error.colno}"
        raise InputError(f"the JSON is damaged or cut short at {place}: {error.msg}") from None
    except RecursionError:
        raise refuse(f"{MAX_NESTING} levels of nesting") from None
    except ValueError:
        raise InputError("the JSON holds a number that is too long to read") from None
