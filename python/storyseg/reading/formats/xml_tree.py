"""Parses XML for the readers of TTML, timed text and Word, forgiving the faults of real files."""

from __future__ import annotations

import html
import io
import re
from xml.etree import ElementTree

from storyseg.errors import InputError
from storyseg.reading.limits import MAX_NESTING, limit_error

_ROOT = re.compile(
    r"\s*(?:(?:<\?[^>]*>|<!--(?:[^-]|-(?!->))*-->)\s*)*<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)"
)
# Real files have bare ampersands and HTML's entities, which XML forbids.
_LOOSE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w{1,10};)?")


def root_name(text: str) -> str | None:
    """The name of the root element, found without parsing. None if the text is not XML."""
    return found[1] if (found := _ROOT.match(text, 0, 2**20)) else None


def parse_xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise InputError("it declares XML entities, which storyseg never expands or fetches")
    mended = _LOOSE_AMPERSAND.sub(lambda found: html.escape(html.unescape(found[0])), text)
    depth, events = 0, ElementTree.iterparse(io.StringIO(mended.lstrip()), ("start", "end"))
    try:
        for event, element in events:  # noqa: B007
            depth += 1 if event == "start" else -1
            if depth > MAX_NESTING:
                raise limit_error(f"{MAX_NESTING} levels of nesting")
    except ElementTree.ParseError as error:
        raise InputError(f"the XML is damaged or cut short: {error}") from None
    return element  # the last element to end is the root


def local(name: str) -> str:
    """A tag's or attribute's name without its namespace."""
    return name.rpartition("}")[2]


def attributes(element: ElementTree.Element) -> dict[str, str]:
    return {local(name): value.strip() for name, value in element.items()}
