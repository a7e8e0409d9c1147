"""Giving each story a thread. The comparisons are in cpp/threads/."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from storyseg.models import load
from storyseg.native import core
from storyseg.text import Cutter
from storyseg.transcript import Transcript

WINDOW = 21  # days
WEIGHTS = (
    23.86,
    0.68,
    -0.9,
    -6.36,
)  # of core.Linker's features, and the bias; from bench/threads.py


class Signed(NamedTuple):
    language: str
    terms: core.Terms
    signatures: list[bytes]


@cache
def _signer() -> core.Signer:
    model = load()
    return core.Signer(model.vocabulary.native, model.weights["vectors"])


def signed(texts: Sequence[str]) -> Signed:
    """The stories of one programme."""
    blocks = Cutter().cut(Transcript(texts, given_blocks=True))  # type: ignore[arg-type]
    analyzer = load().method.analyzer
    terms = analyzer.native.count(blocks)
    signatures = _signer().sign(blocks, terms) or [bytes(64)] * len(texts)  # it has no word at all
    return Signed(analyzer.language_of([blocks]), terms, signatures)


def link_new_stories(db: sqlite3.Connection, after_a_day: Callable[[], None]) -> None:
    """Day by day, holding only the window around each. A story that has a thread keeps it."""
    linker, recalled_to = core.Linker(), None
    unlinked = "FROM stories INDEXED BY stories_by_thread WHERE kind = 'story' AND thread IS NULL"
    while (day := db.execute(f"SELECT min(day) {unlinked}").fetchone()[0]) is not None:
        linker.forget_before(day - WINDOW)
        first = (
            day - WINDOW if recalled_to is None or recalled_to < day - WINDOW else recalled_to + 1
        )
        if recalled_to is not None and day + WINDOW < recalled_to:  # another run has added a day
            linker, first = core.Linker(), day - WINDOW
        _recall(db, linker, first, recalled_to := day + WINDOW)
        _link_day(db, linker, day)
        after_a_day()


def _recall(db: sqlite3.Connection, linker: core.Linker, first: int, last: int) -> None:
    query = """SELECT signature, day, thread FROM stories INDEXED BY stories_by_day
        JOIN signatures ON story = number WHERE day BETWEEN ? AND ? AND thread IS NOT NULL"""
    for row in db.execute(query, (first, last)):
        linker.add(*row)


def _link_day(db: sqlite3.Connection, linker: core.Linker, day: int) -> None:
    query = """SELECT s.number, signature FROM stories s JOIN signatures ON story = s.number
        JOIN programmes p ON p.number = programme WHERE kind = 'story' AND thread IS NULL AND day = ?
        ORDER BY date, id, first_block"""
    (threads,) = db.execute("SELECT threads FROM counters").fetchone()
    for number, signature in db.execute(query, (day,)).fetchall():
        story = linker.weighted(signature)
        thread = linker.choose(story, day, WEIGHTS) or (threads := threads + 1)
        linker.add(story, day, thread)
        db.execute("UPDATE stories SET thread = ? WHERE number = ?", (thread, number))
        db.execute("UPDATE signatures SET signature = ? WHERE story = ?", (story, number))
    db.execute("UPDATE counters SET threads = ?", (threads,))
