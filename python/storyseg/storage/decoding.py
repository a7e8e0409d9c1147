"""Decodes bytes to text, for whole files and for streams."""

from __future__ import annotations

import codecs
import re
from typing import NamedTuple, NoReturn

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.storage.opening import GZIP_MAGIC, MAX_BYTES, Origin, opened
from storyseg.strings import counted

NEEDED = "storyseg needs a transcript: captions, a recogniser's JSON, a table or plain text"
SAVE_AS_TEXT = "save it as plain text or CSV"
_TRANSCRIBE = "storyseg needs its transcript, from Whisper for instance"
_BY_MIME_TYPE = {
    "audio": ("audio", _TRANSCRIBE),
    "video": ("video", _TRANSCRIBE),
    "image": ("an image", NEEDED),
    "pdf": ("a PDF", SAVE_AS_TEXT),
    "officedocument|opendocument|msword|ms-excel|ole|cfb": ("an office document", SAVE_AS_TEXT),
    "zip|tar|7z|rar|xz|zstd": ("an archive", "unpack it first; only gzip is read as it is"),
}

_TERMINAL_CODE = r"\x1b\[[\d;?]*[A-Za-z]"
# A line up to its last "erase line" code. A live recogniser sends one before it redraws the line.
_ERASED = r"(?m)^.*(?:\x1b\[2K(?:\r(?!\n))?|(?:\r|\x1b\[[01]?G)\x1b\[0?K|\x1b\[0?K\r(?!\n))"
# A carriage return or terminal code at the end of a chunk, whose meaning the next bytes may change.
_MAY_GO_ON = r"(?:\r|\x1b(?:\[[\d;?]*[A-Za-z]?)?){1,4}\Z"


class Decoded(NamedTuple):
    text: str  # with plain line ends and no colour codes
    warnings: tuple[str, ...]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Decode a whole file, and warn of a guessed encoding or of bytes that do not fit it."""
    warnings = []
    if encoding is None:
        encoding = _guessed(data)
        if not encoding.lower().startswith(("ascii", "utf")):
            warnings.append(f"its encoding was guessed to be {encoding}; if not, give --encoding")
    else:
        try:
            codecs.lookup(encoding)
        except LookupError:
            message = f"it declares the unknown encoding {encoding}: give --encoding"
            raise InputError(message) from None
    text = data.decode(encoding, "replace")
    if "\ufffd" in text and (lost := len(text) - len(data.decode(encoding, "ignore"))):
        warnings.append(
            f"{counted(lost, 'character')} not valid {encoding}, replaced by \ufffd;"
            " if it is in another encoding, give --encoding"
        )
    return Decoded(as_decoded(text), tuple(warnings))


def as_decoded(text: str) -> str:
    """Remove terminal codes, erased lines and byte-order marks, and make all line ends LF."""
    if "\x1b" in text:
        text = re.sub(_TERMINAL_CODE, "", re.sub(_ERASED, "", text))
    return (core.with_plain_line_ends(text) if "\r" in text else text).replace("\ufeff", "")


def read_text(origin: Origin) -> str:
    """Read and decode a whole file that is not a transcript, such as a table of metadata."""
    with opened(origin) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"it has over {MAX_BYTES >> 20} MB")
    return decode(data).text


class StreamDecoder:
    """Decodes bytes that arrive in pieces into lines, with no byte-order marks.

    Guessing an encoding takes the whole text. So unless one is given, a stream is taken as UTF-8,
    or as UTF-16 if it opens with that byte-order mark.
    """

    def __init__(self, encoding: str | None = None) -> None:
        self._encoding, self._head = encoding, b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self.unfinished = ""  # the line that has no end yet
        self._undecided = ""  # what follows it: half a line end, or half a terminal's code

    def lines(self, data: bytes, is_last: bool = False) -> list[str]:
        """The lines that these bytes finish, without their ends."""
        if self._decoder is None:
            data = self._head = self._head + data
            if len(data) < 2 and not is_last:
                return []
            self._decoder = self._decoder_for(data)
        text = self.unfinished + self._undecided + self._decoder.decode(data, is_last)
        tail = None if is_last else re.search(_MAY_GO_ON, text[-40:])
        self._undecided = tail[0] if tail else ""
        *lines, self.unfinished = as_decoded(text.removesuffix(self._undecided)).split("\n")
        return lines

    def _decoder_for(self, head: bytes) -> codecs.IncrementalDecoder:
        is_utf_16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        is_binary = head[:200].count(0) > 10 or head.startswith(GZIP_MAGIC)
        if is_binary and not (self._encoding or is_utf_16):
            _refuse_binary(head, None)
        encoding = self._encoding or ("utf-16" if is_utf_16 else "utf-8")
        return codecs.getincrementaldecoder(encoding)("replace")


def _refuse_binary(data: bytes, mime_type: str | None) -> NoReturn:
    if data[:1] == b"\xff" and data[1:2] >= b"\xe0":  # an MPEG frame, with no tag before it
        mime_type = "audio"
    known = (each for kind, each in _BY_MIME_TYPE.items() if re.search(kind, mime_type or ""))
    what, advice = next(known, ("binary data", f"{NEEDED}. If it is text, give its --encoding"))
    raise InputError(f"it seems to be {what}; {advice}")


def _guessed(data: bytes) -> str:
    import chardet

    if b"\x1b" in data:  # chardet takes a terminal's codes for a sign of binary data
        data = re.sub(_TERMINAL_CODE.encode(), b"", data)
    found = chardet.detect(data, max_bytes=len(data) or 1)
    return found["encoding"] or _refuse_binary(data, found["mime_type"])
