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

PERIODS = ("day", "week", "month")
_STORIES_IN_A_PAGE, _STORIES_AT_A_POINT = 20_000, 200

Point = tuple[str | None, str | None]  # a period and a group


class _Recorded(NamedTuple):
    points: dict[int, Point]  # of each programme
    totals: dict[Point, list[float]]  # stories and seconds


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
    """A row for each query, and for each period and value of the column `split` that has stories.

    A story counts whole, even for one passing mention, unless it must be `about` the query.
    With `examples`, a row also lists its longest stories. The filters are those of `search`.
    """
    if by not in PERIODS:
        raise UsageError(f"airtime goes by {', '.join(PERIODS)}, and not by {by!r}")
    kept, rows = story_filter(since, until, where), list[Row]()
    queries = [query] if isinstance(query, str) else list(dict.fromkeys(query))
    with database.for_reading(index) as db:
        db.execute("BEGIN")  # so that the stories and their totals are of one moment
        recorded = _recorded(db, kept, by, split)
        for typed in queries:
            match = Query.of(db, typed).expression(about)
            own = _rows(typed, _sums(db, match, kept, recorded), recorded)
            if examples:
                _add_examples(db, own, match, kept, recorded, _STORIES_IN_A_PAGE // len(queries))
            rows += own.values()
    return rows


def _recorded(db: sqlite3.Connection, kept: Filter, by: str, split: str | None) -> _Recorded:
    # A programme stands in for its stories, so that the same filter serves.
    query = f"""SELECT programme, substr(date, 1, 10), metadata, story_count, story_seconds FROM
        (SELECT *, number AS programme, 'story' AS kind, julianday(substr(date, 1, 10)) - 1721424.5 AS day
        FROM programmes) s WHERE story_count AND {kept.sql}"""
    period_of = cache(lambda day: _period(day, by))
    groups: dict[str, str] = {}  # as each was first spelt, since a filter ignores case too
    points, totals = {}, defaultdict[Point, list[float]](lambda: [0, 0])
    for number, day, metadata, stories, seconds in db.execute(query, kept.values):
        value = _value_in(metadata, split) if split else None
        points[number] = point = period_of(day), value and groups.setdefault(value.lower(), value)
        totals[point][0] += stories
        totals[point][1] += seconds
    if split and points and all(group is None for _, group in totals):
        raise UsageError(f"no programme has the column {split!r}; index --metadata adds columns")
    return _Recorded(points, totals)


def _period(day: str | None, by: str) -> str | None:
    """A week goes by its Monday."""
    if day is None or by != "week":
        return day and day[: 7 if by == "month" else 10]
    date = datetime.date.fromisoformat(day)
    return str(date - datetime.timedelta(date.weekday()))


def _value_in(metadata: str, column: str) -> str | None:
    values = (
        value for name, value in json.loads(metadata).items() if name.lower() == column.lower()
    )
    return next((str(value) for value in values if value not in (None, "")), None)


def _sums(
    db: sqlite3.Connection, match: str, kept: Filter, recorded: _Recorded
) -> dict[Point, list[float]]:
    """The stories that match, their seconds, and the seconds of the repeats among them."""
    query = f"""SELECT programme, count(*), total(end - start), total((end - start) * (repeat_of > 0))
        {MATCHING} AND {kept.sql} GROUP BY programme"""
    sums = defaultdict[Point, list[float]](lambda: [0, 0.0, 0.0])
    for programme, stories, seconds, repeated in db.execute(query, (match, *kept.values)):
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
    kept: Filter,
    recorded: _Recorded,
    in_all: int,
) -> None:
    points_with_stories = max(sum(row["stories"] > 0 for row in rows.values()), 1)
    most = min(max(in_all // points_with_stories, 3), _STORIES_AT_A_POINT)
    for row in rows.values():
        row["examples"] = []
    query = f"SELECT s.number, programme {MATCHING} AND {kept.sql} ORDER BY end - start DESC, 1"
    for number, programme in db.execute(query, (match, *kept.values)):
        if len(examples := rows[recorded.points[programme]]["examples"]) < most:
            examples.append(story_row(db, number))
