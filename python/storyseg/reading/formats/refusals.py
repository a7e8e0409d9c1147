"""Recognises text formats that storyseg does not read, to say what they are and what to do."""

from __future__ import annotations

import re

from storyseg.errors import InputError
from storyseg.storage.decoding import NEEDED, SAVE_AS_TEXT

_CONVERT = "convert it to SRT or WebVTT"

_BY_OPENING = {
    r"\{\\rtf": ("an RTF document", SAVE_AS_TEXT),
    r"%!PS": ("PostScript", SAVE_AS_TEXT),
    r"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b": ("a web page", SAVE_AS_TEXT),
    r"(?s:.{0,4000}?)^(?:\[Script Info\]|\[V4\+? Styles\]|Dialogue: ?(?:Marked=)?\d+,\d+:\d\d:)": (
        "SubStation Alpha subtitles",
        _CONVERT,
    ),
    r'(?:.*\n){0,5}(?:File type = )?"(?:ooTextFile|Praat chronological TextGrid)': (
        "a Praat TextGrid",
        "tabulate it in Praat, and save the table with the columns start, end and text",
    ),
    r"<SAMI>": ("SAMI subtitles", _CONVERT),
    r"\{\d+\}\{\d+\}": ("MicroDVD subtitles", _CONVERT),
    r"<\?xml|<!DOCTYPE|<(?![biu]>|font|a )[\w:]+(?: [^<>]{0,500})?>\s*<": (
        "XML that is not TTML",
        NEEDED,
    ),
    r"(?=\S)[^`]{0,300}```json": ("JSON inside a Markdown page", "save the JSON alone"),
    r"version https://git-lfs": ("a Git LFS pointer", "fetch the file that it stands for"),
}


def refuse_if_known(text: str) -> bool:
    """Raise an InputError for such a format, which would otherwise be read as prose. Else False."""
    head = text[:8192].lstrip()
    for opening, (what, advice) in _BY_OPENING.items():
        if re.match(opening, head, re.IGNORECASE | re.MULTILINE):
            raise InputError(f"it seems to be {what}; {advice}")
    return False
