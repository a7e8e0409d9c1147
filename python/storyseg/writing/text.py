"""The two general formats: a table for people, and JSON Lines for programs."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

import msgspec

from storyseg.segmentation import Segmentation, Story
from storyseg.strings import printable

# Control characters, and those at which some tools end a line, by the byte that they begin with.
# Looking for that byte is far quicker than searching for the pattern.
_UNSAFE_IN_JSON = {b"\x7f": rb"\x7f", b"\xc2": rb"\xc2[\x80-\x9f]", b"\xe2": rb"\xe2\x80[\xa8\xa9]"}


def json_line(record: object) -> bytes:
    """A record as one line of JSON, with control characters escaped."""
    line = msgspec.json.format(msgspec.json.encode(record), indent=0)
    for first_byte, pattern in _UNSAFE_IN_JSON.items():
        if first_byte in line:
            line = re.sub(pattern, lambda found: b"\\u%04x" % ord(found[0].decode()), line)
    return line + b"\n"


def web_address(value: object) -> str | None:
    """The value if it is an http or https URL, else None. Another scheme could run a script."""
    if not (isinstance(value, str) and re.fullmatch(r"(?i)https?://[^\s/\[\]]+(?:/.*)?", value)):
        return None
    try:
        urlsplit(url := printable(value).replace(" ", "%20"))
    except ValueError:  # its host has a character such as the full-width ＃
        return None
    return url


def clock(seconds: float) -> str:
    """A time in seconds as H:MM:SS."""
    sign = "-" if seconds <= -1 else ""
    minutes, second = divmod(int(abs(seconds)), 60)
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{second:02}"


def table(result: Segmentation) -> str:
    """A heading that counts the units, and then a row for each, in aligned columns."""
    others = sum(story.kind == "other" for story in result.stories)
    stories = len(result.stories) - others
    count = "1 story" if stories == 1 else f"{stories} stories"
    if others:
        count += f" and {others} other"
    lines = [f"{result.id}: {count} ({result.model})"]
    if result.stories:
        columns = [_right_aligned(name, cells) for name, cells in _figures(result.stories).items()]
        titles = ["title", *map(_shown_title, result.stories)]
        lines += ("  ".join(row).rstrip() for row in zip(*columns, titles))
    return "".join(printable(line) + "\n" for line in lines)


def _figures(stories: list[Story]) -> dict[str, list[str]]:
    """The table's columns of numbers, by their headings."""
    columns = {"#": [str(number) for number in range(1, len(stories) + 1)]}
    if stories[0].start is None:
        columns["first word"] = [str(story.first_word) for story in stories]
    else:
        columns["start"] = ["" if each.start is None else clock(each.start) for each in stories]
        columns["end"] = ["" if each.end is None else clock(each.end) for each in stories]
    columns["words"] = [str(story.word_count) for story in stories]
    if stories[0].confidence is not None:
        columns["confidence"] = [f"{story.confidence or 0:.2f}" for story in stories]
    return columns


def _right_aligned(heading: str, cells: list[str]) -> list[str]:
    width = max(map(len, [heading, *cells]))
    return [cell.rjust(width) for cell in [heading, *cells]]


def _shown_title(story: Story) -> str:
    title = story.title or ""
    return f"(other) {title}" if story.kind == "other" else title
