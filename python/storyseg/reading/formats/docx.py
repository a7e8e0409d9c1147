"""Word's .docx, as Teams, Otter and Rev export it. Its paragraphs are read as plain text."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from storyseg.errors import InputError
from storyseg.reading.formats import captions, plain
from storyseg.reading.formats.plain.speakers import is_loose_name
from storyseg.reading.formats.xml_tree import local, parse_xml
from storyseg.reading.limits import check_bytes, check_fields
from storyseg.reading.source import Source
from storyseg.storage.decoding import decode
from storyseg.storage.opening import MAX_BYTES
from storyseg.transcript import Transcript

_BODY = "word/document.xml"
# What zipfile raises for a damaged file.
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, OSError, ValueError)
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Elements whose text is not shown: properties, the old place of moved text, and the second copy of
# a text box that Word keeps for older programs.
_UNSEEN = ("pPr", "rPr", "moveFrom", "Fallback")


def is_docx(data: bytes) -> bool:
    return _BODY.encode() in data


def parse(source: Source) -> list[Transcript]:
    xml = decode(_body(source.data), "utf-8").text
    check_fields(xml)
    text = "".join(_pieces(parse_xml(xml), "\n\n"))
    if captions.is_captions(text):  # older exports from Teams have WebVTT's timing lines
        return captions.parse(
            replace(source, text=_with_speaker_labels(text.replace("\n\n", "\n")))
        )
    return [plain.transcript_of(source, text)]


def _with_speaker_labels(timed: str) -> str:
    """Teams names the speaker on the line below each timing line. Rewrite that as "Name: "."""
    name_line = r"(?m)(-->.*\n)(.{1,60})\n(?!.*-->)(?=.)"
    names = [name for _, name in re.findall(name_line, timed) if is_loose_name(name.strip())]
    are_names = len(set(names)) < len(names) and len(names) >= 0.8 * timed.count("-->")
    return re.sub(name_line, r"\1\2: ", timed) if are_names else timed


def _body(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            size = package.getinfo(_BODY).file_size
            body = package.read(_BODY) if size <= MAX_BYTES else b""
    except _DAMAGE as error:
        raise InputError(f"the Word document is damaged or cut short: {error}") from None
    check_bytes(size)
    return body


def _pieces(element: Element, paragraph_end: str) -> Iterator[str]:
    """Yield the text in an element. A table's row becomes one line, to keep its speaker, time and
    speech together."""
    name = local(element.tag)
    if name == "t":
        yield element.text or ""
    elif name in _CHARACTERS:
        yield _CHARACTERS[name]
    elif name not in _UNSEEN:
        for child in element:
            yield from _pieces(child, " " if name == "tr" else paragraph_end)
        if name in ("p", "tr"):
            yield paragraph_end
