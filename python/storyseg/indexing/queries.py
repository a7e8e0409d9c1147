"""From what a user types to SQL. None of it is ever read as syntax."""

from __future__ import annotations

import calendar
import datetime
import re
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import Stemmer

from storyseg import recipes
from storyseg.errors import InputError, UsageError
from storyseg.indexing.database import parted
from storyseg.results.dates import stated_date
from storyseg.strings import printable

Day: TypeAlias = "str | datetime.date | None"

_PHRASE_OR_WORD = re.compile(r'["“„«]([^"“”„«»]*)["”“»]|(\S+)')
_MOST_PARTS = 64


class Filter(NamedTuple):
    """Conditions on the table `stories`, as `s`."""

    sql: str
    values: list[Any]


def story_filter(
    since: Day, until: Day, where: Mapping[str, Any] | None, other: bool = False
) -> Filter:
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
    """The first and last of a year, a month or a day."""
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


def match_expression(db: sqlite3.Connection, query: str) -> str | None:
    """Every word and every quoted phrase must be there. None if the query has no word."""
    parts = [
        (phrase or word, bool(phrase))
        for phrase, word in _PHRASE_OR_WORD.findall(printable(query))
        if any(map(str.isalnum, phrase or word))
    ]
    common = dict(recipes.DEFAULT.terms.function_words)["english"].split()
    telling = [(text, quoted) for text, quoted in parts if quoted or text not in common] or parts
    if len(telling) > _MOST_PARTS:
        raise UsageError(f"a query may have {_MOST_PARTS} words or phrases")
    languages = [name for (name,) in db.execute("SELECT name FROM languages")]
    return (
        " AND ".join(
            f"({' OR '.join(_forms(*part, languages))})" for part in dict.fromkeys(telling)
        )
        or None
    )


def _forms(text: str, is_quoted: bool, languages: list[str]) -> Iterator[str]:
    has_particles = "가" <= text[-1] <= "힣"  # Korean writes them onto the word
    yield "{title text}: " + _string(parted(text)) + "*" * has_particles
    if not is_quoted and text.isalpha() and parted(text) == text:
        for stem in sorted({Stemmer.Stemmer(name).stemWord(text.lower()) for name in languages}):
            yield f"stems: {_string(stem)}"


def _string(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
