"""What has been done, in SQLite, so that memory does not grow with the archive.

Nothing here lasts until `commit`, which the output folder calls together with each shard.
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
    """What is known of one input."""

    run: int = 0  # the last that took it up
    stamp: str | None = None  # while this stays, there is no need to look at the content
    lines_done: int = 0
    finished: bool = False
    failed: bool = False
    content: bytes | None = None  # its digest
    formats: int = 0  # how many times formats had been added to the folder when it was done
    lacks_titles: bool = False  # the titler failed on some of its stories

    @property
    def first_stamp(self) -> str:
        """Its size and time, which were all that format 1 knew a file by."""
        return (self.stamp or "").rpartition(" ")[0]

    def has_content_of(self, seen: Entry) -> bool:
        if seen.content is None:
            return False
        return self.content == seen.content if self.content else self.stamp == seen.first_stamp


class Ledger:
    def __init__(self, path: Path, on_commit: Callable[[], None] = lambda: None) -> None:
        self._db, self._on_commit, self._changes = sqlite3.connect(path), on_commit, 0
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # saves a lock for each look-up
        version = self.one("PRAGMA user_version")
        if version > len(_STEPS):
            raise UsageError(f"{path}: its format version {version} needs a newer storyseg")
        if steps := "".join(_STEPS[version:]):
            self._db.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(_STEPS)};")
        self.execute("CREATE TEMP TABLE listed (key BLOB PRIMARY KEY) WITHOUT ROWID")
        self.run = (self.fact("run") or 0) + 1
        self.set_fact("run", self.run)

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
        row = self.execute(query, *parameters).fetchone()
        return row[0] if row else None

    def all(self, query: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.execute(query, *parameters)]

    def fact(self, name: str) -> Any:
        return json.loads(self.one("SELECT value FROM facts WHERE name = ?", name) or "null")

    def set_fact(self, name: str, value: Any) -> None:
        self.execute("REPLACE INTO facts VALUES (?, ?)", name, json.dumps(value))

    def entry(self, key: bytes) -> Entry:
        return Entry(*(self.execute("SELECT * FROM files WHERE key = ?", key).fetchone() or ())[1:])

    def set_entry(self, key: bytes, entry: Entry) -> None:
        self.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", key, *entry)

    def start_again(self, key: bytes) -> None:
        """Its records stay, until each is replaced or the file has been read to its end."""
        self.execute("UPDATE records SET outdated = 1 WHERE key = ?", key)
        self.execute("DELETE FROM failures WHERE key = ?", key)

    def moved_from(self, seen: Entry) -> bytes | None:
        """An input of an earlier run that had this content, and is gone."""
        alike = self.execute(
            "SELECT key FROM files WHERE (content = ? OR content IS NULL AND stamp = ?) AND run < ?",
            seen.content,
            seen.first_stamp,
            self.run,
        )
        return next((key for (key,) in alike if self.is_gone(key)), None)

    def hand_over(self, old_key: bytes, new_key: bytes) -> None:
        """A moved file's records stay until the file's new ones replace them."""
        self.execute("UPDATE records SET key = ? WHERE key = ?", new_key, old_key)
        self.forget(old_key)

    def still_holds(self, key: bytes, content: bytes | None) -> bool:
        """Whether that input has this content now. In doubt, it has."""
        with suppress(OSError, ValueError):
            if remote.is_remote(path := os.fsdecode(key)):
                return (remote.head(path) or {}).get("e_tag", "").encode() == content
            return digest_of(Path(path)) == content
        return True

    def lost_inputs(self) -> list[tuple[bytes, int]]:
        """Each that is gone, with the number of its records."""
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
        """False if the id is taken, by any but an outdated record of the same file."""
        if self.one("SELECT outdated FROM records WHERE id = ? AND key = ?", id, key):
            self.remove_record(id)
        query = "INSERT OR IGNORE INTO records VALUES (?, ?, ?, 0, ?, ?, ?, ?)"
        return self.execute(query, id, key, shard, source, table_row, name, has_words).rowcount > 0

    def outdated(self, key: bytes, name: str) -> str | None:
        """The id of an earlier record of the transcript that has this name in this file."""
        return self.one("SELECT id FROM records WHERE key = ? AND name = ? AND outdated", key, name)

    def names_with_words(self, key: bytes, name: str | None) -> set[str]:
        """Of a file's records, or of the one with that name."""
        query = "SELECT name FROM records WHERE key = ? AND has_words"
        if name is None:
            return set(self.all(query, key))
        return set(self.all(f"{query} AND name = ?", key, name))

    def has_been_emptied(self, key: bytes) -> bool:
        """Whether only its outdated records have words."""
        return bool(self.one("SELECT min(outdated) FROM records WHERE key = ? AND has_words", key))

    def reopen_where_rows_differ(self, row_for: Callable[[str, str], str | None]) -> None:
        """A file is to be done again if the user's table now says something else of it."""
        for name, key, source, row in self.execute(
            "SELECT id, key, source, table_row FROM records"
        ):
            if row_for(name, source or os.fsdecode(key)) not in (None, row):
                self.reopen(key)

    def reopen(self, key: bytes) -> None:
        self.execute("UPDATE files SET finished = 0, lines_done = 0 WHERE key = ?", key)

    def remove_record(self, name: str) -> None:
        """Its shard is stale until it is written again."""
        self.execute(
            "UPDATE shards SET stale = 1 WHERE number = (SELECT shard FROM records WHERE id = ?)",
            name,
        )
        self.execute("DELETE FROM records WHERE id = ?", name)

    def records_of(self, key: bytes, only_outdated: bool = False) -> list[str]:
        return self.all(
            "SELECT id FROM records WHERE key = ? AND outdated >= ?", key, only_outdated
        )

    def is_in_shard(self, shard: int, name: str) -> bool:
        return self.one("SELECT shard FROM records WHERE id = ?", name) == shard

    def add_failure(self, key: bytes, source: str, error: str) -> None:
        self.execute("INSERT INTO failures VALUES (?, ?, ?)", key, source, error)

    def failures(self) -> Iterator[tuple[str, str]]:
        """The source and cause of each, less those of earlier runs whose file has since gone."""
        query = "SELECT key, run, source, error FROM failures JOIN files USING (key) ORDER BY failures.rowid"
        for key, run, source, error in self.execute(query):
            if run == self.run or not self.is_gone(key):
                yield source, error

    def failed_files(self) -> int:
        """Of those that this run took up."""
        return self.one(
            "SELECT count(DISTINCT key) FROM failures JOIN files USING (key) WHERE run = ?",
            self.run,
        )

    def shards(self, only_stale: bool = False) -> list[int]:
        return self.all("SELECT number FROM shards WHERE stale >= ?", only_stale)

    def add_shard(self, number: int, draft: str) -> None:
        self.execute("REPLACE INTO shards VALUES (?, 0, ?)", number, draft)

    def draft_of(self, number: int) -> str:
        """Before format 3, a draft had its shard's name."""
        return self.one("SELECT draft FROM shards WHERE number = ?", number) or f"part-{number:06}"

    def settle_shard(self, number: int) -> None:
        """Record that a stale shard is up to date again, or is gone with its last file."""
        self.execute("UPDATE shards SET stale = 0 WHERE number = ?", number)
        if not self.one("SELECT 1 FROM outputs WHERE name GLOB ?", f"stories/part-{number:06}.*"):
            self.execute("DELETE FROM shards WHERE number = ?", number)

    def empty_shard(self, number: int) -> None:
        """The files that had records in it are to be done again."""
        within = "SELECT key FROM records WHERE shard = ?"
        self.execute(
            f"UPDATE files SET finished = 0, lines_done = 0 WHERE key IN ({within})", number
        )
        self.execute("DELETE FROM records WHERE shard = ?", number)
        self.execute("UPDATE shards SET stale = 1 WHERE number = ?", number)

    def note_listed(self, key: bytes) -> None:
        """It spares asking an object store about each input again."""
        self.execute("INSERT OR IGNORE INTO listed VALUES (?)", key)

    def is_gone(self, key: bytes) -> bool:
        """False for an input that just cannot be reached now."""
        try:
            if remote.is_remote(path := os.fsdecode(key)):
                return not (
                    self.one("SELECT 1 FROM listed WHERE key = ?", key) or remote.head(path)
                )
            os.lstat(path)
        except (OSError, ValueError) as error:
            return isinstance(error, (FileNotFoundError, NotADirectoryError))
        return False
