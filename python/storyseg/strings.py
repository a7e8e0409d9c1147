"""Text that is safe to write and to show."""

import re

# A terminal would obey these, and some tools end a line at them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def encodable(name: str) -> str:
    """A file name that is not valid Unicode, with its odd bytes spelt out."""
    return name.encode(errors="backslashreplace").decode()


def printable(text: str) -> str:
    """One line that is safe to show, also for such a name."""
    return encodable(_CONTROL.sub(" ", text))


def counted(count: int, noun: str) -> str:
    """Such as "1 cue" or "1,200 cues"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
