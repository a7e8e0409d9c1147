"""What has been done, in SQLite, so that memory does not grow with the archive.

Nothing here lasts until `commit`, which the output folder calls together with each shard.
"""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from storyseg import remote
from storyseg.errors import UsageError

# Each step leads to the next format version. A new ledger takes them all.
_STEPS = (
    """
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE files (
        key BLOB PRIMARY KEY, run INTEGER, stamp TEXT, lines_done INTEGER, finished INTEGER, failed INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE records (id TEXT PRIMARY KEY, key BLOB, shard INTEGER) WITHOUT ROWID;
    CREATE INDEX records_by_file ON records (key);
    CREATE TABLE failures (key BLOB, source TEXT, error TEXT);
    CREATE INDEX failures_by_file ON failures (key);
    CREATE TABLE shards (number INTEGER PRIMARY KEY, stale INTEGER);
    """,
    """
    ALTER TABLE files ADD content BLOB;
    ALTER TABLE files ADD formats INTEGER DEFAULT 0;
    ALTER TABLE records ADD outdated INTEGER DEFAULT 0;
    CREATE INDEX files_by_content ON files (content, stamp);
    CREATE TABLE outputs (name TEXT PRIMARY KEY, digest BLOB) WITHOUT ROWID;
    CREATE TABLE due (name TEXT PRIMARY KEY, content BLOB, tried_in INTEGER);
    CREATE INDEX due_by_run ON due (tried_in);
    """,
    """
    ALTER TABLE shards ADD draft TEXT;
    ALTER TABLE records ADD source TEXT;
    ALTER TABLE records ADD table_row TEXT;
    """,
)


class Entry(NamedTuple):
    """What is known of one input."""

    run: int = 0  # the last that took it up
    stamp: str | None = None  # while this stays, there is no need to look at the content
    lines_done: int = 0
    finished: bool = False
    failed: bool = False
    content: bytes | None = None  # its digest
    formats: int = 0  # how many times formats had been added to the folder when it was done

    @property
    def first_stamp(self) -> str:
        """Its size and time, which were all that format 1 knew a file by."""
        return (self.stamp or "").rpartition(" ")[0]


class Ledger:
    def __init__(self, path: Path, on_commit: Callable[[], None] = lambda: None) -> None:
        self._db, self._on_commit, self._changes = sqlite3.connect(path), on_commit, 0
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # saves a lock for each look-up
        version = self.one("PRAGMA user_version")
        if version > len(_STEPS):
            raise UsageError(f"{path}: its format version {version} needs a newer storyseg")
        if steps := "".join(_STEPS[version:]):
            self._db.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(_STEPS)};")
        self.do("CREATE TEMP TABLE listed (key BLOB PRIMARY KEY) WITHOUT ROWID")
        self.run = (self.fact("run") or 0) + 1
        self.set_fact("run", self.run)

    def commit(self) -> None:
        self._db.commit()
        if self._db.total_changes > self._changes:
            self._on_commit()
            self._changes = self._db.total_changes

    def close(self) -> None:
        self._db.close()

    def do(self, query: str, *parameters: Any) -> sqlite3.Cursor:
        return self._db.execute(query, parameters)

    def one(self, query: str, *parameters: Any) -> Any:
        row = self.do(query, *parameters).fetchone()
        return row[0] if row else None

    def all(self, query: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.do(query, *parameters)]

    def fact(self, name: str) -> Any:
        return json.loads(self.one("SELECT value FROM facts WHERE name = ?", name) or "null")

    def set_fact(self, name: str, value: Any) -> None:
        self.do("REPLACE INTO facts VALUES (?, ?)", name, json.dumps(value))

    def entry(self, key: bytes) -> Entry:
        return Entry(*(self.do("SELECT * FROM files WHERE key = ?", key).fetchone() or ())[1:])

    def set_entry(self, key: bytes, entry: Entry) -> None:
        self.do("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)", key, *entry)

    def start_again(self, key: bytes) -> None:
        """Its records stay, until each is replaced or the file has been read to its end."""
        self.do("UPDATE records SET outdated = 1 WHERE key = ?", key)
        self.do("DELETE FROM failures WHERE key = ?", key)

    def moved_from(self, seen: Entry) -> bytes | None:
        """An input of an earlier run that had this content, and is gone."""
        alike = self.do(
            "SELECT key FROM files WHERE (content = ? OR content IS NULL AND stamp = ?) AND run < ?",
            seen.content,
            seen.first_stamp,
            self.run,
        )
        return next((key for (key,) in alike if self._is_gone(key)), None)

    def lost_inputs(self) -> list[tuple[bytes, int]]:
        """Each that is gone, with the number of its records."""
        counted = self.do("SELECT key, count(*) FROM records GROUP BY key")
        return [(key, records) for key, records in counted if self._is_gone(key)]

    def forget(self, key: bytes) -> None:
        for table in ("files", "failures"):
            self.do(f"DELETE FROM {table} WHERE key = ?", key)

    def add_record(
        self, name: str, key: bytes, shard: int, source: str, table_row: str | None
    ) -> bool:
        """False if the id is taken, by any but an outdated record of the same file."""
        if self.one("SELECT outdated FROM records WHERE id = ? AND key = ?", name, key):
            self.remove_record(name)
        query = "INSERT OR IGNORE INTO records VALUES (?, ?, ?, 0, ?, ?)"
        return self.do(query, name, key, shard, source, table_row).rowcount > 0

    def reopen_where_rows_differ(self, row_for: Callable[[str, str], str | None]) -> None:
        """A file is to be done again if the user's table now says something else of it."""
        for name, key, source, row in self.do("SELECT id, key, source, table_row FROM records"):
            if row_for(name, source or os.fsdecode(key)) not in (None, row):
                self.do("UPDATE files SET finished = 0, lines_done = 0 WHERE key = ?", key)

    def remove_record(self, name: str) -> None:
        """Its shard is stale until it is written again."""
        self.do(
            "UPDATE shards SET stale = 1 WHERE number = (SELECT shard FROM records WHERE id = ?)",
            name,
        )
        self.do("DELETE FROM records WHERE id = ?", name)

    def records_of(self, key: bytes, only_outdated: bool = False) -> list[str]:
        return self.all(
            "SELECT id FROM records WHERE key = ? AND outdated >= ?", key, only_outdated
        )

    def is_in_shard(self, shard: int, name: str) -> bool:
        return self.one("SELECT shard FROM records WHERE id = ?", name) == shard

    def add_failure(self, key: bytes, source: str, error: str) -> None:
        self.do("INSERT INTO failures VALUES (?, ?, ?)", key, source, error)

    def failures(self) -> Iterator[tuple[str, str]]:
        """The source and cause of each, less those of earlier runs whose file has since gone."""
        query = "SELECT key, run, source, error FROM failures JOIN files USING (key) ORDER BY failures.rowid"
        for key, run, source, error in self.do(query):
            if run == self.run or not self._is_gone(key):
                yield source, error

    def failed_files(self) -> int:
        """Of those that this run took up."""
        return self.one("SELECT count(*) FROM files WHERE failed AND run = ?", self.run)

    def shards(self, only_stale: bool = False) -> list[int]:
        return self.all("SELECT number FROM shards WHERE stale >= ?", only_stale)

    def add_shard(self, number: int, draft: str) -> None:
        self.do("REPLACE INTO shards VALUES (?, 0, ?)", number, draft)

    def draft_of(self, number: int) -> str:
        """Before format 3, a draft had its shard's name."""
        return self.one("SELECT draft FROM shards WHERE number = ?", number) or f"part-{number:06}"

    def settle_shard(self, number: int) -> None:
        """Record that a stale shard is up to date again, or is gone with its last file."""
        self.do("UPDATE shards SET stale = 0 WHERE number = ?", number)
        if not self.one("SELECT 1 FROM outputs WHERE name GLOB ?", f"stories/part-{number:06}.*"):
            self.do("DELETE FROM shards WHERE number = ?", number)

    def empty_shard(self, number: int) -> None:
        """The files that had records in it are to be done again."""
        within = "SELECT key FROM records WHERE shard = ?"
        self.do(f"UPDATE files SET finished = 0, lines_done = 0 WHERE key IN ({within})", number)
        self.do("DELETE FROM records WHERE shard = ?", number)
        self.do("UPDATE shards SET stale = 1 WHERE number = ?", number)

    def note_listed(self, key: bytes) -> None:
        """It spares asking an object store about each input again."""
        self.do("INSERT OR IGNORE INTO listed VALUES (?)", key)

    def _is_gone(self, key: bytes) -> bool:
        """One that only cannot be reached is not."""
        try:
            if remote.is_remote(path := os.fsdecode(key)):
                return not (
                    self.one("SELECT 1 FROM listed WHERE key = ?", key) or remote.head(path)
                )
            os.lstat(path)
        except (OSError, ValueError) as error:
            return isinstance(error, (FileNotFoundError, NotADirectoryError))
        return False
