"""From bytes to text."""

from __future__ import annotations

import codecs
import re
from typing import NamedTuple

from storyseg.errors import InputError
from storyseg.reading.refusals import refuse_binary

# JSON and WebVTT are UTF-8 by their standards, and so is XML unless it declares otherwise.
_FIXED_BY_FORMAT = re.compile(
    rb"""(?:\xef\xbb\xbf)?\s*(?:WEBVTT|\{\s*"|\[\s*[\[{]\s*["\d]|<tt[\s:]"""
    rb"""|<\?xml(?:[^>]*encoding=["'](?!(?i:utf|ucs))([\w-]+))?)"""
)
_COLOUR_CODE = re.compile(rb"\x1b\[[\d;]*[mK]")  # a terminal's
_LINE_END = re.compile(r"\r{1,2}\n|\r")  # a file converted twice has \r\r\n


class Decoded(NamedTuple):
    text: str  # with plain line ends and no colour codes
    warnings: tuple[str, ...]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    data = _COLOUR_CODE.sub(b"", data) if b"\x1b" in data else data
    warnings = []
    if encoding is None and (fixed := _FIXED_BY_FORMAT.match(data)):
        encoding = _known((fixed[1] or b"utf-8").decode())
    elif encoding is None:
        encoding = _guessed(data)
        if not encoding.lower().startswith(("ascii", "utf")):
            warnings.append(f"its encoding was guessed to be {encoding}; if not, give --encoding")
    text = data.decode(encoding, "replace")
    if "\ufffd" in text and (lost := len(text) - len(data.decode(encoding, "ignore"))):
        warnings.append(
            f"{lost} character{'s' * (lost > 1)} not valid {encoding}, replaced by \ufffd;"
            " if it is in another encoding, give --encoding"
        )
    return Decoded(as_decoded(text), tuple(warnings))


def as_decoded(text: str) -> str:
    """With plain line ends, and no byte-order marks."""
    return (_LINE_END.sub("\n", text) if "\r" in text else text).replace("\ufeff", "")


def _guessed(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1)
    return found["encoding"] or refuse_binary(data, found["mime_type"])


def _known(declared: str) -> str:
    try:
        return codecs.lookup(declared).name
    except LookupError:
        raise InputError(f"it declares the unknown encoding {declared}: give --encoding") from None
