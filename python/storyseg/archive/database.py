"""The index file. Its tables are described in docs/formats.md."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storyseg.errors import InputError, UsageError

FORMAT_VERSION = 1
_APPLICATION = int.from_bytes(b"stry", "big")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE programmes (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, source TEXT, date TEXT, metadata TEXT,
    table_row TEXT, digest BLOB, text_digest BLOB
);
CREATE TABLE stories (
    number INTEGER PRIMARY KEY, programme INTEGER NOT NULL, first_block INTEGER, start REAL, end REAL,
    kind TEXT, day INTEGER, thread INTEGER
);
CREATE INDEX stories_by_programme ON stories (programme);
CREATE INDEX stories_by_thread ON stories (thread, day) WHERE kind = 'story';
CREATE INDEX stories_by_day ON stories (day);
CREATE TABLE signatures (story INTEGER PRIMARY KEY, signature BLOB);
CREATE VIRTUAL TABLE texts USING fts5(title, text, stems, tokenize = 'porter unicode61 remove_diacritics 2');
CREATE TABLE languages (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE counters (threads INTEGER);
INSERT INTO counters VALUES (0);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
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
def opened(path: str | os.PathLike[str], may_create: bool = False) -> Iterator[sqlite3.Connection]:
    """What is not committed when the block ends is undone."""
    if not os.path.isfile(path) and (os.path.exists(path) or not may_create):
        raise UsageError(f"{path}: no such index file; storyseg index makes one")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(os.path.abspath(path), timeout=60)) as db:
            _check(db, path, may_create)
            db.execute("PRAGMA cache_size = -32000")  # KiB
            yield db
    except sqlite3.Error as error:
        raise InputError(f"{path}: {error}") from None


def _check(db: sqlite3.Connection, path: object, may_create: bool) -> None:
    try:
        application, version, pages = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_count")
        )
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        application, version, pages = 0, 0, 1
    # SQLite takes a file of one byte for an empty database.
    if may_create and not pages and not os.path.getsize(str(path)):
        db.executescript(_SCHEMA)
    elif application != _APPLICATION:
        raise UsageError(f"{path}: it is not an index that storyseg made")
    elif version > FORMAT_VERSION:
        raise UsageError(f"{path}: its format version {version} needs a newer storyseg")
