"""storyseg.search and storyseg.threads."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any

from storyseg.errors import UsageError
from storyseg.indexing import database
from storyseg.indexing.filters import Day, Filter, story_filter
from storyseg.indexing.lexicon import IS_OTHER, quoted
from storyseg.indexing.queries import Query, near_spellings
from storyseg.indexing.rows import MATCHING, Row, story_row
from storyseg.native import core
from storyseg.strings import printable

_MOST_RANKED = 30_000  # stories; BM25 takes over a microsecond for each
_THREAD_FIELDS = (
    "id",
    "first_block",
    "date",
    "start",
    "end",
    "title",
    "link",
    "metadata",
    "repeat_of",
)


def search(
    index: str | os.PathLike[str],
    query: str,
    *,
    since: Day = None,
    until: Day = None,
    where: Mapping[str, Any] | None = None,
    other: bool = False,
    about: bool = False,
    limit: int | None = 20,
) -> list[Row]:
    """The stories that have all of the query's words and "phrases", best first by BM25.

    `since` and `until` are days, months or years, and are included. `where` holds values of metadata
    columns. `other` lets in adverts and the like, and `about` leaves out passing mentions.
    `pandas.DataFrame` takes the rows.
    """
    kept = story_filter(since, until, where, other)
    with database.for_reading(index) as db:
        db.execute("BEGIN")  # so that no hit is replaced between its ranking and its row
        wanted = Query.of(db, query)
        return [
            story_row(db, number)
            | {"snippet": _snippet(db, number, wanted), "score": round(score, 3)}
            for number, score in _best(db, wanted, about, kept, _limit(limit))
        ]


def _snippet(db: sqlite3.Connection, number: int, query: Query) -> str:
    (text,) = db.execute("SELECT text FROM texts WHERE story = ?", [number]).fetchone()
    return core.snippet(text, query.phrases)


def _best(
    db: sqlite3.Connection, query: Query, about: bool, kept: Filter, limit: int
) -> list[tuple[int, float]]:
    """Of very many, only the latest are ranked, and of those by preference the ones about the query."""

    def floor_of(match: str) -> int:
        latest = (
            f"SELECT s.number {MATCHING} AND {kept.sql} ORDER BY folded.rowid DESC LIMIT 1 OFFSET ?"
        )
        found = db.execute(latest, (match, *kept.values, _MOST_RANKED)).fetchone()
        return found[0] if found else 0

    def ranked(match: str, floor: int) -> list[tuple[int, float]]:
        ranking = f"""SELECT s.number, -bm25(folded, 3, 1, 0) AS score {MATCHING} AND folded.rowid > ?
            AND {kept.sql} ORDER BY score DESC, 1 LIMIT ?"""
        return db.execute(ranking, (match, floor, *kept.values, limit)).fetchall()

    match, narrower = query.expression(about), query.expression(about=True)
    floor = floor_of(match) if limit < _MOST_RANKED else 0
    if floor and not about and len(hits := ranked(narrower, floor_of(narrower))) == limit:
        return hits
    return ranked(match, floor)


def withheld(index: str | os.PathLike[str], query: str, about: bool = False, **filters: Any) -> int:
    """How many adverts and the like would match too."""
    kept = story_filter(**filters, other=True)
    with database.for_reading(index) as db:
        match = f"{Query.of(db, query).expression(about)} AND {quoted(IS_OTHER)}"
        count = f"SELECT count(*) {MATCHING} AND {kept.sql}"
        return db.execute(count, (match, *kept.values)).fetchone()[0]


def why_none(index: str | os.PathLike[str], query: str, where: Mapping[str, Any]) -> list[str]:
    """Likely slips in a search that found nothing."""
    has_column = "SELECT 1 FROM programmes, json_each(metadata) WHERE key = ? COLLATE NOCASE"
    with database.for_reading(index) as db:
        lacking = (
            name for name in where if not db.execute(has_column, [printable(name)]).fetchone()
        )
        near = near_spellings(db, query).items()
        return [
            *(f"no programme has the column {name!r}" for name in lacking),
            *(f"for {word}, the index has {', '.join(others)}" for word, others in near),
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
            condition = f"thread IN (SELECT thread {MATCHING} AND {kept.sql})"
            values = [Query.of(db, query).expression(), *kept.values]
        ranking = f"""SELECT thread FROM stories s WHERE {condition} AND {kept.sql} GROUP BY thread
            ORDER BY total(end - start) DESC, count(*) DESC, thread LIMIT ?"""
        # No query is left open, since the caller may pause for long, as in `threads | less`.
        for (number,) in db.execute(ranking, (*values, *kept.values, _limit(limit))).fetchall():
            if (thread := _thread(db, number, kept.sql, kept.values))["stories"]:
                yield thread


def _thread(db: sqlite3.Connection, number: int, condition: str, values: list[Any]) -> Row:
    query = f"""SELECT s.number FROM stories s JOIN programmes p ON p.number = programme
        WHERE thread = ? AND {condition} ORDER BY date, id, first_block"""
    with db:
        db.execute("BEGIN")  # so that no story is replaced between its number and its row
        stories = [
            story_row(db, each) for (each,) in db.execute(query, (number, *values)).fetchall()
        ]
    dates = [story["date"] for story in stories if story["date"]] or [None]
    return {
        "thread": number,
        "title": _most_typical([story["title"] for story in stories if story["title"]]),
        "first_date": dates[0],
        "last_date": dates[-1],
        "seconds": _seconds(stories),
        "seconds_without_repeats": _seconds([each for each in stories if not each["repeat_of"]]),
        "stories": [{name: story[name] for name in _THREAD_FIELDS} for story in stories],
    }


def _seconds(stories: list[Row]) -> float:
    return round(sum(((each["end"] or 0) - (each["start"] or 0) for each in stories), 0.0), 3)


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
