"""A story of the index, as `search`, `threads` and `airtime` give it."""

from __future__ import annotations

import json
import re
import sqlite3
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from storyseg.writing.text import web_address

Row = dict[str, Any]

# The stories that match an FTS5 expression. CROSS JOIN makes SQLite begin with the match.
MATCHING = "FROM folded CROSS JOIN stories s ON s.number = folded.rowid WHERE folded MATCH ?"
_STORY = """SELECT p.id, s.first_block, p.date, s.start, s.end, s.kind, title, s.thread, p.source,
        p.metadata, first_programme.id, first.first_block
    FROM stories s JOIN programmes p ON p.number = s.programme JOIN texts ON story = s.number
    LEFT JOIN stories first ON first.number = s.repeat_of
    LEFT JOIN programmes first_programme ON first_programme.number = first.programme
    WHERE s.number = ?"""
_YOUTUBE = re.compile(r"(?:^|\.)(?:youtube(?:-nocookie)?\.com|youtu\.be)$")


def story_row(db: sqlite3.Connection, number: int) -> Row:
    *own, thread, source, metadata, first_id, first_block = db.execute(_STORY, [number]).fetchone()
    row = dict(zip(("id", "first_block", "date", "start", "end", "kind", "title"), own))
    columns = json.loads(metadata)
    return row | {
        "link": _link(columns.get("media"), row["start"]),
        "thread": thread,
        "source": source,
        "metadata": columns,
        "repeat_of": None if first_id is None else {"id": first_id, "first_block": first_block},
    }


def story_text(db: sqlite3.Connection, number: int) -> str:
    return db.execute("SELECT text FROM texts WHERE story = ?", [number]).fetchone()[0]


def _link(media: object, start: float | None) -> str | None:
    """A URL that plays the recording from `start`, or None unless it is on the web or a file."""
    if not isinstance(media, str):
        return None
    if not (url := web_address(media)):
        if re.match(r"(?i)\s*(?!file:)[a-z][a-z\d+.\s-]+:", media):
            return None
        path = media.replace("\\", "/")
        if path.lower().startswith("file:"):
            url = path
        elif path[1:2] == ":":  # a Windows drive
            url = f"file:///{quote(path, '/:')}"
        else:
            url = quote(path)
    if start is None:
        return url
    parts, start = urlsplit(web_address(media) or ""), max(start, 0)
    if _YOUTUBE.search(parts.netloc.lower()):
        key = "start" if parts.path.startswith("/embed/") else "t"
        others = [pair for pair in parse_qsl(parts.query) if pair[0] not in ("t", "start")]
        return parts._replace(query=urlencode([*others, (key, int(start))]), fragment="").geturl()
    return f"{url.partition('#')[0]}#t={start:.3f}".rstrip("0").rstrip(".")
