"""Marking each story that airs an earlier one again, by the index's measure of the same text.

A story's `repeat_of` is the number of its first airing, 0 if it is one, and NULL until it is checked.
Only first airings have anchors, and a story is compared with a few that share one, so the work for
each story is bounded.
"""

from __future__ import annotations

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator

from storyseg.native import core

# Of a story's words. Two reports of one event share about 0.2, or 0.4 with a quotation.
_MOST = 0.6
_FEWEST_WORDS = 20  # any two greetings are alike
_LATEST_WITH_AN_ANCHOR, _MOST_COMPARED, _AT_A_TIME = 8, 3, 1000
# As in 2017-01-01T20:00:00 or CNNW_20170101_200000.
_CLOCK_AFTER_A_DATE = (
    r"(?<!\d)\d{4}[-_]?\d\d[-_]?\d\d[-_T ]([01]\d|2[0-3])[-_:.h]?([0-5]\d)[-_:.]?([0-5]\d)?(?!\d)"
)


def mark_new_stories(db: sqlite3.Connection, after_each: Callable[[], None]) -> None:
    unchecked = "SELECT number FROM stories WHERE repeat_of IS NOT 0 AND repeat_of IS NULL"
    while numbers := db.execute(f"{unchecked} LIMIT {_AT_A_TIME}").fetchall():
        for (number,) in numbers:
            if db.execute(f"{unchecked} AND number = ?", [number]).fetchone():  # by no other run
                _check(db, number)
                after_each()


def forget(db: sqlite3.Connection, number: int, text: str) -> None:
    """For a story that is no longer a first airing. Its repeats are to be checked again."""
    anchors = core.Wording(text).story_anchors()
    query = "DELETE FROM story_anchors WHERE hash = ? AND story = ?"
    db.executemany(query, ((anchor, number) for anchor in anchors))
    query = "UPDATE stories SET repeat_of = NULL WHERE repeat_of IS NOT 0 AND repeat_of = ?"
    db.execute(query, [number])


def _check(db: sqlite3.Connection, number: int) -> None:
    own = core.Wording(_text(db, number))
    anchors = own.story_anchors() if len(own) >= _FEWEST_WORDS else []
    alike, aired = list(_sharing(db, anchors)), _aired(db, number)
    earlier = (other for other in alike if _aired(db, other) < aired)
    first = next((other for other in earlier if _is_in(db, own, number, other)), 0)
    db.execute("UPDATE stories SET repeat_of = ? WHERE number = ?", (first, number))
    if first:
        return
    db.executemany("INSERT INTO story_anchors VALUES (?, ?)", ((each, number) for each in anchors))
    for later in (other for other in alike if _aired(db, other) > aired):  # it was indexed sooner
        if _is_in(db, core.Wording(text := _text(db, later)), later, number):
            forget(db, later, text)
            db.execute("UPDATE stories SET repeat_of = ? WHERE number = ?", (number, later))


def _sharing(db: sqlite3.Connection, anchors: list[int]) -> Iterator[int]:
    query = f"SELECT story FROM story_anchors WHERE hash = ? ORDER BY story DESC LIMIT {_LATEST_WITH_AN_ANCHOR}"
    shared = Counter(story for anchor in anchors for (story,) in db.execute(query, [anchor]))
    return (story for story, _ in shared.most_common(_MOST_COMPARED))


def _text(db: sqlite3.Connection, number: int) -> str:
    return db.execute("SELECT text FROM texts WHERE story = ?", [number]).fetchone()[0]


def _aired(db: sqlite3.Connection, number: int) -> tuple[bool, str, str, int, int]:
    """By its date, then by the time in that or in its name, and then by when it was indexed."""
    query = """SELECT coalesce(date, ''), id, coalesce(source, ''), programme FROM stories s
        JOIN programmes p ON p.number = programme WHERE s.number = ?"""
    date, id, source, programme = db.execute(query, [number]).fetchone()
    clock = re.search(_CLOCK_AFTER_A_DATE, f"{date}\n{id}\n{source}")
    return not date, date[:10], "".join(clock.groups("00")) if clock else "", programme, number


def _is_in(db: sqlite3.Connection, story: core.Wording, number: int, other: int) -> bool:
    """Its edges may have been cut elsewhere, so the other's neighbours count too."""
    query = """SELECT text FROM stories JOIN texts ON story = number WHERE number BETWEEN ?1 - 1 AND ?1 + 1
        AND +programme = (SELECT programme FROM stories WHERE number = ?1) AND number != ?2 ORDER BY number"""
    texts = [text for (text,) in db.execute(query, (other, number))]
    return story.coverage_in(core.Wording(" ".join(texts))).share >= _MOST
