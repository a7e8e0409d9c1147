"""storyseg.search and storyseg.threads."""

from __future__ import annotations

import os
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from storyseg.errors import UsageError
from storyseg.indexing import database
from storyseg.indexing.filters import Day, Filter, story_filter
from storyseg.indexing.lexicon import IS_OTHER, quoted
from storyseg.indexing.queries import Query, near_spellings
from storyseg.indexing.rows import MATCHING, Row, story_row, story_text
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
    """Find the stories in an index that match a query, best first.

    Hits are ranked by BM25, in which a title counts three times. To stay fast, it ranks at most
    30,000 stories, unless `limit` is at least that or is `None`. If more match, it first leaves out
    passing mentions, as `about` does, provided that `limit` hits remain. Then it ranks the 30,000
    that were indexed last.

    Args:
        index: The path of an index that `storyseg.index` made.
        query: Words and `"quoted phrases"`, all of which a story must have. `Iran OR Israel` finds
            either word, and `Zelensk*` allows any ending. Case and accents are ignored. A word also
            finds other words with the same stem, unless it is quoted or is a name.
        since: The first day, month or year to include, such as `"2024-05"` or a `datetime.date`.
        until: The last day, month or year to include.
        where: Metadata values that a programme must have, such as `{"channel": "BBC"}`.
        other: Whether to search the units of the kind `other` too, such as adverts and credits.
        about: Whether to leave out passing mentions. Each word must then be in the story's title,
            or be used three times and at least once in 200 words.
        limit: The most hits to return, or `None` for all.

    Returns:
        A dictionary for each hit, as `storyseg search -f jsonl` writes them; `pandas.DataFrame`
            takes the list. `id`, `date`, `source` and `metadata` are its programme's, and
            `first_block`, `start`, `end`, `kind` and `title` are the story's. Cite a story by its
            `id` and `first_block`. `snippet` is the matching passage, `score` its BM25, and
            `thread` the number of its thread. `link` plays the programme's `media` from the story's
            start. `repeat_of` is `None`, or the `id` and `first_block` of the story's first airing.
    """
    filters = story_filter(since, until, where, other)
    with database.for_reading(index) as db:
        db.execute("BEGIN")  # so that no hit is replaced between its ranking and its row
        wanted = Query.of(db, query)
        hits = []
        for number, score in _best(db, wanted, about, filters, _checked_limit(limit)):
            snippet = core.snippet(story_text(db, number), wanted.phrases)
            hits.append(story_row(db, number) | {"snippet": snippet, "score": round(score, 3)})
        return hits


def _best(
    db: sqlite3.Connection, query: Query, about: bool, filters: Filter, limit: int
) -> list[tuple[int, float]]:
    """The number and score of the best hits.

    If too many stories match to rank them all, only the latest are ranked. Those that are about the
    query are then preferred, provided that there are enough of them.
    """

    def cutoff_for(match: str) -> int:
        """The story number above which _MOST_RANKED stories match, or 0 if no more do."""
        latest = f"""SELECT s.number {MATCHING} AND {filters.sql}
            ORDER BY folded.rowid DESC LIMIT 1 OFFSET ?"""
        found = db.execute(latest, (match, *filters.values, _MOST_RANKED)).fetchone()
        return found[0] if found else 0

    def ranked(match: str, cutoff: int) -> list[tuple[int, float]]:
        ranking = f"""SELECT s.number, -bm25(folded, 3, 1, 0) AS score {MATCHING} AND folded.rowid > ?
            AND {filters.sql} ORDER BY score DESC, 1 LIMIT ?"""
        return db.execute(ranking, (match, cutoff, *filters.values, limit)).fetchall()

    match, narrower = query.expression(about), query.expression(about=True)
    cutoff = cutoff_for(match) if limit < _MOST_RANKED else 0
    if cutoff and not about and len(hits := ranked(narrower, cutoff_for(narrower))) == limit:
        return hits
    return ranked(match, cutoff)


def withheld(index: str | os.PathLike[str], query: str, about: bool = False, **options: Any) -> int:
    """Count the matching units of the kind `other`, which a search leaves out by default."""
    filters = story_filter(**options, other=True)
    with database.for_reading(index) as db:
        match = f"{Query.of(db, query).expression(about)} AND {quoted(IS_OTHER)}"
        count = f"SELECT count(*) {MATCHING} AND {filters.sql}"
        return db.execute(count, (match, *filters.values)).fetchone()[0]


def why_none(index: str | os.PathLike[str], query: str, where: Mapping[str, Any]) -> list[str]:
    """Hints for a search that found nothing: unknown columns, and similar spellings."""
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
    """List the threads of an index, those with the most airtime first.

    A thread is the reports of one news event, over days and channels. Only the stories that pass
    `since`, `until` and `where` are listed and counted.

    Args:
        index: The path of an index that `storyseg.index` made.
        query: If given, only the threads with a story that matches it are listed. It is written as
            for `storyseg.search`.
        since: The first day, month or year to include, such as `"2024-05"`.
        until: The last day, month or year to include.
        where: Metadata values that a programme must have, such as `{"channel": "BBC"}`.
        limit: The most threads to return, or `None` for all.

    Returns:
        A dictionary for each thread, as `storyseg threads -f jsonl` writes them. It has `thread`
            (its number), `title` (the most typical of its stories' titles), `first_date`,
            `last_date`, `seconds`, `seconds_without_repeats` and `stories`. The stories are in
            order of date, each with the `id`, `first_block`, `date`, `start`, `end`, `title`,
            `link`, `metadata` and `repeat_of` that `storyseg.search` gives.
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
    """Yield what `threads` returns, reading one thread at a time."""
    filters = story_filter(since, until, where)
    with database.for_reading(index) as db:
        condition, values = "thread IS NOT NULL", []
        if query:
            condition = f"thread IN (SELECT thread {MATCHING} AND {filters.sql})"
            values = [Query.of(db, query).expression(), *filters.values]
        ranking = f"""SELECT thread FROM stories s WHERE {condition} AND {filters.sql}
            GROUP BY thread ORDER BY total(end - start) DESC, count(*) DESC, thread LIMIT ?"""
        # No query is left open, since the caller may pause for long, as in `threads | less`.
        for (number,) in db.execute(
            ranking, (*values, *filters.values, _checked_limit(limit))
        ).fetchall():
            thread = _thread(db, number, filters)
            if thread["stories"]:  # `index` may have removed them since the ranking
                yield thread


def _thread(db: sqlite3.Connection, number: int, filters: Filter) -> Row:
    query = f"""SELECT s.number FROM stories s JOIN programmes p ON p.number = programme
        WHERE thread = ? AND {filters.sql} ORDER BY date, id, first_block"""
    with db:
        db.execute("BEGIN")  # so that no story is replaced between its number and its row
        numbers = db.execute(query, (number, *filters.values)).fetchall()
        stories = [story_row(db, each) for (each,) in numbers]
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
    """The title that has most in common with the others, or the first of several such."""
    tokens = [set(re.findall(r"\w{4,}", title.lower())) for title in titles]
    counts = Counter(token for each in tokens for token in each)
    shared = [sum(counts[token] - 1 for token in each) / (len(each) + 3) for each in tokens]
    return titles[shared.index(max(shared))] if titles else None


def _checked_limit(limit: int | None) -> int:
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise UsageError(f"the limit must be a whole number above 0, not {limit!r}")
    return min(limit or 2**62, 2**62)
