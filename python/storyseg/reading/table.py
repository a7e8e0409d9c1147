"""The table of input formats. Detection, `--input-format`, its help and the limits follow it.

The readers are named here but not imported, so that the command starts quickly and loads only those
that a file is tested against.
"""

from __future__ import annotations

import re
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple


class Format(NamedTuple):
    """One input format. Its two functions are named as "module.function" in reading/formats/."""

    names: tuple[str, ...]  # the values of --input-format that choose it
    recognises: str  # takes a file's text, and returns whether it is in this format
    parse: str = ""  # takes a Source, and returns its transcripts
    opening: bytes | None = None  # a pattern for the first bytes, tested before they are decoded
    encoding: str | None = None  # fixed by its standard, unless a group in `opening` names another
    is_binary: bool = False  # if so, `recognises` takes bytes, and is called if `opening` matches
    names_its_fields: bool = False  # if so, its keys or tags are discounted in the size limits


@cache
def reader_function(name: str) -> Any:
    module, _, own_name = name.rpartition(".")
    return getattr(import_module(f"storyseg.reading.formats.{module}"), own_name)


_JSON = rb"""\{\s*"|\[\s*[\[{]\s*["\d]"""
_XML = rb"""<tt[\s:]|<\?xml(?:[^>]*encoding=["'](?!(?i:utf|ucs))([\w-]+))?"""

# In the order in which a file is tested for them.
FORMATS = (
    Format(("stl",), "stl.is_stl", "stl.parse", rb"\d{3}STL\d\d\.01", is_binary=True),
    Format(("docx",), "docx.is_docx", "docx.parse", rb"PK\x03\x04", is_binary=True),
    Format(("json",), "json.looks_like_json", "json.parse", _JSON, "utf-8", names_its_fields=True),
    Format(("tdt2",), "tdt2.is_tdt2", "tdt2.parse"),
    Format(("scc",), "scc.is_scc", "scc.parse"),
    Format(("ttml",), "ttml.is_ttml", "ttml.parse", _XML, "utf-8", names_its_fields=True),
    Format(("timedtext",), "timedtext.is_timed_text", "timedtext.parse"),
    Format(("html",), "html.is_transcript_page", "html.parse", rb"<", names_its_fields=True),
    Format(("srt", "vtt"), "captions.is_captions", "captions.parse", rb"WEBVTT", "utf-8"),
    Format((), "refusals.refuse_if_known"),  # raises for known formats that are not read
    Format(("ccextractor",), "ccextractor.is_log", "ccextractor.parse"),
    Format(("stm",), "nist.is_stm", "nist.parse_stm"),
    Format(("ctm",), "nist.is_ctm", "nist.parse_ctm"),
    Format(("csv", "tsv"), "tables.is_table", "tables.parse"),
    Format(("text",), "plain.is_text", "plain.parse"),
)
FORMAT_NAMES = tuple(name for format in FORMATS for name in format.names)


def format_named(name: str) -> Format:
    return next(format for format in FORMATS if name in format.names)


def format_opening(data: bytes) -> tuple[Format | None, str | None]:
    """The format that the first bytes show and the encoding that it implies. Either may be None."""
    head = data[:4096].removeprefix(b"\xef\xbb\xbf").lstrip()
    for format in FORMATS:
        if format.opening and (found := re.match(format.opening, head)):
            return format, found[1].decode() if found.lastindex else format.encoding
    return None, None


def format_of(text: str) -> Format:
    """The first format that recognises the text. Plain text, the last, accepts anything."""
    return next(
        each for each in FORMATS if not each.is_binary and reader_function(each.recognises)(text)
    )
