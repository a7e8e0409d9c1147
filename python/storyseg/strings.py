"""Text that is safe to write and to show."""

import re

# A terminal would obey these control characters, and some tools end a line at them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def encodable(name: str) -> str:
    """Escape what UTF-8 cannot encode, such as the odd bytes of a file name."""
    return name.encode(errors="backslashreplace").decode()


def printable(text: str) -> str:
    """The text as one line that is safe to show, with a space for each control character."""
    return encodable(_CONTROL.sub(" ", text))


def one_line(text: str) -> str:
    """The text as `printable` gives it, with each run of white space cut to one space."""
    return " ".join(printable(text).split())


def counted(count: int, noun: str) -> str:
    """A number with its noun in the singular or plural, such as "1 cue" or "1,200 cues"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
