"""storyseg.index: adding, replacing and removing programmes."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from storyseg.errors import InputError, UsageError, fail
from storyseg.indexing import database, linking, repeats
from storyseg.indexing.programmes import Programme, Programmes, Threads
from storyseg.indexing.sameness import Relation, relation
from storyseg.progress import Progress
from storyseg.results.ids import possible_ids
from storyseg.results.metadata import Facts, Metadata, as_metadata
from storyseg.results.saved import read_results
from storyseg.segmentation import Segmentation
from storyseg.sequences import flattened
from storyseg.strings import encodable


@dataclass
class Summary:
    """Counts of programmes, for one run."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    lesser: int = 0  # of the unchanged, those of which the index has more than the result
    undated: int = 0  # this and the next two are of those added or replaced
    without_text: int = 0
    renamed: int = 0  # since another programme has the id
    unmatched: str | None = None  # a sentence on the rows of the metadata that match no result

    def __str__(self) -> str:
        counts = f"{self.added:,} programmes added, {self.replaced:,} replaced, {self.unchanged:,} unchanged"
        return f"{counts}, {self.removed:,} removed" if self.removed else counts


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
    A result replaces a programme only if it is of that same recording. `remove` holds the ids of
    programmes to take out.
    """
    table, reporter = as_metadata(metadata) if metadata else None, Progress(progress)
    removals = [remove] if isinstance(remove, str) else list(remove)
    with (
        database.for_writing(path, not removals, reporter.say) as transaction,
        reporter.task("Indexing", None, quiet=True) as advance,
    ):
        writer = _Writer(transaction.db, table)
        for id in removals:
            writer.remove(id)
        while writer.programmes.identify_one_of_format_1():
            transaction.commit_if_due()
        for result, source_path in _results(results, on_error or fail):
            writer.add(result, source_path)
            transaction.commit_if_due()
            advance()
        repeats.mark_new_stories(transaction.db, transaction.commit_if_due)
        linking.link_new_stories(transaction.db, transaction.commit_if_due)
    return replace(writer.summary, unmatched=table.unmatched() if table else None)


def _results(
    source: Any, report: Callable[[InputError], None]
) -> Iterator[tuple[Segmentation, str | None]]:
    """Each with the real path of its source."""
    for given in flattened(source, (Segmentation,), "index takes paths and results"):
        is_saved = isinstance(given, str)
        folder = os.path.dirname(os.path.abspath(given)) if is_saved else ""
        for each in read_results(given) if is_saved else [given]:
            if isinstance(each, InputError):
                report(each)
            else:
                yield each, _real_path(each.source, folder)


def _real_path(source: str | None, beside_results: str) -> str | None:
    """A source may be relative to where its results were made, which is often where they lie."""
    places = (os.path.join(folder, source or "") for folder in (beside_results, ""))
    found = next(filter(os.path.isfile, places), None)
    return found and encodable(os.path.realpath(found))


class _Writer:
    def __init__(self, db: sqlite3.Connection, table: Metadata | None) -> None:
        self._db, self._table = db, table
        self.programmes, self.summary = Programmes(db), Summary()
        db.execute("CREATE TEMP TABLE seen (number INTEGER PRIMARY KEY)")  # in this run's results

    def remove(self, id: str) -> None:
        if (number := self.programmes.number_of(encodable(id))) is None:
            raise UsageError(f"the index has no programme with the id {id!r}")
        self.programmes.remove(number)
        self.summary.removed += 1

    def add(self, result: Segmentation, source_path: str | None) -> None:
        new = Programme.of(result, source_path, self._table_facts(result, None))
        found, stored = self._closest(new, result.model)
        if stored is None:
            self._insert(new, self.programmes.next_number(), None, {})
            self.summary.added += 1
            return
        new = self._with_facts_of(stored, new, result)
        if found is Relation.LESSER or _is_unchanged(new, stored):
            self._note_seen(stored.number)
            self.summary.unchanged += 1
            self.summary.lesser += found is Relation.LESSER
            return
        keeps_id = (new.identity.id, new.source) == (stored.identity.id, stored.source)
        threads = self.programmes.delete(stored.number)
        self._insert(new, stored.number, stored.id if keeps_id else None, threads)
        self.summary.replaced += 1

    def _closest(self, new: Programme, model: str) -> tuple[Relation, Programme | None]:
        """The stored programme of the same recording, if there is one."""
        for stored in self.programmes.alike(new):
            found = relation(new, stored, self._is_seen(stored), model)
            if found is not Relation.OTHER:
                return found, stored
        return Relation.OTHER, None

    def _with_facts_of(self, stored: Programme, new: Programme, result: Segmentation) -> Programme:
        """A date or metadata that the index has stays, until something else is said."""
        was, now = stored.identity.facts, new.identity.facts
        facts = Facts(now.date or was.date, now.columns or was.columns)
        identity = msgspec.structs.replace(new.identity, facts=facts)
        said = self._table_facts(result, stored.table_facts)
        return replace(new, identity=identity, table_facts=said)

    def _table_facts(self, result: Segmentation, earlier: Facts | None) -> Facts | None:
        return self._table.facts_for(result.id, result.source, earlier) if self._table else earlier

    def _insert(self, programme: Programme, number: int, id: str | None, threads: Threads) -> None:
        """Without an `id`, it gets the best one that is free."""
        own_id = programme.identity.id
        ids = possible_ids(own_id, programme.source, first_number=number)
        id = id or next(each for each in ids if self.programmes.number_of(each) is None)
        self.programmes.insert(programme, number, id, threads)
        self._note_seen(number)
        self.summary.undated += programme.facts.date is None
        self.summary.renamed += id != own_id
        self.summary.without_text += not programme.identity.has_text

    def _note_seen(self, number: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO seen VALUES (?)", [number])

    def _is_seen(self, programme: Programme) -> bool:
        query = "SELECT 1 FROM seen WHERE number = ?"
        return bool(self._db.execute(query, [programme.number]).fetchone())


def _is_unchanged(new: Programme, stored: Programme) -> bool:
    return (new.digest, new.facts) == (stored.digest, stored.facts)
