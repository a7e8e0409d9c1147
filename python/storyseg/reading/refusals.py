"""For a file that holds no transcript: what it seems to be, and what is needed."""

from __future__ import annotations

import re
from typing import NoReturn

from storyseg.errors import InputError

NEEDED = "storyseg needs a transcript: captions, a recogniser's JSON, a table or plain text"
_SAVE_AS_TEXT = "save it as plain text or CSV"
_CONVERT = "convert it to SRT or WebVTT"
_TRANSCRIBE = "storyseg needs its transcript, from Whisper for instance"

_BY_MIME_TYPE = {
    "audio": ("audio", _TRANSCRIBE),
    "video": ("video", _TRANSCRIBE),
    "image": ("an image", NEEDED),
    "pdf": ("a PDF", _SAVE_AS_TEXT),
    "officedocument|opendocument|msword|ms-excel|ole|cfb": ("an office document", _SAVE_AS_TEXT),
    "zip|tar|7z|rar|xz|zstd": ("an archive", "unpack it first; only gzip is read as it is"),
}
_BY_OPENING = {
    r"\{\\rtf": ("an RTF document", _SAVE_AS_TEXT),
    r"%!PS": ("PostScript", _SAVE_AS_TEXT),
    r"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b": ("a web page", _SAVE_AS_TEXT),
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


def refuse_binary(data: bytes, mime_type: str | None) -> NoReturn:
    if data[:1] == b"\xff" and data[1:2] >= b"\xe0":  # an MPEG frame, with no tag before it
        mime_type = "audio"
    for pattern, (what, advice) in _BY_MIME_TYPE.items():
        if re.search(pattern, mime_type or ""):
            _refuse(what, advice)
    _refuse("binary data", f"{NEEDED}. If it is text, give its --encoding")


def check_is_prose(text: str) -> None:
    """Anything at all can be read as plain text, so formats that are known not to be are stopped."""
    if found := _OTHER_TEXT.match(text):
        _refuse(*list(_BY_OPENING.values())[(found.lastindex or 1) - 1])


def _refuse(what: str, advice: str) -> NoReturn:
    raise InputError(f"it seems to be {what}; {advice}")
