"""The ledger: the record of what a batch has done. It is in SQLite, so that memory stays bounded.

An input file is known by its `key`, which is its real path. Each of its transcripts has a record,
which says in which shard the result is. No change lasts until `commit` is called.
"""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from storyseg.errors import UsageError
from storyseg.storage import remote
from storyseg.storage.files import digest_of

# Each migration leads to the next version of the ledger. A new ledger runs them all.
_MIGRATIONS = (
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
    """
    ALTER TABLE files ADD lacks_titles INTEGER DEFAULT 0;
    ALTER TABLE records ADD name TEXT;
    ALTER TABLE records ADD has_words INTEGER DEFAULT 0;
    DROP INDEX records_by_file;
    CREATE INDEX records_by_file ON records (key, name);
    CREATE TABLE annotations (key BLOB, name TEXT, content BLOB, annotation BLOB, UNIQUE (key, name, content));
    CREATE INDEX annotations_by_content ON annotations (content, name);
    """,
)


class Entry(NamedTuple):
    """A row of the table `files`: what is known of one input. The fields are in its order."""

    run: int = 0  # the number of the last run that worked on it
    stamp: str | None = None  # its size and times; while they stay, it is not hashed again
    lines_done: int = 0  # of a large corpus file, which is resumed in the middle
    finished: bool = False
    failed: bool = False
    content: bytes | None = None  # its digest
    format_additions: int = 0  # the folder's Formats.additions when it was done
    lacks_titles: bool = False  # the titler failed on some of its stories

    @property
    def version_1_stamp(self) -> str:
        """The file's size and modification time, which were all that version 1 recorded."""
        return (self.stamp or "").rpartition(" ")[0]

    def has_content_of(self, seen: Entry) -> bool:
        if seen.content is None:
            return False
        return self.content == seen.content if self.content else self.stamp == seen.version_1_stamp


class Ledger:
    def __init__(self, path: Path, on_commit: Callable[[], None] = lambda: None) -> None:
        self._db, self._on_commit, self._changes = sqlite3.connect(path), on_commit, 0
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # saves a lock for each look-up
        version = self.one("PRAGMA user_version")
        if version > len(_MIGRATIONS):
            raise UsageError(f"{path}: its format version {version} needs a newer storyseg")
        if steps := "".join(_MIGRATIONS[version:]):
            self._db.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(_MIGRATIONS)};")
        self.execute("CREATE TEMP TABLE listed (key BLOB PRIMARY KEY) WITHOUT ROWID")
        self.run = (self.value("run") or 0) + 1
        self.set_value("run", self.run)

    def commit(self) -> None:
        self._db.commit()
        if self._db.total_changes > self._changes:
            self._on_commit()
            self._changes = self._db.total_changes

    def close(self) -> None:
        self._db.close()

    def execute(self, query: str, *parameters: Any) -> sqlite3.Cursor:
        return self._db.execute(query, parameters)

    def one(self, query: str, *parameters: Any) -> Any:
        """The first value of a query's first row, or None if it has no row."""
        row = self.execute(query, *parameters).fetchone()
        return row[0] if row else None

    def all(self, query: str, *parameters: Any) -> list[Any]:
        """The first value of each of a query's rows."""
        return [row[0] for row in self.execute(query, *parameters)]

    def value(self, name: str) -> Any:
        """A value of the whole folder, such as its settings, or None if it is not set."""
        return json.loads(self.one("SELECT value FROM facts WHERE name = ?", name) or "null")

    def set_value(self, name: str, value: Any) -> None:
        self.execute("REPLACE INTO facts VALUES (?, ?)", name, json.dumps(value))

    def entry(self, key: bytes) -> Entry:
        return Entry(*(self.execute("SELECT * FROM files WHERE key = ?", key).fetchone() or ())[1:])

    def set_entry(self, key: bytes, entry: Entry) -> None:
        self.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", key, *entry)

    def start_again(self, key: bytes) -> None:
        """Mark a file's records as outdated. They stay until replaced or the file is done."""
        self.execute("UPDATE records SET outdated = 1 WHERE key = ?", key)
        self.execute("DELETE FROM failures WHERE key = ?", key)

    def moved_from(self, seen: Entry) -> bytes | None:
        """The key of an earlier run's input that had this content and is gone, if there is one."""
        if not seen.content:
            return None
        alike = self.execute(
            "SELECT key FROM files WHERE (content = ? OR content IS NULL AND stamp = ?) AND run < ?",
            seen.content,
            seen.version_1_stamp,
            self.run,
        )
        return next((key for (key,) in alike if self.is_gone(key)), None)

    def hand_over(self, old_key: bytes, new_key: bytes) -> None:
        """Give a moved file's records to its new key, so that its new results replace them."""
        self.execute("UPDATE records SET key = ? WHERE key = ?", new_key, old_key)
        self.forget(old_key)

    def still_holds(self, key: bytes, content: bytes | None) -> bool:
        """True if that input still has this digest, or if it cannot be read to find out."""
        with suppress(OSError, ValueError):
            if remote.is_remote(path := os.fsdecode(key)):
                return (remote.head(path) or {}).get("e_tag", "").encode() == content
            return digest_of(Path(path)) == content
        return True

    def lost_inputs(self) -> list[tuple[bytes, int]]:
        """The key of each input that is gone, with the number of its records."""
        counted = self.execute("SELECT key, count(*) FROM records GROUP BY key")
        return [(key, records) for key, records in counted if self.is_gone(key)]

    def forget(self, key: bytes) -> None:
        for table in ("files", "failures"):
            self.execute(f"DELETE FROM {table} WHERE key = ?", key)

    def add_record(
        self,
        id: str,
        key: bytes,
        shard: int,
        source: str,
        table_row: str | None,
        name: str,
        has_words: bool,
    ) -> bool:
        """Add a record, or return False if its id is taken.

        An outdated record of the same file gives its id up.
        """
        if self.one("SELECT outdated FROM records WHERE id = ? AND key = ?", id, key):
            self.remove_record(id)
        query = "INSERT OR IGNORE INTO records VALUES (?, ?, ?, 0, ?, ?, ?, ?)"
        return self.execute(query, id, key, shard, source, table_row, name, has_words).rowcount > 0

    def outdated_id(self, key: bytes, name: str) -> str | None:
        """The id of an earlier record of the transcript that has this name in this file."""
        return self.one("SELECT id FROM records WHERE key = ? AND name = ? AND outdated", key, name)

    def names_with_words(self, key: bytes, name: str | None) -> set[str]:
        """The names of a file's records that have words. With `name`, only that one is checked."""
        query = "SELECT name FROM records WHERE key = ? AND has_words"
        if name is None:
            return set(self.all(query, key))
        return set(self.all(f"{query} AND name = ?", key, name))

    def has_been_emptied(self, key: bytes) -> bool:
        """True if a file had words in an earlier run, and none of its new records has any."""
        return bool(self.one("SELECT min(outdated) FROM records WHERE key = ? AND has_words", key))

    def reopen_where_rows_differ(self, row_digest: Callable[[str, str], str | None]) -> None:
        """Mark the files to be done again whose row in the metadata table is new or changed."""
        for id, key, source, row in self.execute("SELECT id, key, source, table_row FROM records"):
            if row_digest(id, source or os.fsdecode(key)) not in (None, row):
                self.reopen(key)

    def reopen(self, key: bytes) -> None:
        """Mark a file to be done again from its start."""
        self.execute("UPDATE files SET finished = 0, lines_done = 0 WHERE key = ?", key)

    def remove_record(self, id: str) -> None:
        """Remove a record, and mark its shard as stale so that it is written again without it."""
        shard = "SELECT shard FROM records WHERE id = ?"
        self.execute(f"UPDATE shards SET stale = 1 WHERE number = ({shard})", id)
        self.execute("DELETE FROM records WHERE id = ?", id)

    def records_of(self, key: bytes, only_outdated: bool = False) -> list[str]:
        """The ids of a file's records."""
        query = "SELECT id FROM records WHERE key = ?"
        return self.all(f"{query} AND outdated" if only_outdated else query, key)

    def is_in_shard(self, shard: int, id: str) -> bool:
        return self.one("SELECT shard FROM records WHERE id = ?", id) == shard

    def add_failure(self, key: bytes, source: str, error: str) -> None:
        self.execute("INSERT INTO failures VALUES (?, ?, ?)", key, source, error)

    def failures(self) -> Iterator[tuple[str, str]]:
        """Each failure's source and message, but not an earlier run's for a file that is gone."""
        query = "SELECT key, run, source, error FROM failures JOIN files USING (key) ORDER BY failures.rowid"
        for key, run, source, error in self.execute(query):
            if run == self.run or not self.is_gone(key):
                yield source, error

    def failed_files(self) -> int:
        """The number of files that failed in this run."""
        return self.one(
            "SELECT count(DISTINCT key) FROM failures JOIN files USING (key) WHERE run = ?",
            self.run,
        )

    def shards(self, only_stale: bool = False) -> list[int]:
        query = "SELECT number FROM shards"
        return self.all(f"{query} WHERE stale" if only_stale else query)

    def add_shard(self, number: int, draft: str) -> None:
        self.execute("REPLACE INTO shards VALUES (?, 0, ?)", number, draft)

    def draft_of(self, number: int) -> str:
        """The name of a shard's draft. Before version 3, that was the name of the shard."""
        return self.one("SELECT draft FROM shards WHERE number = ?", number) or f"part-{number:06}"

    def settle_shard(self, number: int) -> None:
        """Mark a stale shard as up to date, or forget it if none of its files is left."""
        self.execute("UPDATE shards SET stale = 0 WHERE number = ?", number)
        if not self.one("SELECT 1 FROM outputs WHERE name GLOB ?", f"stories/part-{number:06}.*"):
            self.execute("DELETE FROM shards WHERE number = ?", number)

    def empty_shard(self, number: int) -> None:
        """Drop the records of a shard that was deleted, and mark their inputs to be done again."""
        within = "SELECT key FROM records WHERE shard = ?"
        self.execute(
            f"UPDATE files SET finished = 0, lines_done = 0 WHERE key IN ({within})", number
        )
        self.execute("DELETE FROM records WHERE shard = ?", number)
        self.execute("UPDATE shards SET stale = 1 WHERE number = ?", number)

    def note_listed(self, key: bytes) -> None:
        """Note that an object store listed this input, so that `is_gone` need not ask for it."""
        self.execute("INSERT OR IGNORE INTO listed VALUES (?)", key)

    def is_gone(self, key: bytes) -> bool:
        """True if an input does not exist. One that merely cannot be reached is not gone."""
        try:
            if remote.is_remote(path := os.fsdecode(key)):
                return not (
                    self.one("SELECT 1 FROM listed WHERE key = ?", key) or remote.head(path)
                )
            os.lstat(path)
        except (OSError, ValueError) as error:
            return isinstance(error, (FileNotFoundError, NotADirectoryError))
        return False
