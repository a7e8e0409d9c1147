"""The index file: opening it, and bringing it to today's format. See docs/formats.md."""

from __future__ import annotations

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storyseg.errors import InputError, UsageError

_APPLICATION = int.from_bytes(b"stry", "big")
# Each step leads to the next format version. A new index takes them all.
_STEPS = (
    f"""
    CREATE TABLE programmes (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, source TEXT, date TEXT, metadata TEXT,
        table_row TEXT, digest BLOB, text_digest BLOB
    );
    CREATE TABLE stories (
        number INTEGER PRIMARY KEY, programme INTEGER NOT NULL, first_block INTEGER, start REAL,
        end REAL, kind TEXT, day INTEGER, thread INTEGER
    );
    CREATE INDEX stories_by_programme ON stories (programme);
    CREATE INDEX stories_by_thread ON stories (thread, day) WHERE kind = 'story';
    CREATE INDEX stories_by_day ON stories (day);
    CREATE TABLE signatures (story INTEGER PRIMARY KEY, signature BLOB);
    CREATE VIRTUAL TABLE texts USING fts5(
        title, text, stems, tokenize = 'porter unicode61 remove_diacritics 2'
    );
    CREATE TABLE languages (name TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE counters (threads INTEGER);
    INSERT INTO counters VALUES (0);
    PRAGMA application_id = {_APPLICATION}
    """,
    """
    ALTER TABLE programmes ADD identity TEXT;
    ALTER TABLE programmes ADD signer TEXT;
    CREATE INDEX programmes_without_identity ON programmes (number) WHERE identity IS NULL;
    CREATE TABLE anchors (
        hash INTEGER, day INTEGER, programme INTEGER, PRIMARY KEY (hash, day, programme)
    ) WITHOUT ROWID;
    CREATE INDEX anchors_by_programme ON anchors (programme)
    """,
)
FORMAT_VERSION = len(_STEPS)

_SECONDS_TO_WAIT = 60  # for a reader, while an index changes its journal mode
_SECONDS_BETWEEN_TRIES = 0.05
_CACHE_KIB = 32_000
# FTS5 would take a whole run of Han, kana or Thai for one word. A zero-width space ends one.
_PARTING = "\u200b"
_UNSPACED_RUN = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+")


def parted(text: str) -> str:
    if text.isascii():
        return text
    return _UNSPACED_RUN.sub(lambda run: _PARTING.join(["", *run[0], ""]), text)


def unparted(text: str) -> str:
    return text.replace(_PARTING, "")


@contextmanager
def for_reading(path: str | os.PathLike[str]) -> Iterator[sqlite3.Connection]:
    """Any released format can be read as it is, also where nothing may be written."""
    _require_file(path)
    real = Path(path).resolve()
    # A reader of a write-ahead log makes two files beside it. Where it cannot, and nobody else
    # has, the index is at rest.
    is_at_rest = not os.access(real.parent, os.W_OK) and not Path(f"{real}-wal").exists()
    with _connected(path, "immutable=1" if is_at_rest else "", _SECONDS_TO_WAIT) as db:
        _check(db, path, may_be_new=False)
        yield db


@contextmanager
def for_writing(
    path: str | os.PathLike[str], may_create: bool, say: Callable[[str], None]
) -> Iterator[Transaction]:
    """What is not committed when the block ends is undone."""
    if os.path.exists(path) or not may_create:
        _require_file(path)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with _connected(path, "", _SECONDS_BETWEEN_TRIES) as db:
        transaction = Transaction(db, lambda: say(f"Waiting for another program that uses {path}"))
        transaction.patiently(lambda: _check(db, path, may_create))
        transaction.patiently(lambda: _upgrade(db))
        # With a write-ahead log, readers and the writer do not wait for each other.
        transaction.patiently(lambda: db.execute("PRAGMA journal_mode = WAL"))
        transaction.begin()
        yield transaction
        db.commit()
        db.execute("PRAGMA wal_checkpoint")  # a reader may be the last to close, and be killed


class Transaction:
    """Writing in batches of a few seconds, so that a kill loses little and two runs take turns."""

    seconds_between_commits = 5.0

    def __init__(self, db: sqlite3.Connection, on_long_wait: Callable[[], None]) -> None:
        self.db, self._on_long_wait = db, on_long_wait

    def begin(self) -> None:
        self.patiently(lambda: self.db.execute("BEGIN IMMEDIATE"))
        self._due = time.monotonic() + self.seconds_between_commits

    def commit_if_due(self) -> None:
        if time.monotonic() > self._due:
            self.db.commit()
            self.begin()

    def patiently(self, step: Callable[[], object]) -> None:
        """Try until the lock is free. SQLite's own waiting ignores Ctrl-C, and some steps skip it."""
        says_so_at: float | None = time.monotonic() + 2 * max(self.seconds_between_commits, 1)
        while True:
            try:
                step()
                return
            except sqlite3.OperationalError as error:
                if "is locked" not in str(error):  # only Python 3.11 gives the error's code
                    raise
                self.db.rollback()
            if says_so_at and time.monotonic() > says_so_at:
                self._on_long_wait()
                says_so_at = None
            time.sleep(_SECONDS_BETWEEN_TRIES)


def _require_file(path: str | os.PathLike[str]) -> None:
    if not os.path.isfile(path):
        raise UsageError(f"{path}: no such index file; storyseg index makes one")


@contextmanager
def _connected(
    path: str | os.PathLike[str], query: str, timeout: float
) -> Iterator[sqlite3.Connection]:
    address = f"{Path(path).resolve().as_uri()}?{query}" if query else os.path.abspath(path)
    try:
        with closing(sqlite3.connect(address, timeout, uri=bool(query))) as db:
            yield db
    except sqlite3.Error as error:
        raise InputError(f"{path}: {error}") from None


def _check(db: sqlite3.Connection, path: str | os.PathLike[str], may_be_new: bool) -> None:
    """Refuse any other file. One transaction reads it all, since another run may be creating it."""
    try:
        db.execute("BEGIN")
        pages, application = _pragma(db, "page_count"), _pragma(db, "application_id")
        version = _pragma(db, "user_version")
        # SQLite also takes a file of one byte for an empty database.
        is_new = not pages and os.path.getsize(path) != 1
        db.rollback()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        is_new, application = False, None
    if application != _APPLICATION and not (may_be_new and is_new):
        raise UsageError(f"{path}: it is not an index that storyseg made")
    if version > FORMAT_VERSION:
        raise UsageError(f"{path}: its format version {version} needs a newer storyseg")
    db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")


def _upgrade(db: sqlite3.Connection) -> None:
    db.execute("BEGIN IMMEDIATE")
    for step in _STEPS[_pragma(db, "user_version") :]:
        for statement in step.split(";"):  # `executescript` would commit first
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    db.commit()


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return db.execute(f"PRAGMA {name}").fetchone()[0]
