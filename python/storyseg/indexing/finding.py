"""storyseg.search and storyseg.threads."""

from __future__ import annotations

import json
import os
import re
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from storyseg.errors import UsageError
from storyseg.indexing import database
from storyseg.indexing.queries import Day, match_expression, story_filter
from storyseg.writing.text import web_address

Row = dict[str, Any]

_STORY = """SELECT id, first_block, date, start, end, kind, title, thread, metadata, source FROM stories s
    JOIN programmes p ON p.number = programme JOIN texts ON texts.rowid = s.number"""
_SNIPPET = "SELECT snippet(texts, 1, '', '', '…', ?) FROM texts WHERE texts MATCH ? AND rowid = ?"
_YOUTUBE = re.compile(r"(?:^|\.)(?:youtube(?:-nocookie)?\.com|youtu\.be)$")


def search(
    index: str | os.PathLike[str],
    query: str,
    *,
    since: Day = None,
    until: Day = None,
    where: Mapping[str, Any] | None = None,
    other: bool = False,
    limit: int | None = 20,
) -> list[Row]:
    """The stories that have all of the query's words and "phrases", best first by BM25.

    `since` and `until` are days, months or years, and are included. `where` holds values of metadata
    columns. `other` lets in adverts and the like. `pandas.DataFrame` takes the rows.
    """
    kept = story_filter(since, until, where, other)
    ranking = f"""SELECT s.number, -bm25(texts, 3, 1, 1) AS score FROM texts CROSS JOIN stories s
        ON s.number = texts.rowid WHERE texts MATCH ? AND {kept.sql} ORDER BY score DESC, 1 LIMIT ?"""
    with database.for_reading(index) as db:
        db.execute("BEGIN")  # so that no hit is replaced between its ranking and its row
        if not (match := match_expression(db, query)):
            return []
        length = 28 if database.parted(query) == query else 60
        return [
            _story(db.execute(f"{_STORY} WHERE s.number = ?", [number]).fetchone())
            | {
                "snippet": database.unparted(
                    db.execute(_SNIPPET, (length, match, number)).fetchone()[0]
                ),
                "score": round(score, 3),
            }
            for number, score in db.execute(
                ranking, (match, *kept.values, _limit(limit))
            ).fetchall()
        ]


def threads(
    index: str | os.PathLike[str],
    query: str | None = None,
    *,
    since: Day = None,
    until: Day = None,
    where: Mapping[str, Any] | None = None,
    limit: int | None = None,
) -> list[Row]:
    """The threads, by their airtime. With a query, those of which a story matches it.

    Only the stories that pass the filters of `search` are listed and counted.
    """
    return list(each_thread(index, query, since, until, where, limit))


def each_thread(
    index: str | os.PathLike[str],
    query: str | None,
    since: Day,
    until: Day,
    where: Mapping[str, Any] | None,
    limit: int | None,
) -> Iterator[Row]:
    kept = story_filter(since, until, where)
    with database.for_reading(index) as db:
        condition, values = "thread IS NOT NULL", []
        if query:
            condition = f"""thread IN (SELECT thread FROM texts CROSS JOIN stories s
                ON s.number = texts.rowid WHERE texts MATCH ? AND {kept.sql})"""
            values = [match_expression(db, query) or '""', *kept.values]
        ranking = f"""SELECT thread FROM stories s WHERE {condition} AND {kept.sql} GROUP BY thread
            ORDER BY total(end - start) DESC, count(*) DESC, thread LIMIT ?"""
        # No query is left open, since the caller may pause for long, as in `threads | less`.
        for (number,) in db.execute(ranking, (*values, *kept.values, _limit(limit))).fetchall():
            if (thread := _thread(db, number, kept.sql, kept.values))["stories"]:
                yield thread


def _thread(db: sqlite3.Connection, number: int, condition: str, values: list[Any]) -> Row:
    query = f"{_STORY} WHERE thread = ? AND {condition} ORDER BY date, id, first_block"
    stories = [_story(row) for row in db.execute(query, (number, *values))]
    dates = [story["date"] for story in stories if story["date"]] or [None]
    fields = ("id", "first_block", "date", "start", "end", "title", "link")
    return {
        "thread": number,
        "title": _most_typical([story["title"] for story in stories if story["title"]]),
        "first_date": dates[0],
        "last_date": dates[-1],
        "seconds": round(
            sum(((each["end"] or 0) - (each["start"] or 0) for each in stories), 0.0), 3
        ),
        "stories": [{name: story[name] for name in fields} for story in stories],
    }


def _most_typical(titles: list[str]) -> str | None:
    """The one whose words most of the others have; of equals, the first."""
    from collections import Counter

    words = [set(re.findall(r"\w{4,}", title.lower())) for title in titles]
    counts = Counter(word for each in words for word in each)
    shared = [sum(counts[word] - 1 for word in each) / (len(each) + 3) for each in words]
    return titles[shared.index(max(shared))] if titles else None


def _limit(limit: int | None) -> int:
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise UsageError(f"the limit must be a whole number above 0, not {limit!r}")
    return min(limit or 2**62, 2**62)


def _story(row: tuple[Any, ...]) -> Row:
    id, first_block, date, start, end, kind, title, thread, metadata, source = row
    columns = json.loads(metadata)
    return {
        "id": id,
        "first_block": first_block,
        "date": date,
        "start": start,
        "end": end,
        "kind": kind,
        "title": title and database.unparted(title),
        "link": _link(columns.get("media"), start),
        "thread": thread,
        "source": source,
        "metadata": columns,
    }


def _link(media: object, start: float | None) -> str | None:
    """It plays the recording from that time. Any scheme but those of the web and of files gives none."""
    if not isinstance(media, str):
        return None
    if not (url := web_address(media)):
        if re.match(r"(?i)\s*(?!file:)[a-z][a-z\d+.\s-]+:", media):
            return None
        path = media.replace("\\", "/")
        url = (
            path
            if path.lower().startswith("file:")
            else "file:///" * (path[1:2] == ":") + quote(path, "/:" if path[1:2] == ":" else "/")
        )
    if start is None:
        return url
    parts, start = urlsplit(web_address(media) or ""), max(start, 0)
    if _YOUTUBE.search(parts.netloc.lower()):
        key = "start" if parts.path.startswith("/embed/") else "t"
        others = [pair for pair in parse_qsl(parts.query) if pair[0] not in ("t", "start")]
        return parts._replace(query=urlencode([*others, (key, int(start))]), fragment="").geturl()
    return f"{url.partition('#')[0]}#t={start:.3f}".rstrip("0").rstrip(".")
