"""What one transcript may hold. A 24-hour recording has about 250,000 words, and with word times
takes 160 MB and 4 million values in the wordiest JSON. Each check is quick and needs no memory."""

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.table import format_opening
from storyseg.storage.opening import MAX_BYTES

MAX_WORDS = 3_000_000
MAX_CHARACTERS = 30_000_000  # of text, so that one endless word is refused too
MAX_FIELDS = 20_000_000  # lines, cells, tags and JSON values
MAX_NESTING = 200

# What may be part of a time, and the bytes that only go on with a character of UTF-8.
_NOT_LETTERS = bytes([*range(ord("A")), *range(0x80, 0xC0)])
_LETTERS_IN_A_NAME, _COPIES = 6, 3


def refuse(amount: str) -> InputError:
    return InputError(f"it has over {amount}, the limit for one transcript")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise refuse(f"{MAX_BYTES >> 20} MB")


def check_fields(text: str) -> None:
    """Before parsing, which makes an object of each."""
    if len(text) > MAX_FIELDS and sum(map(text.count, "\n\t,;[{<")) > MAX_FIELDS:
        raise refuse(f"{MAX_FIELDS:,} lines and fields")


def check_words(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise refuse(f"{MAX_CHARACTERS:,} characters of text")
    if len(text) > MAX_WORDS and core.count_words(text) > MAX_WORDS:
        raise refuse(f"{MAX_WORDS:,} words")


def check_cues(cues: core.Cues) -> None:
    if cues.bytes() > MAX_WORDS:
        check_words(cues.text)


class Gauge:
    """Refuses a large file from its bytes as they pass, before any is decoded or kept."""

    def __init__(self, head: bytes) -> None:
        format = format_opening(head)[0]
        self._is_binary = bool(format and format.is_binary)
        # JSON and XML name every field, and a recogniser's JSON may hold each word several times.
        self._is_tagged = bool(format and format.names_its_fields)
        self._bytes = self._letters = 0

    def add(self, chunk: bytes) -> None:
        self._bytes += len(chunk)
        check_bytes(self._bytes)
        if self._is_binary:
            return
        letters = len(chunk.translate(None, _NOT_LETTERS))
        if self._is_tagged:
            letters = (
                letters
                - _LETTERS_IN_A_NAME * chunk.count(b'"')
                - _LETTERS_IN_A_NAME * chunk.count(b"<")
            ) // _COPIES
        self._letters += letters
        if self._letters > MAX_CHARACTERS:
            raise refuse(f"{MAX_CHARACTERS:,} characters of text")
