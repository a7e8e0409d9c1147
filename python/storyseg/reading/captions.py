"""SRT and WebVTT. The scanner is cpp/reading/captions.cpp."""

from __future__ import annotations

import re

from storyseg.native import core
from storyseg.reading.recording import Recordings

_HEAD_CHARACTERS = 4096
_ENTITY = re.compile(r"&#?\w{1,10};")  # html.unescape alone would also change "R&notes"
# Machine translation spaces out the stamps, or gives them Chinese punctuation.
_TRANSLATED_STAMP = re.compile(r"(?:: |：)(\d\d)(?:: |：)(\d\d)[,，.] ?(\d{3})")


def is_captions(text: str) -> bool:
    return core.is_captions(with_plain_stamps(text[:_HEAD_CHARACTERS]))


def parse_captions(text: str) -> Recordings:
    return {"": core.read_captions(with_plain_stamps(text), entities_in(text))}


def entities_in(text: str) -> dict[str, str]:
    """What each of HTML's entities in the text stands for."""
    if "&" not in text:
        return {}
    import html

    return {entity: html.unescape(entity) for entity in set(_ENTITY.findall(text))}


def with_plain_stamps(text: str) -> str:
    is_translated = _TRANSLATED_STAMP.search(text, 0, _HEAD_CHARACTERS)
    return _TRANSLATED_STAMP.sub(r":\1:\2,\3", text) if is_translated else text
