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
from storyseg.indexing.schema import APPLICATION, FORMAT_VERSION, upgrade, version_of

_SECONDS_TO_WAIT = 60  # for a reader, while an index changes its journal mode
_SECONDS_BETWEEN_TRIES = 0.05
_CACHE_KIB = 32_000


@contextmanager
def for_reading(path: str | os.PathLike[str]) -> Iterator[sqlite3.Connection]:
    """An older format is migrated: in place, or in a scratch copy where nothing may be written."""
    _require_file(path)
    real = Path(path).resolve()
    # A reader of a write-ahead log makes two files beside it. Where it cannot, and nobody else
    # has, the index is at rest.
    is_at_rest = not os.access(real.parent, os.W_OK) and not Path(f"{real}-wal").exists()
    with _connected(path, "immutable=1" if is_at_rest else "", _SECONDS_TO_WAIT) as db:
        _check(db, path, may_be_new=False)
        if version_of(db) == FORMAT_VERSION:
            yield db
        elif os.access(real, os.W_OK) and os.access(real.parent, os.W_OK):
            Transaction(db, lambda: None).patiently(lambda: upgrade(db))
            yield db
        else:
            with closing(sqlite3.connect("")) as copy:
                db.backup(copy)
                upgrade(copy)
                yield copy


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
        transaction.patiently(lambda: upgrade(db))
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
        if re.match("no such (?:module: fts5|table: json_each)", str(error)):
            raise UsageError(
                f"an index needs an SQLite with FTS5 and JSON, and this Python's {sqlite3.sqlite_version} lacks one"
            ) from None
        raise InputError(f"{path}: {error}") from None


def _check(db: sqlite3.Connection, path: str | os.PathLike[str], may_be_new: bool) -> None:
    """Refuse any other file. One transaction reads it all, since another run may be creating it."""
    try:
        db.execute("BEGIN")
        pages, application = _pragma(db, "page_count"), _pragma(db, "application_id")
        version = version_of(db)
        # SQLite also takes a file of one byte for an empty database.
        is_new = not pages and os.path.getsize(path) != 1
        db.rollback()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        is_new, application = False, None
    if application != APPLICATION and not (may_be_new and is_new):
        raise UsageError(f"{path}: it is not an index that storyseg made")
    if version > FORMAT_VERSION:
        raise UsageError(f"{path}: its format version {version} needs a newer storyseg")
    db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return db.execute(f"PRAGMA {name}").fetchone()[0]
