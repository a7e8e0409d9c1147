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
    line = msgspec.json.format(msgspec.json.encode(record), indent=0)
    for first_byte, pattern in _UNSAFE_IN_JSON.items():
        if first_byte in line:
            line = re.sub(pattern, lambda found: b"\\u%04x" % ord(found[0].decode()), line)
    return line + b"\n"


def web_address(value: object) -> str | None:
    """Only these are put in a link or a manifest: another scheme may run a script."""
    is_one = isinstance(value, str) and re.fullmatch(r"(?i)https?://[^\s/\[\]]+(?:/.*)?", value)
    if not is_one:
        return None
    try:
        urlsplit(url := printable(str(value)).replace(" ", "%20"))
    except ValueError:  # its host has a character such as the full-width ＃
        return None
    return url


def clock(seconds: float) -> str:
    """H:MM:SS."""
    minutes, second = divmod(int(abs(seconds)), 60)
    return f"{'-' * (seconds <= -1)}{minutes // 60}:{minutes % 60:02}:{second:02}"


def table(result: Segmentation) -> str:
    stories = result.stories
    others = sum(story.kind == "other" for story in stories)
    count = f"{len(stories) - others} {'story' if len(stories) - others == 1 else 'stories'}"
    heading = f"{result.id}: {count}{f' and {others} other' if others else ''} ({result.model})"
    if not stories:
        return printable(heading) + "\n"
    is_rated = stories[0].confidence is not None
    header = ["#", *(["first word"] if stories[0].start is None else ["start", "end"]), "words"]
    rows = [header + ["confidence"] * is_rated]
    for number, story in enumerate(stories, 1):
        rows.append(
            [
                str(number),
                *_place(story),
                str(story.word_count),
                *[f"{story.confidence or 0:.2f}"] * is_rated,
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows)]
    titles = [
        "title",
        *("(other) " * (story.kind == "other") + (story.title or "") for story in stories),
    ]
    lines = [
        "  ".join([*map(str.rjust, row, widths), title]).rstrip()
        for row, title in zip(rows, titles)
    ]
    return "".join(printable(line) + "\n" for line in [heading, *lines])


def _place(story: Story) -> list[str]:
    if story.start is None or story.end is None:
        return [str(story.first_word)]
    return [clock(story.start), clock(story.end)]
