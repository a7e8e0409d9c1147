"""SRT and WebVTT. The scanner is cpp/reading/captions.cpp."""

from __future__ import annotations

import re

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.source import Source
from storyseg.transcript import Transcript

_HEAD_CHARACTERS = 4096
_FIRST_TIMING_LINE = re.compile(r"\s*(?:\d+[^\S\n]*\n)?(.*)")
_SENTENCE_ABOUT_WEBVTT = re.compile(r"\s*WEBVTT [a-z].*[.!?]")
_ENTITY = re.compile(r"&#?\w{1,10};")  # html.unescape alone would also change "R&notes"
# Machine translation spaces out the stamps, or gives them Chinese punctuation.
_TRANSLATED_STAMP = re.compile(r"(?:: |：)(\d\d)(?:: |：)(\d\d)[,，.] ?(\d{3})")
_SPACED_NUMBER = re.compile(r": \d")  # a quick test that spares most files the slower one above


def is_captions(text: str) -> bool:
    """True if the text opens as SRT, WebVTT or SBV does."""
    head = text[:_HEAD_CHARACTERS]
    is_prose = _SENTENCE_ABOUT_WEBVTT.match(head) and "-->" not in text
    return not is_prose and core.is_captions(with_plain_stamps(head))


def parse(source: Source) -> list[Transcript]:
    text = with_plain_stamps(source.text)
    if source.is_string and not core.is_captions(_FIRST_TIMING_LINE.match(text)[1]):  # type: ignore[index]
        raise InputError("captions in a string must open with a cue")
    return [source.transcript(core.read_captions(text, entities_in(text)))]


def entities_in(text: str) -> dict[str, str]:
    """A map from each HTML entity in the text, such as `&amp;`, to its character."""
    if "&" not in text:
        return {}
    import html

    return {entity: html.unescape(entity) for entity in set(_ENTITY.findall(text))}


def with_plain_stamps(text: str) -> str:
    """Repair the time stamps of captions that went through machine translation."""
    head = text[:_HEAD_CHARACTERS]
    is_translated = ("：" in head or _SPACED_NUMBER.search(head)) and _TRANSLATED_STAMP.search(head)
    return _TRANSLATED_STAMP.sub(r":\1:\2,\3", text) if is_translated else text
