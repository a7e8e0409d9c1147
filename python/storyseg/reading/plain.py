"""Plain text. cpp/reading/plain.cpp joins its lines."""

from __future__ import annotations

import re

from storyseg.native import core
from storyseg.reading.limits import check_words
from storyseg.reading.recording import Recording
from storyseg.reading.stamps import stamped_lines

_BOLD_OPENING = r"(?m)^\*\*([^*\n]{1,60})\*\*"
_LRC_LINE = re.compile(r"^[^\S\n]*\[\d+:\d\d\.\d\d", re.MULTILINE)
_LRC_TAGS = r"(?m)^[^\S\n]*\[(?:a[lru]|by|la|length|lr|offset|re|ti|tool|ve|#):[^\[\]\n]*\]\s*?$|<\d+:\d\d\.\d{2,3}>"


def parse_plain(text: str) -> Recording:
    check_words(text)
    text = re.sub(_BOLD_OPENING, r"\1", text) if "**" in text else text
    text = re.sub(_LRC_TAGS, "", text) if _LRC_LINE.search(text, 0, 1000) else text
    lines = list(map(str.strip, text.splitlines()))
    return core.read_lines(lines, stamped_lines(lines))
