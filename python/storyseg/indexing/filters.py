"""Turning the options `since`, `until` and `where` into a condition in SQL."""

from __future__ import annotations

import calendar
import datetime
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from storyseg.errors import InputError, UsageError
from storyseg.results.dates import stated_date
from storyseg.strings import printable

Day: TypeAlias = "str | datetime.date | None"


class Filter(NamedTuple):
    """A condition on the table `stories`, which the query must call `s`, and its parameters."""

    sql: str
    values: list[Any]


def story_filter(
    since: Day, until: Day, where: Mapping[str, Any] | None, other: bool = False
) -> Filter:
    # A unary + keeps SQLite from using that column's index, so that the text match goes first.
    conditions, values = ["1" if other else "s.kind = 'story'"], list[Any]()
    if since or until:
        conditions.append("+s.day BETWEEN ? AND ?")
        values += [_days(since)[0] if since else 1, _days(until)[1] if until else 2**31]
        if values[0] > values[1]:
            raise UsageError(f"the first date, {since}, is after the last, {until}")
    for name, value in (where or {}).items():
        conditions.append(
            "+s.programme IN (SELECT number FROM programmes, json_each(metadata) WHERE key = ? COLLATE NOCASE"
            " AND CAST(value AS TEXT) = ? COLLATE NOCASE)"
        )
        values += [printable(name), printable(str(value))]
    return Filter(" AND ".join(conditions), values)


def _days(given: Day) -> tuple[int, int]:
    """The ordinals of the first and the last day of a given year, month or day."""
    try:
        if period := re.fullmatch(r"(\d{4})(?:-(\d\d?))?", str(given)):
            year, last_month = int(period[1]), int(period[2] or 12)
            last = datetime.date(year, last_month, calendar.monthrange(year, last_month)[1])
            return datetime.date(year, int(period[2] or 1), 1).toordinal(), last.toordinal()
        day = datetime.date.fromisoformat(stated_date(str(given))[:10]).toordinal()
    except ValueError as error:
        raise UsageError(
            str(error) if isinstance(error, InputError) else f"{given} is no date"
        ) from None
    return day, day
