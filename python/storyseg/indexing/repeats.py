"""Marking the repeats: the stories that air the text of an earlier story again.

A story's `repeat_of` is the number of its first airing, 0 if it is itself one, and NULL until it is
checked. Each first airing has anchors, which are hashes of some runs of its words. A story is
compared only with a few that share an anchor with it, so the work for each story is bounded.
"""

from __future__ import annotations

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator

from storyseg.indexing.rows import story_text
from storyseg.native import core

_LEAST_SHARE = 0.6  # a story is a repeat if an earlier one has this share of its words
_FEWEST_WORDS = 20  # a shorter story is never a repeat, since any two greetings are alike
_MOST_FOR_AN_ANCHOR, _MOST_COMPARED, _AT_A_TIME = 8, 3, 1000
# As in 2017-01-01T20:00:00 or CNNW_20170101_200000.
_CLOCK_AFTER_A_DATE = (
    r"(?<!\d)\d{4}[-_]?\d\d[-_]?\d\d[-_T ]([01]\d|2[0-3])[-_:.h]?([0-5]\d)[-_:.]?([0-5]\d)?(?!\d)"
)


def mark_new_stories(db: sqlite3.Connection, after_each: Callable[[], None]) -> None:
    # "IS NOT 0" is redundant, but it lets SQLite use the partial index stories_by_first_airing.
    unchecked = "SELECT number FROM stories WHERE repeat_of IS NOT 0 AND repeat_of IS NULL"
    while numbers := db.execute(f"{unchecked} LIMIT {_AT_A_TIME}").fetchall():
        for (number,) in numbers:
            # Another run may have checked it since, because `after_each` can commit.
            if db.execute(f"{unchecked} AND number = ?", [number]).fetchone():
                _check(db, number)
                after_each()


def forget(db: sqlite3.Connection, number: int, text: str) -> None:
    """Stop treating a story as a first airing, and mark its repeats to be checked again."""
    anchors = core.Wording(text).story_anchors()
    query = "DELETE FROM story_anchors WHERE hash = ? AND story = ?"
    db.executemany(query, ((anchor, number) for anchor in anchors))
    query = "UPDATE stories SET repeat_of = NULL WHERE repeat_of IS NOT 0 AND repeat_of = ?"
    db.execute(query, [number])


def _check(db: sqlite3.Connection, number: int) -> None:
    own = core.Wording(story_text(db, number))
    anchors = own.story_anchors() if len(own) >= _FEWEST_WORDS else []
    alike, aired = list(_candidates(db, anchors)), _airing_order(db, number)
    earlier = (other for other in alike if _airing_order(db, other) < aired)
    first = next((other for other in earlier if _is_in(db, own, number, other)), 0)
    db.execute("UPDATE stories SET repeat_of = ? WHERE number = ?", (first, number))
    if first:
        return
    db.executemany("INSERT INTO story_anchors VALUES (?, ?)", ((each, number) for each in anchors))
    # Stories that aired later but were indexed sooner may turn out to be repeats of this one.
    for later in (other for other in alike if _airing_order(db, other) > aired):
        text = story_text(db, later)
        if _is_in(db, core.Wording(text), later, number):
            forget(db, later, text)
            db.execute("UPDATE stories SET repeat_of = ? WHERE number = ?", (number, later))


def _candidates(db: sqlite3.Connection, anchors: list[int]) -> Iterator[int]:
    query = f"SELECT story FROM story_anchors WHERE hash = ? ORDER BY story DESC LIMIT {_MOST_FOR_AN_ANCHOR}"
    shared = Counter(story for anchor in anchors for (story,) in db.execute(query, [anchor]))
    return (story for story, _ in shared.most_common(_MOST_COMPARED))


def _airing_order(db: sqlite3.Connection, number: int) -> tuple[bool, str, str, int, int]:
    """A sort key: the date, the time of day in the date, id or path, and the order of indexing."""
    query = """SELECT coalesce(date, ''), id, coalesce(source, ''), programme FROM stories s
        JOIN programmes p ON p.number = programme WHERE s.number = ?"""
    date, id, source, programme = db.execute(query, [number]).fetchone()
    clock = re.search(_CLOCK_AFTER_A_DATE, f"{date}\n{id}\n{source}")
    return not date, date[:10], "".join(clock.groups("00")) if clock else "", programme, number


def _is_in(db: sqlite3.Connection, story: core.Wording, number: int, other: int) -> bool:
    """True if most of `story`, which has this `number`, is in the story `other` or its neighbours.

    The neighbours count because the two airings may have been cut at different places.
    """
    query = """SELECT text FROM stories JOIN texts ON story = number WHERE number BETWEEN ?1 - 1 AND ?1 + 1
        AND +programme = (SELECT programme FROM stories WHERE number = ?1) AND number != ?2 ORDER BY number"""
    texts = [text for (text,) in db.execute(query, (other, number))]
    return story.coverage_in(core.Wording(" ".join(texts))).share >= _LEAST_SHARE
