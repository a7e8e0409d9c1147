"""Giving each story a thread. The comparisons are in cpp/linking/."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from storyseg.models import load
from storyseg.native import core
from storyseg.text import Blocks, Cutter
from storyseg.transcript import Transcript

WINDOW = 21  # a story may join a thread that has a story within this many days of it
# The logistic model's weight for each feature of core.Linker, and then its bias. They are fitted by
# model_building/threads.py.
WEIGHTS = (23.73, 0.78, -0.89, -6.41)


class Signed(NamedTuple):
    """A programme's language, and each story's signature: the summary by which it is linked."""

    language: str
    signatures: list[bytes]


@cache
def _signer() -> core.Signer:
    model = load()
    return core.Signer(model.vocabulary.native, model.weights["vectors"])


@cache
def signer_digest() -> str:
    """A digest of the terms and vectors that make signatures. Only like ones can be compared."""
    model = load()
    digest = sha256(model.vocabulary.lines.encode())
    digest.update(model.weights["vectors"].data)
    return digest.hexdigest()[:16]


def signed(texts: Sequence[str]) -> Signed:
    """Compute the signatures of one programme's stories from their texts."""
    blocks, analyzer = _as_blocks(texts), load().method.analyzer
    signatures = _signer().sign(blocks, analyzer.native.count(blocks))
    if not signatures:  # the programme has no words
        signatures = [bytes(64)] * len(texts)
    return Signed(analyzer.language_of([blocks]), signatures)


def language_of(text: str) -> str:
    return load().method.analyzer.language_of([_as_blocks([text])])


def _as_blocks(texts: Sequence[str]) -> Blocks:
    return Cutter().cut(Transcript(texts, given_blocks=True))  # type: ignore[arg-type]


def link_new_stories(db: sqlite3.Connection, after_a_day: Callable[[], None]) -> None:
    """Give a thread to each story that has none, in order of date.

    The linker holds only the stories within WINDOW of the day, so that memory stays bounded.
    """
    linker, loaded_to = core.Linker(), None
    unlinked = "FROM stories INDEXED BY stories_by_thread WHERE kind = 'story' AND thread IS NULL"
    while (day := db.execute(f"SELECT min(day) {unlinked}").fetchone()[0]) is not None:
        first, last = day - WINDOW, day + WINDOW
        if loaded_to is not None and last < loaded_to:  # another run has added an earlier day
            linker, loaded_to = core.Linker(), None
        linker.forget_before(first)
        _load_days(db, linker, first if loaded_to is None else max(first, loaded_to + 1), last)
        loaded_to = last
        _link_day(db, linker, day)
        after_a_day()


def _load_days(db: sqlite3.Connection, linker: core.Linker, first: int, last: int) -> None:
    """Give the linker the stories from day `first` to day `last` that already have a thread."""
    stories = """FROM stories INDEXED BY stories_by_day JOIN signatures ON story = stories.number
        JOIN programmes ON programmes.number = programme WHERE day BETWEEN ? AND ?"""
    query = f"SELECT signature, day, thread {stories} AND signer = ? AND thread IS NOT NULL"
    for row in db.execute(query, (first, last, signer_digest())):
        linker.add(*row)
    query = f"SELECT programme {stories} AND signer IS NOT ? GROUP BY 1 ORDER BY min(day), 1"
    for (programme,) in db.execute(query, (first, last, signer_digest())).fetchall():
        _sign_again(db, linker, programme)


def _sign_again(db: sqlite3.Connection, linker: core.Linker, programme: int) -> None:
    """Replace the signatures of a programme that were made with another built-in model.

    This is put off until a new story comes within WINDOW of it, so that an upgrade of storyseg does
    not have to go through a whole index.
    """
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
        thread = linker.choose(story, day, WEIGHTS)
        if not thread:
            threads += 1
            thread = threads
        linker.add(story, day, thread)
        db.execute("UPDATE stories SET thread = ? WHERE number = ?", (thread, number))
        db.execute("UPDATE signatures SET signature = ? WHERE story = ?", (story, number))
    db.execute("UPDATE counters SET threads = ?", (threads,))
