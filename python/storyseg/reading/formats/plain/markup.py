"""Removes Markdown, caption tags and LRC's tags from plain text, keeping its line numbers.

Each kind of markup is removed only if the text shows signs of it. A Markdown parser would not do:
it joins lines, and in prose that is not Markdown it would take words for markup.
"""

from __future__ import annotations

import re

from storyseg.native import core
from storyseg.reading.formats.captions import entities_in
from storyseg.results.dates import date_in

_FRONT_MATTER = r"\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n)*[\w\"' -]{1,40}[:=])((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
_DATE_FIELD = r"(?im)^(?:air_?|publish(?:ed)?_?|upload_?)?(?:date|published) *[:=](.*)"
_STAMP = r"[\[(]?\d+:\d\d"
# These are separate patterns, because a search is quick for one that begins with a literal.
_MARKDOWN_SIGNS = (
    *(r"\*\*(?<![A-Za-z\d]..)\S.*?\*\*", r"__\w*[^\w\n].*?__", r"\]\(\S+\)", r"\\\[", r"\n#{1,6} "),
    *(rf"{mark}{_STAMP}" for mark in (r"\*", "_", "`", r"\n(?:[-*+>]|\d+\.) +")),
)
_EMPHASIS = r"(?<![\\*A-Za-z\d])(\*{1,3})(?![\s*])([^*\n]*[^\s*\\]) ?\1(?!\*)"
_LINK = r"\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\((?:[^()\n]|\([^()\n]*\))*\)"
# Each rule has a string without which it cannot match, a pattern, and its replacement.
_MARKDOWN = (
    ("-->", r"<!--.*?-->", ""),
    # Horizontal rules, code fences and link definitions; then bullets and quotation marks.
    ("\n", r"(?m)^ {0,3}(?:(?:[-*_=] *){3,}|```\w*|\[[^\]\n]+\]: +\S+://.*)$", ""),
    ("\n", rf"(?m)^[ \t]*(?:(?:[-*+>]|\d+[.)](?= +[*_`\\]*{_STAMP}| +\*\*)) +|>$)+", ""),
    ("#", r"(?m)^ {0,3}#{1,6} +| *\{#[^{}\n]*\}| +#+ *$", ""),  # the marks of headings
    ("](", r"!\[[^\]\n]*\]\([^()\n]*\)", ""),  # images
    ("](", _LINK, lambda link: _linked(link[1])),
    ("</", r"<(a|sub|sup|small|span|time)\b[^<>]*>([^<>\n]*)</\1>", lambda tag: _linked(tag[2])),
    ("[", r"[\[(](\[\d+:[\d:.]+\])[\])]", r"\1"),  # a linked stamp that had brackets already
    ("*", _EMPHASIS, r"\2"),
    ("*", _EMPHASIS, r"\2"),  # again, for one inside another
    ("_", r"(?<![\\\w])(_{1,3})(?![\s_])(.*?[^\s_\\])\1(?!\w)", r"\2"),
    ("`", r"`([^`\n]+)`", r"\1"),
    ("\\", r"(?m)\\(?:([!-/:-@\[-`{-~])|$)", r"\1"),  # backslash escapes
)
_CAPTION_TAG = r"(?i)</(?:font|[biucv]|span|em|strong)>|\{\\an\d\}|<font |<v "
_SLOWEST_PACE = 6  # seconds a word
_LRC_STAMP = r"\[(\d+):(\d\d)([.:])(\d{2,3})\]"
_LRC_TAG = r"(?m)^[^\S\n]*\[(?:a[lru]|by|la|length|lr|offset|re|ti|tool|ve|#):[^\[\]\n]*\][^\S\n]*$"


def without_markup(text: str) -> tuple[str, str | None]:
    """The text without its markup, and the date in its front matter if it has one."""
    # Text that is copied from a web page has no-break spaces in its stamps.
    text, date = text.replace("\xa0", " ").replace("\u202f", " "), None
    if front := _front_matter(text):
        field = re.search(_DATE_FIELD, front[2])
        date = date_in(field[1]) if field else None
        text = "\n" * front[0].count("\n") + text[front.end() :]
    head = "\n" + text[:4000]
    if front or any(re.search(sign, head) for sign in _MARKDOWN_SIGNS):
        text = without_markdown(text)
    if "<" in text or "{\\" in text:
        text = _without_caption_tags(text)
    if re.search(f"\n{_LRC_STAMP}", head):
        text = _without_lrc_markup(text)
    return text, date


def _front_matter(text: str) -> re.Match[str] | None:
    """Match YAML or TOML front matter, but not speakers' turns between two horizontal rules.

    The two look alike, but keys are mostly in lower case and names are capitalised.
    """
    found = re.match(_FRONT_MATTER, text) if text.lstrip()[:3] in ("---", "+++") else None
    keys = re.findall(r"(?m)^[\"']?(\w[\w -]*)[\"']? ?[:=]", found[2]) if found else []
    is_usual = any(key.lower().strip() in ("title", "date") for key in keys)
    return found if is_usual or 2 * sum(key[0].islower() for key in keys) > len(keys) else None


def without_markdown(text: str) -> str:
    for needed, pattern, replacement in _MARKDOWN:
        if needed in text + "\n":
            text = re.sub(pattern, replacement, text)
    return text


def _linked(words: str) -> str:
    """The words of a link. A time stamp keeps its brackets, so that it is recognised as one."""
    return f"[{words}]" if re.fullmatch(r"\d+:[\d:.]+", words) else words


def _without_caption_tags(text: str) -> str:
    """Remove caption tags if the lines have stamps or are mostly wrapped in tags.

    In a text about HTML the tags stand inside sentences, and are kept.
    """
    edges = r"(?m)^(?:\W*[\d:/., T-]+\W*)?(?:<\w|\{\\)|>[^\S\n]*$"
    if not re.search(_CAPTION_TAG, text):
        return text
    is_stamped = re.search(rf"(?m)^{_STAMP}", text)
    if is_stamped or len(re.findall(edges, text)) >= 0.5 * len(re.findall(r"(?m)^.", text)):
        return core.without_markup(text, entities_in(text))
    return text


def _without_lrc_markup(text: str) -> str:
    """Remove LRC's tags, apply its offset, and rewrite its stamps as [mm:ss.fff]."""
    stamps = re.findall(_LRC_STAMP, text)
    if stamps[0][2] == ":" and not _has_hundredths(stamps, text):
        return text
    offset = re.search(r"(?m)^\[offset: *([-+]?\d{1,9}) *\]", text)

    def moved(stamp: re.Match[str]) -> str:
        seconds = 60 * int(stamp[1]) + float(f"{stamp[2]}.{stamp[4]}")
        seconds = max(seconds - (int(offset[1]) / 1000 if offset else 0), 0)  # + means sooner
        return f"[{int(seconds // 60):02}:{seconds % 60:06.3f}]"

    text = re.sub(rf"{_LRC_TAG}|<\d+:\d\d[.:]\d{{2,3}}>", "", text)
    return _with_one_stamp_a_line(re.sub(_LRC_STAMP, moved, text))


def _with_one_stamp_a_line(text: str) -> str:
    """Repeat a line for each of its stamps. LRC writes a refrain once, behind all of its times."""
    lines = [re.match(r"((?:\[\d+:[\d.]+\])*)(.*)", line) for line in text.split("\n")]
    parts = [
        (re.findall(r"[\d:.]+", line[1]), line[2]) for line in lines if line and line[0].strip()
    ]
    if not all(stamps for stamps, _ in parts) or all(len(stamps) == 1 for stamps, _ in parts):
        return text
    sung = sorted(
        (core.parse_clock(s) or 0, f"[{s}]{words}") for stamps, words in parts for s in stamps
    )
    return "\n".join(line for _, line in sung)


def _has_hundredths(stamps: list[tuple[str, ...]], text: str) -> bool:
    """True if [00:12:50] means minutes, seconds and hundredths here, as it may in LRC."""
    if re.search(_LRC_TAG, text) or any(int(each[3]) > 59 for each in stamps):
        return True
    is_glued = len(stamps) > 2 and not re.search(rf"{_LRC_STAMP}\s", text)
    last_as_hours = core.parse_clock(":".join([*stamps[-1][:2], stamps[-1][3]])) or 0
    is_too_slow = last_as_hours > _SLOWEST_PACE * core.count_words(text) and not int(stamps[0][0])
    return is_glued and is_too_slow
