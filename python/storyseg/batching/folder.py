"""Adding results to an output folder. See opening.py for how one is opened.

Work counts as done from the moment at which the ledger is committed. Every step after that can
safely be repeated, and is repeated by the next run if this one is killed.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from storyseg.batching.inputs import InputFinder
from storyseg.batching.messages import Job, Outcome, Record
from storyseg.batching.state.annotations import Annotations
from storyseg.batching.state.ledger import Ledger
from storyseg.batching.state.outputs import Outputs
from storyseg.batching.state.shard_folder import ShardFolder
from storyseg.batching.state.shards import SHARD_FORMATS
from storyseg.batching.summary import Summary
from storyseg.models import Model
from storyseg.results.ids import possible_ids
from storyseg.results.metadata import Metadata
from storyseg.storage.stores import STATE, Store
from storyseg.strings import encodable
from storyseg.writing.text import json_line
from storyseg.writing.tree import name_in_tree

# Seconds between commits. They double, so that a short run saves early and a long one seldom.
_FIRST_INTERVAL, _LONGEST_INTERVAL = 0.5, 30.0
FAILURES = "failures.jsonl"


class Formats(NamedTuple):
    """The output formats that a folder keeps up to date."""

    names: list[str]
    additions: int  # how many runs have added a format; each addition makes every input stale

    @property
    def of_shards(self) -> list[str]:
        return [name for name in self.names if name in SHARD_FORMATS]

    @property
    def of_files(self) -> list[str]:
        """The formats that have a subfolder with one file for each transcript."""
        return [name for name in self.names if name not in SHARD_FORMATS]


class OutputFolder:
    """A locked and recovered output folder, as `opening.opened_folder` gives it.

    A run calls `add` for each chunk of jobs, and `finish` if it gets through all its inputs.
    `opened_folder` calls `save` in any case.
    """

    def __init__(
        self,
        store: Store,
        ledger: Ledger,
        outputs: Outputs,
        shards: ShardFolder,
        model: Model,
        formats: Formats,
        table: Metadata | None,
        summary: Summary,
    ) -> None:
        self.ledger, self.annotations = ledger, Annotations(ledger)
        self.model, self.formats, self.summary = model, formats, summary
        self._store, self._outputs, self._shards, self._table = store, outputs, shards, table
        self._interval, self._commit_at = _FIRST_INTERVAL, time.monotonic() + _FIRST_INTERVAL
        self._is_consistent = True

    def add(self, done: list[tuple[Job, Outcome]]) -> None:
        """Record one whole chunk of finished jobs, and commit if it is time to."""
        with self._changing():
            for draft, group in groupby(done, lambda each: each[1].draft):
                shard = self._shards.enter(draft) if draft else 0
                ids, records = [], []
                for job, outcome in group:
                    ids += self._add_job(job, outcome, shard)
                    records += outcome.records
                if ids != [record.id for record in records]:  # an id was already taken
                    self._shards.rename(shard, ids, [record.stories for record in records])
            if time.monotonic() >= self._commit_at:
                self._commit()

    def wrote(self, name: str) -> bool:
        """True if a batch wrote the file that has this path within the folder."""
        is_shard = name.startswith(("stories/part-", "edited/"))
        return is_shard or bool(self._outputs.digest(encodable(name)))

    def finish(self, finder: InputFinder, prune: bool) -> None:
        """Count the failures, and count or prune the results whose input is gone.

        This must wait until all inputs have been seen, since a missing one may have moved.
        """
        self.summary.failed = self.ledger.failed_files()
        self.summary.empty_folders = list(finder.empty_folders.values())
        lost = self.ledger.lost_inputs()
        unmounted = finder.unmounted([os.fsdecode(key) for key, _ in lost]) if prune else set()
        for key, records in lost:
            if prune and os.fsdecode(key) not in unmounted:
                with self._changing():
                    self._remove(self.ledger.records_of(key))
                    self.ledger.forget(key)
                self.summary.pruned += records
            else:
                self.summary.without_input += records
        self.annotations.drop_outdated()

    def save(self) -> None:
        """Commit what is finished, unless the run was stopped in the middle of a change."""
        if self._is_consistent:
            self._list_failures()
            self._commit()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Mark a change to the ledger, so that `save` commits nothing if it is left half made."""
        self._is_consistent = False
        yield
        self._is_consistent = True

    def _add_job(self, job: Job, outcome: Outcome, shard: int) -> list[str]:
        """Record a job's results and failures, and return the ids that its records were given."""
        job = job._replace(entry=job.entry._replace(content=job.entry.content or outcome.content))
        before = job.entry if job.is_first else self.ledger.entry(job.key)
        if job.is_first:
            if outcome.records and (old_key := self.ledger.moved_from(job.entry)):
                self.ledger.hand_over(old_key, job.key)
            self.ledger.start_again(job.key)
        ids = [self._add_record(record, job, shard) for record in outcome.records]
        errors = outcome.errors
        # A file that failed keeps its earlier results, which are better than none.
        if job.is_last and not (errors or before.failed):
            errors = self._drop_outdated(job)
        for error in [*errors, *outcome.format_errors]:
            self.ledger.add_failure(job.key, encodable(job.file.path), encodable(error))
        entry = job.entry._replace(
            lines_done=(job.document and job.document.line) or 0,
            finished=job.is_last,
            failed=before.failed or bool(errors),
            lacks_titles=before.lacks_titles or any(each.lacks_titles for each in outcome.records),
        )
        self.ledger.set_entry(job.key, entry)
        return ids

    def _add_record(self, record: Record, job: Job, shard: int) -> str:
        """Record one result under the best id that is free, and return that id.

        Results come in the order of the inputs, so the same inputs always get the same ids.
        """
        source, replaced = encodable(job.file.path), self.ledger.outdated_id(job.key, record.name)
        if replaced:
            self.ledger.remove_record(replaced)
        table_row = table_row_digest(self._table, record.id, source)
        for id in possible_ids(record.id, source):
            if self.ledger.add_record(
                id, job.key, shard, source, table_row, record.name, record.words > 0
            ):
                break
        if replaced and replaced != id:
            self._remove_files(replaced)
        for format, content in zip(self.formats.of_files, record.files):
            if content is not None:
                self._outputs.plan(f"{format}/{name_in_tree(format, id)}", content)
        self.annotations.add(job.key, job.entry.content, record.name, record.annotation)
        return id

    def _drop_outdated(self, job: Job) -> list[str]:
        """Remove the records that a file no longer gives, or return an error if it is empty."""
        if not (outdated := self.ledger.records_of(job.key, only_outdated=True)):
            return []
        if self.ledger.has_been_emptied(job.key):
            return [f"{job.file.path}: it has no words now, so its earlier results are kept"]
        self._remove(outdated)
        return []

    def _remove(self, ids: list[str]) -> None:
        for id in ids:
            self.ledger.remove_record(id)
            self._remove_files(id)

    def _remove_files(self, id: str) -> None:
        for format in self.formats.of_files:
            self._outputs.plan(f"{format}/{name_in_tree(format, id)}", None)

    def _list_failures(self) -> None:
        listed = b"".join(
            json_line({"source": source, "error": error})
            for source, error in self.ledger.failures()
        )
        if self._outputs.is_free(FAILURES):
            self.summary.failures_path = self._store.place(FAILURES)
            self._outputs.plan(FAILURES, listed)
        else:  # the user has a file of that name
            self.summary.failures_path = self._store.place(f"{STATE}/{FAILURES}")
            self._store.write(f"{STATE}/{FAILURES}", listed)

    def _commit(self) -> None:
        """Commit the ledger, write the files that it promises, and commit that they are written."""
        self._store.sync(STATE)
        self.ledger.commit()
        self._shards.publish()
        self._outputs.write_pending()
        self.ledger.commit()
        self._interval = min(2 * self._interval, _LONGEST_INTERVAL)
        self._commit_at = time.monotonic() + self._interval


def table_row_digest(table: Metadata | None, id: str, source: str) -> str | None:
    """A digest of a transcript's row in the metadata table, by which a changed row is noticed."""
    facts = table and table.facts_for(id, source)
    return sha256(json.dumps(facts).encode()).hexdigest()[:16] if facts else None
