"""Giving each story a thread. The comparisons are in cpp/linking/."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from storyseg.models import load
from storyseg.native import core
from storyseg.text import Cutter
from storyseg.transcript import Transcript

WINDOW = 21  # days
# Of core.Linker's features, and the bias. model_building/threads.py fits them.
WEIGHTS = (23.73, 0.78, -0.89, -6.41)


class Signed(NamedTuple):
    language: str
    signatures: list[bytes]


@cache
def _signer() -> core.Signer:
    model = load()
    return core.Signer(model.vocabulary.native, model.weights["vectors"])


@cache
def signer_digest() -> str:
    """Signatures can be compared only if the same terms and vectors made them."""
    model = load()
    digest = sha256(model.vocabulary.lines.encode())
    digest.update(model.weights["vectors"].data)
    return digest.hexdigest()[:16]


def signed(texts: Sequence[str]) -> Signed:
    """The stories of one programme."""
    blocks = Cutter().cut(Transcript(texts, given_blocks=True))  # type: ignore[arg-type]
    analyzer = load().method.analyzer
    terms = analyzer.native.count(blocks)
    signatures = _signer().sign(blocks, terms) or [bytes(64)] * len(texts)  # it has no word at all
    return Signed(analyzer.language_of([blocks]), signatures)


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
    """Give the linker the linked stories of those days."""
    stories = """FROM stories INDEXED BY stories_by_day JOIN signatures ON story = stories.number
        JOIN programmes ON programmes.number = programme WHERE day BETWEEN ? AND ?"""
    query = f"SELECT signature, day, thread {stories} AND signer = ? AND thread IS NOT NULL"
    for row in db.execute(query, (first, last, signer_digest())):
        linker.add(*row)
    query = f"SELECT programme {stories} AND signer IS NOT ? GROUP BY 1 ORDER BY min(day), 1"
    for (programme,) in db.execute(query, (first, last, signer_digest())).fetchall():
        _sign_again(db, linker, programme)


def _sign_again(db: sqlite3.Connection, linker: core.Linker, programme: int) -> None:
    """For a programme that other vectors signed. That is put off until it comes within the window
    of a new story, so a new built-in model costs an old archive nothing."""
    query = """SELECT number, text, day, thread FROM stories JOIN texts ON texts.rowid = number
        WHERE programme = ? ORDER BY number"""
    stories = db.execute(query, [programme]).fetchall()
    signatures = signed([text for _, text, *_ in stories]).signatures
    for (number, _, day, thread), signature in zip(stories, signatures):
        if thread is not None:
            signature = linker.weighted(signature)
            linker.add(signature, day, thread)
        db.execute("UPDATE signatures SET signature = ? WHERE story = ?", (signature, number))
    db.execute("UPDATE programmes SET signer = ? WHERE number = ?", (signer_digest(), programme))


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
