"""A result may replace an earlier result, and nothing else."""

from __future__ import annotations

import filecmp
import re
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from storyseg.files import atomic_file, has_content, refuse_to_replace
from storyseg.native import core
from storyseg.writing.chapters import WEBVTT_HEADER

_HEAD_BYTES = 2**16
_OPENINGS = (
    r".*: \d+ stor(?:y|ies)(?: and \d+ other)? \(.*\)\n(?: *#  |\n|\Z)",
    r'\{"format_version": \d+, "id": ',
    WEBVTT_HEADER,
    r'\{\n  "version": "1.2.0",\n  "chapters": \[',
    r";FFMETADATA1\n(?:\n\[CHAPTER\]\nTIMEBASE=1/1000\n|\Z)",
    r"TITLE: .*\nFCM: NON-DROP FRAME\n\n001 .*\n.*\n\* CHAPTERS BY STORYSEG\n",
    r"<\?xml .*\n<!-- stories by storyseg -->\n",
    r'(?s:\{\n  "@context": "http://iiif.io/.*"Chapters by storyseg")',
    r"id,story,start,end,first_word,",
    r"# .*\n\n## .*\n\n\*\d+:\d\d:\d\d–\d+:\d\d:\d\d[*,]",
    r"(?s:<!doctype html>.* · storyseg</title>)",
)
_LISTINGS = (
    r'\{"id": .*"snippet": |\{"thread": \d+, "title": ',
    r"id,first_block,date,start,|thread,title,first_date,|thread  first  ",
    r".*\n    .* · (?:thread \d+|other)\n",
    r"(?s:<!doctype html>.*<title>(?:Threads|Stories: ).* · storyseg</title>)",
)
_LISTED_CHAPTER = r"(?:(\d+:[\d:]+) |\d+\.\d{6}\t(\d+\.\d{6})\t)(.+)"  # YouTube's and Audacity's
_SLOWEST_SPEECH = 0.7  # words a second


def result_file(path: Path, format: str, force: bool) -> AbstractContextManager[BinaryIO]:
    """As `atomic_file`. A corpus file may hold corrections, so only its equal replaces it."""
    if force or not has_content(path) or _is_result(_head(path)):
        return atomic_file(path)

    def refuse() -> None:
        is_corpus = '"blocks"' in _head(path)[:2000]
        refuse_to_replace(
            path,
            "it is a corpus file, and may hold corrections"
            if is_corpus
            else "it is not an earlier result of storyseg",
        )

    def check(draft: Path) -> None:
        """A document without times has no mark of ours, but for the heading that it would get."""
        heading = _head(draft).partition("\n")[0] + "\n\n## "
        is_same = format == "markdown" and _head(path).startswith(heading)
        if not (is_same or filecmp.cmp(draft, path, shallow=False)):
            refuse()

    return atomic_file(path, check=check)


def listing_file(path: Path, force: bool) -> AbstractContextManager[BinaryIO]:
    """The same for hits and threads, which replace only their like."""
    if not force and has_content(path) and not _is_listing(_head(path)):
        refuse_to_replace(path, "it is not an earlier listing of storyseg")
    return atomic_file(path)


def _head(path: Path) -> str:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES).decode(errors="replace")


def _is_listing(head: str) -> bool:
    return any(re.match(opening, head) for opening in _LISTINGS)


def _is_result(head: str) -> bool:
    return any(re.match(opening, head) for opening in _OPENINGS) or _is_chapter_list(head)


def _is_chapter_list(head: str) -> bool:
    """A transcript can have the same form, but has far more words for its time."""
    lines = [re.fullmatch(_LISTED_CHAPTER, line) for line in head.split("\n")[:-1]]
    chapters = list(filter(None, lines))
    if not chapters or len(chapters) < len(lines):
        return False
    seconds = core.parse_clock(chapters[-1][1] or chapters[-1][2]) or 0
    return sum(core.count_words(each[3]) for each in chapters) < _SLOWEST_SPEECH * seconds
