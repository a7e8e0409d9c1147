"""For a file that holds no transcript: what it seems to be, and what is needed."""

from __future__ import annotations

import re
from typing import NoReturn

from storyseg.errors import InputError
from storyseg.storage.decoding import NEEDED, SAVE_AS_TEXT

_CONVERT = "convert it to SRT or WebVTT"

_BY_OPENING = {
    r"\{\\rtf": ("an RTF document", SAVE_AS_TEXT),
    r"%!PS": ("PostScript", SAVE_AS_TEXT),
    r"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b": ("a web page", SAVE_AS_TEXT),
    r"\[Script Info\]": ("SubStation Alpha subtitles", _CONVERT),
    r"<SAMI>": ("SAMI subtitles", _CONVERT),
    r"\{\d+\}\{\d+\}": ("MicroDVD subtitles", _CONVERT),
    r"<\?xml|<!DOCTYPE|<(?![biu]>|font)[\w:]+(?: [^<>]{0,500})?>\s*<": (
        "XML that is not TTML",
        NEEDED,
    ),
    r"(?=\S)[^`]{0,300}```json": ("JSON inside a Markdown page", "save the JSON alone"),
    r"version https://git-lfs": ("a Git LFS pointer", "fetch the file that it stands for"),
}
_OTHER_TEXT = re.compile(
    r"\s*(?:" + "|".join(f"({pattern})" for pattern in _BY_OPENING) + ")", re.IGNORECASE
)


def check_is_prose(text: str) -> None:
    """Anything at all can be read as plain text, so formats that are known not to be are stopped."""
    if found := _OTHER_TEXT.match(text):
        _refuse(*list(_BY_OPENING.values())[(found.lastindex or 1) - 1])


def _refuse(what: str, advice: str) -> NoReturn:
    raise InputError(f"it seems to be {what}; {advice}")
