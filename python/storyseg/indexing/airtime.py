"""storyseg.airtime: the time that was spent on a query, by period and by a column of the metadata."""

from __future__ import annotations

import datetime
import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from storyseg.errors import UsageError
from storyseg.indexing import database
from storyseg.indexing.filters import Day, Filter, story_filter
from storyseg.indexing.queries import Query
from storyseg.indexing.rows import MATCHING, Row, story_row

_PERIODS = ("day", "week", "month")
_MOST_EXAMPLES, _MOST_EXAMPLES_IN_A_ROW = 20_000, 200

Point = tuple[str | None, str | None]  # a period, and a value of the `split` column


class _Recorded(NamedTuple):
    """Everything that passes the filters, whether or not it matches a query."""

    points: dict[int, Point]  # by the number of the programme
    totals: dict[Point, list[float]]  # the number of stories, and their seconds


def airtime(
    index: str | os.PathLike[str],
    query: str | Sequence[str],
    *,
    by: str = "day",
    split: str | None = None,
    about: bool = False,
    since: Day = None,
    until: Day = None,
    where: Mapping[str, Any] | None = None,
    examples: bool = False,
) -> list[Row]:
    """Measure the time that was spent on a query in each day, week or month.

    A story counts whole, even for one passing mention, unless `about` is set.

    Args:
        index: The path of an index that `storyseg.index` made.
        query: A query, written as for `storyseg.search`, or a list of queries to count separately.
        by: The period: `"day"`, `"week"` or `"month"`. A week is named by its Monday.
        split: A metadata column, such as `"channel"`, whose values are counted separately.
        about: Whether to count only the stories that are about the query, as in `storyseg.search`.
        since: The first day, month or year to include, such as `"2024-05"`.
        until: The last day, month or year to include.
        where: Metadata values that a programme must have, such as `{"channel": "BBC"}`.
        examples: Whether each row also lists its longest matching stories, under `examples`.

    Returns:
        A dictionary for each query, period and value of `split` in which any story was recorded, as
            `storyseg airtime -f jsonl` writes them. `query`, `period` and `group` say which row it
            is; `period` is `None` for undated programmes. `stories` and `seconds` count the
            matching stories, repeats included, and `repeat_seconds` is the part of `seconds` that
            is repeats. `share` is `seconds` as a fraction of all stories' seconds in that period
            and group, or the fraction of their number if they have no times.
    """
    if by not in _PERIODS:
        raise UsageError(f"airtime goes by {', '.join(_PERIODS)}, and not by {by!r}")
    filters, rows = story_filter(since, until, where), list[Row]()
    queries = [query] if isinstance(query, str) else list(dict.fromkeys(query))
    with database.for_reading(index) as db:
        db.execute("BEGIN")  # so that `index` cannot change the stories between two queries
        recorded = _recorded(db, filters, by, split)
        for typed in queries:
            match = Query.of(db, typed).expression(about)
            own = _rows(typed, _sums(db, match, filters, recorded), recorded)
            if examples:
                _add_examples(db, own, match, filters, recorded, _MOST_EXAMPLES // len(queries))
            rows += own.values()
    return rows


def _recorded(db: sqlite3.Connection, filters: Filter, by: str, split: str | None) -> _Recorded:
    # The filters are written for the table of stories, so each programme is given a story's
    # columns. Subtracting 1721424.5 turns a Julian day into Python's ordinal of that date.
    query = f"""SELECT programme, substr(date, 1, 10), metadata, story_count, story_seconds FROM
        (SELECT *, number AS programme, 'story' AS kind, julianday(substr(date, 1, 10)) - 1721424.5 AS day
        FROM programmes) s WHERE story_count AND {filters.sql}"""
    period_of = cache(lambda day: _period(day, by))
    groups: dict[str, str] = {}  # values that differ only in case are one group, as for `where`
    points, totals = {}, defaultdict[Point, list[float]](lambda: [0, 0])
    for number, day, metadata, stories, seconds in db.execute(query, filters.values):
        value = _value_in(metadata, split) if split else None
        group = groups.setdefault(value.lower(), value) if value else None
        points[number] = point = period_of(day), group
        totals[point][0] += stories
        totals[point][1] += seconds
    if split and points and all(group is None for _, group in totals):
        raise UsageError(f"no programme has the column {split!r}; index --metadata adds columns")
    return _Recorded(points, totals)


def _period(day: str | None, by: str) -> str | None:
    """The name of the period that holds a day: the day itself, its Monday, or its month."""
    if not day or by == "day":
        return day
    if by == "month":
        return day[: len("2024-05")]
    try:
        date = datetime.date.fromisoformat(day)
    except ValueError:  # a result that was edited may have a date such as 2024-02-30
        return None
    return str(date - datetime.timedelta(date.weekday()))


def _value_in(metadata: str, column: str) -> str | None:
    values = (
        value for name, value in json.loads(metadata).items() if name.lower() == column.lower()
    )
    return next((str(value) for value in values if value not in (None, "")), None)


def _sums(
    db: sqlite3.Connection, match: str, filters: Filter, recorded: _Recorded
) -> dict[Point, list[float]]:
    """For each point: the number of matching stories, their seconds, and their repeats' seconds."""
    query = f"""SELECT programme, count(*), total(end - start),
        total(CASE WHEN repeat_of > 0 THEN end - start END)
        {MATCHING} AND {filters.sql} GROUP BY programme"""
    sums = defaultdict[Point, list[float]](lambda: [0, 0.0, 0.0])
    for programme, stories, seconds, repeated in db.execute(query, (match, *filters.values)):
        total = sums[recorded.points[programme]]
        total[:] = total[0] + stories, total[1] + seconds, total[2] + repeated
    return sums


def _rows(query: str, sums: dict[Point, list[float]], recorded: _Recorded) -> dict[Point, Row]:
    rows = {}
    for point in sorted(recorded.totals, key=lambda each: [(part is None, part) for part in each]):
        stories, seconds, repeated = sums[point]
        all_stories, all_seconds = recorded.totals[point]
        rows[point] = {
            "query": query,
            "period": point[0],
            "group": point[1],
            "stories": stories,
            "seconds": round(seconds, 3),
            "repeat_seconds": round(repeated, 3),
            "share": round(seconds / all_seconds if all_seconds else stories / all_stories, 6),
        }
    return rows


def _add_examples(
    db: sqlite3.Connection,
    rows: dict[Point, Row],
    match: str,
    filters: Filter,
    recorded: _Recorded,
    budget: int,
) -> None:
    """Give each row its longest stories, sharing out a `budget` that keeps a page small."""
    points_with_stories = max(sum(row["stories"] > 0 for row in rows.values()), 1)
    most = min(max(budget // points_with_stories, 3), _MOST_EXAMPLES_IN_A_ROW)
    for row in rows.values():
        row["examples"] = []
    query = f"SELECT s.number, programme {MATCHING} AND {filters.sql} ORDER BY end - start DESC, 1"
    for number, programme in db.execute(query, (match, *filters.values)):
        if len(examples := rows[recorded.points[programme]]["examples"]) < most:
            examples.append(story_row(db, number))
