"""Opening an index to read or write it, and migrating an older one. See docs/formats.md."""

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

_SECONDS_TO_WAIT = 60  # how long a reader waits, as when a writer changes the journal mode
_SECONDS_BETWEEN_TRIES = 0.05
_CACHE_KIB = 32_000


@contextmanager
def for_reading(path: str | os.PathLike[str]) -> Iterator[sqlite3.Connection]:
    """Open an index. An older one is migrated in place, or in a scratch copy if it is read-only."""
    _require_file(path)
    real = Path(path).resolve()
    # Even a reader makes two files beside an index that has a write-ahead log. If the folder is
    # read-only and has no such file, nobody is writing, and SQLite can be told to do without them.
    is_immutable = not os.access(real.parent, os.W_OK) and not Path(f"{real}-wal").exists()
    with _connected(path, "immutable=1" if is_immutable else "", _SECONDS_TO_WAIT) as db:
        _check_is_index(db, path, may_be_new=False)
        if version_of(db) == FORMAT_VERSION:
            yield db
        elif os.access(real, os.W_OK) and os.access(real.parent, os.W_OK):
            Transaction(db, lambda: None).retry_while_locked(lambda: upgrade(db))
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
    """Open an index in a transaction. If the block raises, what is not yet committed is undone."""
    if os.path.exists(path) or not may_create:
        _require_file(path)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with _connected(path, "", _SECONDS_BETWEEN_TRIES) as db:
        transaction = Transaction(db, lambda: say(f"Waiting for another program that uses {path}"))
        transaction.retry_while_locked(lambda: _check_is_index(db, path, may_create))
        transaction.retry_while_locked(lambda: upgrade(db))
        # With a write-ahead log, readers and the writer do not wait for each other.
        transaction.retry_while_locked(lambda: db.execute("PRAGMA journal_mode = WAL"))
        transaction.begin()
        yield transaction
        db.commit()
        # SQLite leaves this to the last connection, which may be a reader that is then killed.
        db.execute("PRAGMA wal_checkpoint")


class Transaction:
    """Commits every few seconds, so that a kill loses little and two runs can take turns."""

    seconds_between_commits = 5.0

    def __init__(self, db: sqlite3.Connection, on_long_wait: Callable[[], None]) -> None:
        self.db, self._on_long_wait = db, on_long_wait

    def begin(self) -> None:
        self.retry_while_locked(lambda: self.db.execute("BEGIN IMMEDIATE"))
        self._due = time.monotonic() + self.seconds_between_commits

    def commit_if_due(self) -> None:
        if time.monotonic() > self._due:
            self.db.commit()
            self.begin()

    def retry_while_locked(self, step: Callable[[], object]) -> None:
        """Repeat `step` until no other program holds the lock.

        SQLite's own timeout will not do: it ignores Ctrl-C, and some statements do not use it.
        """
        warn_at: float | None = time.monotonic() + 2 * max(self.seconds_between_commits, 1)
        while True:
            try:
                step()
                return
            except sqlite3.OperationalError as error:
                if "is locked" not in str(error):  # only Python 3.11 gives the error's code
                    raise
                self.db.rollback()
            if warn_at and time.monotonic() > warn_at:
                self._on_long_wait()
                warn_at = None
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


def _check_is_index(db: sqlite3.Connection, path: str | os.PathLike[str], may_be_new: bool) -> None:
    """Raise an error unless the file is an index that this release can read.

    It is read in one transaction, since another run may be creating it.
    """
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
