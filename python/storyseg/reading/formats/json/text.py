"""Parses JSON text: one document, one on each line, or several printed one after another."""

from __future__ import annotations

import json
import re
from typing import Any

import msgspec

from storyseg.errors import InputError
from storyseg.reading.limits import MAX_NESTING, limit_error

_COMMENT_LINES = r"(?:\s*(?://|#|/\*)[^\n]*\n){0,50}"
# How JSON begins. This must not match "[Music]" or "[00:12]", which begin plain text.
_OPENING = re.compile(
    _COMMENT_LINES
    + r'(?=\s*(?:\{\s*(?:["\'}]|//|/\*|$)|\[\s*(?:\[(?!\d+:)[^A-Za-z]|[{"]|\]\s*$|-?[\d.]+\s*,\s*[-\d])))'
)


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def values_in(text: str) -> list[tuple[int | None, Any]]:
    """Each top-level value with its line number, which is None if it is the only one.

    Among several values, a damaged one is returned as an InputError.
    """
    if (opening := _OPENING.match(text)) and opening.end():  # comments above it
        text = "\n" * text.count("\n", 0, opening.end()) + text[opening.end() :]
    try:
        return [(None, load_json(text))]
    except InputError:
        if parts := _parts(text):
            return [(number, _value_or_error(part)) for number, part in parts]
        raise


def _parts(text: str) -> list[tuple[int, str]]:
    """Split text that holds several objects into each one's line number and text. Else []."""
    lines = text.split("\n")
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    whole = sum(line.startswith("{") and line.endswith("}") for _, line in filled)
    if len(filled) > 1 and 2 * whole >= len(filled) and not filled[0][1].endswith(("{", "[", ",")):
        return filled if filled[0][1][0] != "[" else []
    parts, number = [], 1
    for part in re.split(r"(?m)(?<=^\})(?=\s*\{)", text):
        parts.append((number + part.count("\n", 0, max(part.find("{"), 0)), part))
        number += part.count("\n")
    return parts if len(parts) > 1 else []


def _value_or_error(text: str) -> Any:
    try:
        return load_json(text, is_one_line=True)
    except InputError as error:
        return error


def load_json(text: str, is_one_line: bool = False) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        pass
    # Python writes NaN and lone surrogates, and people leave line breaks in strings. The slower
    # standard parser accepts those, and gives the line and column of anything worse.
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = "" if is_one_line else f"line {error.lineno}, "
        advice = "; if it is prose, give --input-format text" if error.msg == "Extra data" else ""
        raise InputError(
            f"the JSON is damaged or cut short at {line}column {error.colno}: {error.msg}{advice}"
        ) from None
    except RecursionError:
        raise limit_error(f"{MAX_NESTING} levels of nesting") from None
    except ValueError:
        raise InputError("the JSON holds a number that is too long to read") from None
