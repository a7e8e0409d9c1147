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
from storyseg.indexing.programmes import IndexedProgramme, Programmes, Threads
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
    """What one call of `storyseg.index` did. `str(summary)` gives the main counts in one line.

    Attributes:
        added: Programmes that were new to the index.
        replaced: Programmes that were replaced by a changed result of the same recording.
        unchanged: Results that changed nothing, since the index already had their programme.
        removed: Programmes that `remove` took out.
        lesser: How many of `unchanged` held less than the index has: only a part, or no text.
        undated: Programmes that were added or replaced, and have no date.
        without_text: Programmes that were added or replaced, and were saved without their text.
            Only their titles and keywords can be searched.
        renamed: Programmes that were added or replaced, and whose id belongs to another programme.
            Their id in the index is made from their source.
        unmatched: A sentence naming the rows of `metadata` that match no result, or `None`.
    """

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    lesser: int = 0
    undated: int = 0
    without_text: int = 0
    renamed: int = 0
    unmatched: str | None = None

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
    """Add results to an index, for `storyseg.search`, `storyseg.threads` and `storyseg.airtime`.

    The index is one SQLite file, which holds the text too. New stories are checked for repeats and
    linked into threads. A result replaces a programme only if its text, date, channel and file show
    that it is of the same recording; in doubt, both stay. If a run is killed, the next one finishes
    its work.

    Args:
        results: A batch's output folder, a file of saved results, an `s3://` address of either, or
            a `Segmentation`; or an iterable of these.
        path: The index file. It is created if it does not exist.
        metadata: The path of a CSV table with a column `id` or `source`. Its column `date` dates
            each programme, and its other columns become the programme's metadata.
        remove: The ids of programmes to take out, before `results` are added.
        on_error: Called with the `InputError` of each file or result that cannot be read, after
            which the rest go on. By default the error is raised.
        progress: Whether to show progress on stderr.

    Returns:
        The counts of this run, such as `.added` and `.replaced`.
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
        while writer.programmes.migrate_one_of_format_1():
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
    """Yield each result with the real path of its source file, or None if that is not found."""
    for given in flattened(source, (Segmentation,), "index takes paths and results"):
        is_saved = isinstance(given, str)
        folder = os.path.dirname(os.path.abspath(given)) if is_saved else ""
        for each in read_results(given) if is_saved else [given]:
            if isinstance(each, InputError):
                report(each)
            else:
                yield each, _real_path(each.source, folder)


def _real_path(source: str | None, beside_results: str) -> str | None:
    """Find a source file. A relative path is tried beside the results, and then from here."""
    places = (os.path.join(folder, source or "") for folder in (beside_results, ""))
    found = next(filter(os.path.isfile, places), None)
    return found and encodable(os.path.realpath(found))


class _Writer:
    """Applies one run's results and removals to an open index, and counts them."""

    def __init__(self, db: sqlite3.Connection, table: Metadata | None) -> None:
        self._db, self._table = db, table
        self.programmes, self.summary = Programmes(db), Summary()
        db.execute("CREATE TEMP TABLE seen (number INTEGER PRIMARY KEY)")  # this run's programmes

    def remove(self, id: str) -> None:
        if (number := self.programmes.number_of(encodable(id))) is None:
            raise UsageError(f"the index has no programme with the id {id!r}")
        self.programmes.remove(number)
        self.summary.removed += 1

    def add(self, result: Segmentation, source_path: str | None) -> None:
        new = IndexedProgramme.of(result, source_path, self._table_facts(result, None))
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

    def _closest(
        self, new: IndexedProgramme, model: str
    ) -> tuple[Relation, IndexedProgramme | None]:
        """The stored programme of the same recording, if there is one."""
        for stored in self.programmes.candidates_for(new):
            found = relation(new, stored, self._is_seen(stored), model)
            if found is not Relation.OTHER:
                return found, stored
        return Relation.OTHER, None

    def _with_facts_of(
        self, stored: IndexedProgramme, new: IndexedProgramme, result: Segmentation
    ) -> IndexedProgramme:
        """`new`, with the stored programme's date and metadata wherever it has none itself."""
        was, now = stored.identity.facts, new.identity.facts
        facts = Facts(now.date or was.date, now.columns or was.columns)
        identity = msgspec.structs.replace(new.identity, facts=facts)
        table_facts = self._table_facts(result, stored.table_facts)
        return replace(new, identity=identity, table_facts=table_facts)

    def _table_facts(self, result: Segmentation, earlier: Facts | None) -> Facts | None:
        return self._table.facts_for(result.id, result.source, earlier) if self._table else earlier

    def _insert(
        self, programme: IndexedProgramme, number: int, id: str | None, threads: Threads
    ) -> None:
        """Insert a programme under `id`, or if that is None under the best id that is free."""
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

    def _is_seen(self, programme: IndexedProgramme) -> bool:
        query = "SELECT 1 FROM seen WHERE number = ?"
        return bool(self._db.execute(query, [programme.number]).fetchone())


def _is_unchanged(new: IndexedProgramme, stored: IndexedProgramme) -> bool:
    return (new.digest, new.facts) == (stored.digest, stored.facts)
