"""Decides whether an output may replace a file: only if the file is as storyseg last wrote it.

storyseg remembers the digest of each file that it writes. A batch keeps the digests in its output
folder, and every other command in "the record", a small database in the user's state folder.
"""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO

from platformdirs import user_state_path

from storyseg.storage.files import atomic_file, digest_of, refuse_to_replace

_EMPTY = sha256().digest()
_MOST_REMEMBERED = 1_000_000  # files; each takes about 90 bytes
_SECONDS_TO_WAIT = 5  # for another storyseg that is using the record


def may_replace(found: bytes | None, written: bytes | None, new: bytes | None) -> bool:
    """Whether nothing of the user's is lost if new content takes a file's place.

    The digests are of the file as it is now (None if there is none), of what storyseg last wrote
    there, and of the new content.
    """
    return found in (None, _EMPTY, written, new)


def check_replaceable(path: Path, force: bool, new: bytes | None = None) -> None:
    """Unless `force`, raise a UsageError if writing to `path` would lose the user's work."""
    found = None if force else digest_of(path)
    if found and not may_replace(found, _last_written(path), new):
        refuse_to_replace(path, "storyseg has no record of writing it, or it has been edited")


@contextmanager
def output_file(path: Path, force: bool) -> Iterator[BinaryIO]:
    """Open an output for an atomic write, if it may replace what is there. Records its digest."""
    digests = []

    def check(draft: Path) -> None:
        digests.append(digest_of(draft))
        check_replaceable(path, force, digests[-1])

    with atomic_file(path, check=check) as file:
        yield file
    remember((path, digest) for digest in digests)


def remember(files: Iterable[tuple[Path, bytes | None]]) -> None:
    """Enter in the user's record that storyseg wrote these files, with these digests."""
    rows = [(_key(path), digest) for path, digest in files]

    def enter(db: sqlite3.Connection) -> None:
        db.executemany("REPLACE INTO written VALUES (?, ?)", rows)
        oldest_kept = "(SELECT max(rowid) FROM written) - ?"
        db.execute(f"DELETE FROM written WHERE rowid <= {oldest_kept}", [_MOST_REMEMBERED])

    if rows:
        _using_record(enter)


def _last_written(path: Path) -> bytes | None:
    query = "SELECT digest FROM written WHERE path = ?"
    row = _using_record(lambda db: db.execute(query, [_key(path)]).fetchone())
    return row[0] if row else None


def _key(path: Path) -> bytes:
    """A digest of the path, so that the record names none of the user's files."""
    return sha256(os.fsencode(os.path.normcase(path.resolve()))).digest()[:16]


def _using_record(action: Callable[[sqlite3.Connection], Any]) -> Any:
    """Call `action` with the open database. Returns its result, or None if the database fails.

    A failure never stops a run. At worst the user must give --force to replace that file later.
    """
    with suppress(OSError, sqlite3.Error):
        record = user_state_path("storyseg", appauthor=False, ensure_exists=True) / "written.sqlite"
        try:
            with closing(sqlite3.connect(record, _SECONDS_TO_WAIT)) as db, db:
                db.execute("PRAGMA synchronous = OFF")
                db.execute("CREATE TABLE IF NOT EXISTS written (path BLOB UNIQUE, digest BLOB)")
                return action(db)
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # damaged, and not just busy
                record.unlink()
    return None
