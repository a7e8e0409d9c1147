"""The size limits of one transcript, and quick checks of them that need little memory.

For scale, a 24-hour recording has about 250,000 words. With word times, in the most verbose JSON
layout, it takes 160 MB and has 4 million values.
"""

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.table import format_opening
from storyseg.storage.opening import MAX_BYTES

MAX_WORDS = 3_000_000
MAX_CHARACTERS = 30_000_000  # of text, so that one endless word is refused too
MAX_FIELDS = 20_000_000  # lines, cells, tags and JSON values
MAX_NESTING = 200

# Digits, spaces and most punctuation, which may belong to times; and UTF-8's continuation bytes.
_NOT_LETTERS = bytes([*range(ord("A")), *range(0x80, 0xC0)])
# To estimate the text in JSON or XML: the letters of a key or tag for each " or <, and how many
# times a recogniser's JSON may repeat each word.
_LETTERS_IN_A_NAME, _COPIES = 6, 3


def limit_error(amount: str) -> InputError:
    return InputError(f"it has over {amount}, the limit for one transcript")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise limit_error(f"{MAX_BYTES >> 20} MB")


def check_fields(text: str) -> None:
    """Refuse too many lines or fields before parsing, which would make an object of each."""
    if len(text) > MAX_FIELDS and sum(map(text.count, "\n\t,;[{<")) > MAX_FIELDS:
        raise limit_error(f"{MAX_FIELDS:,} lines and fields")


def check_words(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise limit_error(f"{MAX_CHARACTERS:,} characters of text")
    if len(text) > MAX_WORDS and core.count_words(text) > MAX_WORDS:
        raise limit_error(f"{MAX_WORDS:,} words")


def check_cues(cues: core.Cues) -> None:
    if cues.bytes() > MAX_WORDS:
        check_words(cues.text)


class SizeGuard:
    """Counts a large file's bytes and letters by the chunk, and raises once it passes a limit."""

    def __init__(self, head: bytes) -> None:
        format = format_opening(head)[0]
        self._is_binary = bool(format and format.is_binary)
        self._is_tagged = bool(format and format.names_its_fields)
        self._bytes = self._letters = 0

    def add(self, chunk: bytes) -> None:
        self._bytes += len(chunk)
        check_bytes(self._bytes)
        if self._is_binary:
            return
        letters = len(chunk.translate(None, _NOT_LETTERS))
        if self._is_tagged:
            names = chunk.count(b'"') + chunk.count(b"<")
            letters = (letters - _LETTERS_IN_A_NAME * names) // _COPIES
        self._letters += letters
        if self._letters > MAX_CHARACTERS:
            raise limit_error(f"{MAX_CHARACTERS:,} characters of text")
