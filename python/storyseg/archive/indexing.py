"""storyseg.index: adding, replacing and removing programmes."""

from __future__ import annotations

import datetime
import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from typing import Any

import msgspec

from storyseg.archive import database, linking
from storyseg.errors import InputError, UsageError
from storyseg.progress import Progress
from storyseg.reading.metadata import Metadata, as_metadata
from storyseg.reading.paths import fail
from storyseg.reading.results import read_results
from storyseg.segmentation import Segmentation
from storyseg.strings import encodable
from storyseg.text.languages import UNKNOWN

_SECONDS_BETWEEN_COMMITS = 5
_DEFAULT_IDS = ("transcript", "stdin")
# Stories without a date are linked in the order in which they come, on days before the year 1.
_FIRST_UNDATED_DAY, _UNDATED_IN_A_DAY = -(2**30), 100


@dataclass
class Summary:
    """Counts of programmes, for one run."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    undated: int = 0  # this and the next two are of those added or replaced
    without_text: int = 0
    renamed: int = 0  # since another programme has the id
    unmatched: str | None = None  # a sentence on the rows of the metadata that match no result

    def __str__(self) -> str:
        counts = f"{self.added:,} programmes added, {self.replaced:,} replaced, {self.unchanged:,} unchanged"
        return counts + f", {self.removed:,} removed" * bool(self.removed)


def index(
    results: Any,
    path: str | os.PathLike[str],
    *,
    metadata: str | os.PathLike[str] | None = None,
    remove: str | Iterable[str] = (),
    on_error: Callable[[InputError], None] | None = None,
    progress: bool = False,
) -> Summary:
    """Add results to the index at `path`, which is made if need be, and link their stories.

    `results` is a batch's folder, a file of results, a Segmentation, or any number of those.
    `remove` holds the ids of programmes to take out.
    """
    table, summary = as_metadata(metadata) if metadata else None, Summary()
    removals = [remove] if isinstance(remove, str) else list(remove)
    with database.opened(path, may_create=not removals) as db:
        writer = _Writer(db, table, summary)
        for id in removals:
            writer.remove(id)
        with Progress(progress).task("Indexing", None, quiet=True) as advance:
            for result in _results(results, on_error or fail):
                writer.add(result)
                writer.commit_if_due()
                advance()
            linking.link_new_stories(db, writer.commit_if_due)
        db.commit()
    summary.unmatched = table.unmatched() if table else None
    return summary


def _results(source: Any, report: Callable[[InputError], None]) -> Iterator[Segmentation]:
    if isinstance(source, Segmentation):
        yield source
    elif isinstance(source, (str, os.PathLike)):
        for each in read_results(os.fspath(source)):
            if isinstance(each, InputError):
                report(each)
            else:
                yield each
    elif isinstance(source, Iterable) and not isinstance(source, (bytes, dict)):
        for each in source:
            yield from _results(each, report)
    else:
        raise UsageError(f"index takes paths and results, not a {type(source).__name__}")


class _Writer:
    def __init__(self, db: sqlite3.Connection, table: Metadata | None, summary: Summary) -> None:
        self._db, self._table, self._summary = db, table, summary
        db.execute("CREATE TEMP TABLE seen (id TEXT PRIMARY KEY) WITHOUT ROWID")
        db.execute("BEGIN IMMEDIATE")
        self._due = time.monotonic() + _SECONDS_BETWEEN_COMMITS

    def commit_if_due(self) -> None:
        if time.monotonic() > self._due:
            self._db.commit()
            self._db.execute("BEGIN IMMEDIATE")
            self._due = time.monotonic() + _SECONDS_BETWEEN_COMMITS

    def remove(self, id: str) -> None:
        found = self._db.execute(
            "SELECT number FROM programmes WHERE id = ?", [encodable(id)]
        ).fetchone()
        if not found:
            raise UsageError(f"the index has no programme with the id {id!r}")
        self._delete(found[0])
        self._summary.removed += 1

    def add(self, result: Segmentation) -> None:
        text_digest = sha256(" ".join(story.text for story in result.stories).encode()).digest()
        row = self._table.row_for(result.id, result.source) if self._table else None
        id, earlier = self._place_of(result, (row and row.date) or result.date, text_digest)
        # What a table said of it stays, until a table says something else.
        said = json.dumps(row[2:]) if row else earlier and earlier["table_row"]
        date, columns = json.loads(said) if said else (None, {})
        given_id = result.id
        result = replace(
            result, id=id, date=date or result.date, metadata=result.metadata | columns
        )
        digest = sha256(text_digest + msgspec.json.encode(result.to_dict(text=False))).digest()
        self._db.execute("INSERT OR IGNORE INTO seen VALUES (?)", [id])
        if earlier and earlier["digest"] == digest:
            self._summary.unchanged += 1
            return
        threads = self._delete(earlier["number"]) if earlier else {}
        values = (
            id,
            result.source,
            result.date,
            json.dumps(result.metadata),
            said,
            digest,
            text_digest,
        )
        number = self._db.execute(
            "INSERT INTO programmes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values
        ).lastrowid
        self._insert_stories(result, number, threads)
        self._count(result, bool(earlier), id != given_id)

    def _count(self, result: Segmentation, is_replacement: bool, is_renamed: bool) -> None:
        summary = self._summary
        summary.replaced += is_replacement
        summary.added += not is_replacement
        summary.undated += result.date is None
        summary.renamed += is_renamed
        summary.without_text += bool(result.stories) and not any(
            story.text for story in result.stories
        )

    def _place_of(
        self, result: Segmentation, date: str | None, text_digest: bytes
    ) -> tuple[str, Any]:
        """Its id here, and what it replaces. Each day's file may be called news.srt, so an id alone
        does not make two programmes one."""
        longer = (
            result.source
            if result.source and result.id in result.source
            else f"{result.source or date}#{result.id}"
        )
        cursor = self._db.cursor()
        cursor.row_factory = sqlite3.Row
        query = "SELECT *, id IN (SELECT id FROM seen) AS is_seen FROM programmes WHERE id = ?"
        for number in count():
            id = (result.id, longer)[number] if number < 2 else f"{longer}#{number}"
            found = cursor.execute(query, [id]).fetchone()
            if not found or _is_same(found, result, date, text_digest):
                return id, found
        raise AssertionError

    def _delete(self, programme: int) -> dict[tuple[int, str], tuple[int, bytes]]:
        """Gives the thread and the signature of each story, by its day and text."""
        own = "SELECT number FROM stories WHERE programme = ?"
        query = """SELECT day, text, thread, signature FROM stories JOIN texts ON texts.rowid = number
            JOIN signatures ON story = number WHERE programme = ? AND thread IS NOT NULL"""
        threads = {
            (max(day, 0), text): (t, s) for day, text, t, s in self._db.execute(query, [programme])
        }
        self._db.execute(f"DELETE FROM texts WHERE rowid IN ({own})", [programme])
        self._db.execute(f"DELETE FROM signatures WHERE story IN ({own})", [programme])
        self._db.execute("DELETE FROM stories WHERE programme = ?", [programme])
        self._db.execute("DELETE FROM programmes WHERE number = ?", [programme])
        return threads

    def _insert_stories(
        self,
        result: Segmentation,
        programme: int | None,
        threads: dict[tuple[int, str], tuple[int, bytes]],
    ) -> None:
        texts = [
            story.text or " ".join([story.title or "", *story.keywords]) for story in result.stories
        ]
        language, terms, signatures = linking.signed(texts)
        has_own_stems = language not in ("english", UNKNOWN)  # FTS5 stems English itself
        if has_own_stems:
            self._db.execute("INSERT OR IGNORE INTO languages VALUES (?)", [language])
        (first,) = self._db.execute("SELECT coalesce(max(number), 0) + 1 FROM stories").fetchone()
        day = _day_of(result.date) or _FIRST_UNDATED_DAY + first // _UNDATED_IN_A_DAY
        for at, story in enumerate(result.stories):
            text, number = database.parted(texts[at]), first + at
            thread, signature = threads.get((max(day, 0), text), (None, signatures[at]))
            is_story = story.kind != "other"
            facts = story.first_block, story.start, story.end, "story" if is_story else "other", day
            self._db.execute(
                "INSERT INTO stories VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (number, programme, *facts, thread if is_story else None),
            )
            self._db.execute(
                "INSERT INTO texts (rowid, title, text, stems) VALUES (?, ?, ?, ?)",
                (
                    number,
                    story.title and database.parted(story.title),
                    text,
                    terms.joined(at) if has_own_stems else None,
                ),
            )
            if is_story:
                self._db.execute("INSERT INTO signatures VALUES (?, ?)", (number, signature))


def _is_same(stored: Any, result: Segmentation, date: str | None, text_digest: bytes) -> bool:
    """Whether a result is of the stored programme that has its id."""
    same_text, same_date = stored["text_digest"] == text_digest, stored["date"] == date
    if stored["is_seen"] or result.id in _DEFAULT_IDS:
        return same_text and same_date
    if stored["source"] == result.source:
        return True
    return (same_date or not (date and stored["date"])) if same_text else (same_date and bool(date))


def _day_of(date: str | None) -> int | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat((date or "")[:10]).toordinal()
    return None
