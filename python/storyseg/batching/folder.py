"""The output folder. The ledger's commit is the one moment at which work becomes done; every later
step can be repeated, and is when the folder is next opened."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from hashlib import sha256
from itertools import groupby
from typing import Any, NamedTuple

from storyseg.batching.messages import Job, Outcome, Record
from storyseg.batching.state.annotations import Annotations, annotation_of_saved
from storyseg.batching.state.ledger import Ledger
from storyseg.batching.state.lock import held_ledger
from storyseg.batching.state.outputs import Outputs
from storyseg.batching.state.shards import SHARD_FORMATS, shards_of
from storyseg.batching.state.stored_model import store_model, stored_model
from storyseg.batching.state.stories import Stories
from storyseg.errors import UsageError
from storyseg.models import Model
from storyseg.results.ids import name_within, possible_ids
from storyseg.results.metadata import Metadata
from storyseg.storage.files import DRAFT_NAMES
from storyseg.storage.stores import STATE, Store, store_at
from storyseg.strings import encodable
from storyseg.writing.text import json_line
from storyseg.writing.tree import name_in_tree

# The interval doubles, so a short run saves its work early and a long one makes few commits.
_FIRST_INTERVAL, _LONGEST_INTERVAL = 0.5, 30.0
_ADDED_SETTINGS = {"titles": True}  # as they were for a folder whose ledger does not have them
_FAILURES = "failures.jsonl"
_FAILURES_OF_FORMAT_1 = rb'(?:\{"source": ".*", "error": ".*"\}\n)*'


class Request(NamedTuple):
    """What a run asks of its folder."""

    model: Model
    accepts: Callable[[Model], bool]  # whether the folder's stored model will do in its place
    settings: dict[str, Any]  # all else that a result depends on, besides its file
    formats: Sequence[str]
    table: Metadata | None
    force: bool


@contextmanager
def opened_folder(
    path: str, request: Request, say: Callable[[str], None]
) -> Iterator[OutputFolder]:
    """The folder, locked. However the block ends, what is finished is saved."""
    store = store_at(path)
    with held_ledger(store, say) as ledger:
        folder = OutputFolder(store, ledger, request, say)
        try:
            yield folder
        finally:
            folder.save()


class OutputFolder:
    def __init__(
        self, store: Store, ledger: Ledger, request: Request, say: Callable[[str], None]
    ) -> None:
        """Check that this run may add to the folder, and finish what the last one left."""
        self._store, self._table, self.ledger = store, request.table, ledger
        self.outputs = Outputs(store, ledger, request.force, say)
        self.annotations = Annotations(ledger)
        self.failures_path = store.place(_FAILURES)
        only_format = (ledger.fact("settings") or {}).get("format")  # format 1 had just one
        self.formats, self.additions = _all_formats(ledger, only_format, request.formats)
        self.trees = [name for name in self.formats if name not in SHARD_FORMATS]
        text = request.settings["text"]
        kinds = [shards_of(name, text) for name in self.formats if name in SHARD_FORMATS]
        self._stories = Stories(store, ledger, self.outputs, kinds, say)
        if only_format:
            self._adopt_format_1()
        self.model = self._settled_model(request)
        self._recover()
        self.annotations.reopen_copies_of_lost_inputs()
        if self._table:
            ledger.reopen_where_rows_differ(self._table_row)
        self._interval, self._due = _FIRST_INTERVAL, time.monotonic() + _FIRST_INTERVAL
        self._is_consistent = True  # whether the ledger may be saved as it is

    def add(self, done: list[tuple[Job, Outcome]]) -> None:
        """Enter finished jobs. All those that share a draft must come in one call."""
        with self._changing():
            for draft, group in groupby(done, lambda each: each[1].draft):
                shard, together = self._stories.enter(draft) if draft else 0, list(group)
                ids = [id for job, outcome in together for id in self._add_job(job, outcome, shard)]
                records = [record for _, outcome in together for record in outcome.records]
                if ids != [record.id for record in records]:
                    self._stories.rename(shard, ids, [record.stories for record in records])
            if time.monotonic() >= self._due:
                self._commit()

    def wrote(self, name: str) -> bool:
        """Whether a file in the folder, by its path from there, is ours and so no input."""
        is_shard = name.startswith(("stories/part-", "edited/"))
        return is_shard or bool(self.outputs.digest(encodable(name)))

    def forget(self, key: bytes) -> None:
        """Remove an input's results."""
        with self._changing():
            self._remove(self.ledger.records_of(key))
            self.ledger.forget(key)

    def save(self) -> None:
        """Commit what is finished, unless the run was stopped in the middle of a change."""
        if self._is_consistent:
            self._list_failures()
            self._commit()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._is_consistent = False
        yield
        self._is_consistent = True

    def _settled_model(self, request: Request) -> Model:
        """The model of the folder's results. Other settings than theirs are refused."""
        is_used, name = bool(self.ledger.shards()), self._stories.model_name() or request.model.name
        stored = stored_model(self._store, name) if is_used else None
        model = stored if stored and request.accepts(stored) else request.model
        settings = {"model digest": model.digest, **request.settings}
        earlier = _ADDED_SETTINGS | self.ledger.fact("settings") if is_used else settings
        differences = [
            f"{key} {earlier.get(key)}, not {value}"
            for key, value in settings.items()
            if earlier.get(key) != value
        ]
        if differences:
            raise UsageError(
                f"{self._store.root}: it was written with {'; '.join(differences)}; choose a new folder"
            )
        self.ledger.set_fact("settings", settings)
        self.ledger.set_fact("formats", self.formats)
        self.ledger.set_fact("additions", self.additions)
        if not stored:
            store_model(self._store, model)
        return model

    def _recover(self) -> None:
        self._stories.recover()
        self.outputs.carry_out()
        for name in self._store.names(STATE):
            if fnmatch(name, f"{STATE}/{DRAFT_NAMES}"):
                self._store.remove(name)
        if self.ledger.one("SELECT 1 FROM records WHERE name IS NULL"):
            self._adopt_format_3()

    def _adopt_format_1(self) -> None:
        self._stories.adopt()
        listed = self._store.read(_FAILURES)
        if listed is not None and re.fullmatch(_FAILURES_OF_FORMAT_1, listed):
            self.outputs.note(_FAILURES, listed)
        settings = self.ledger.fact("settings")
        del settings["format"]
        self.ledger.set_fact("settings", settings)
        self.ledger.set_fact("formats", self.formats)

    def _adopt_format_3(self) -> None:
        """Up to that format, only the shards had a record's annotations."""
        has_titler = self.ledger.fact("settings")["titler model"] is not None
        for result in self._stories.results():
            query = "SELECT key, table_row FROM records WHERE id = ? AND name IS NULL"
            for key, table_row in self.ledger.execute(query, result.id).fetchall():
                name, entry = name_within(result.id, result.source), self.ledger.entry(key)
                annotation = annotation_of_saved(result, bool(table_row), has_titler)
                self.annotations.add(key, entry.content, name, annotation)
                if annotation.unsure_titles:
                    self.ledger.set_entry(key, entry._replace(lacks_titles=True))
                update = "UPDATE records SET name = ?, has_words = ? WHERE id = ?"
                self.ledger.execute(update, name, bool(result.stories), result.id)
        self.ledger.execute("UPDATE records SET name = id WHERE name IS NULL")

    def _add_job(self, job: Job, outcome: Outcome, shard: int) -> list[str]:
        """Returns the ids of its records."""
        job = job._replace(entry=job.entry._replace(content=job.entry.content or outcome.content))
        before = job.entry if job.is_first else self.ledger.entry(job.key)
        if job.is_first:
            self._start(job, has_results=bool(outcome.records))
        ids = [self._add_record(record, job, shard) for record in outcome.records]
        errors = outcome.errors
        if job.is_last and not (errors or before.failed):  # else earlier results beat none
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

    def _start(self, job: Job, has_results: bool) -> None:
        if has_results and job.entry.content and (earlier := self.ledger.moved_from(job.entry)):
            self.ledger.hand_over(earlier, job.key)
        self.ledger.start_again(job.key)

    def _add_record(self, record: Record, job: Job, shard: int) -> str:
        """The first to ask for an id keeps it. Results come in input order, so that is repeatable."""
        source, replaced = encodable(job.file.path), self.ledger.outdated(job.key, record.name)
        if replaced:
            self.ledger.remove_record(replaced)
        facts = job.key, shard, source, self._table_row(record.id, source), record.name
        id = next(
            each
            for each in possible_ids(record.id, source)
            if self.ledger.add_record(each, *facts, record.words > 0)
        )
        if replaced and replaced != id:
            self._remove_documents(replaced)
        for tree, document in zip(self.trees, record.documents):
            if document is not None:
                self.outputs.plan(f"{tree}/{name_in_tree(tree, id)}", document)
        self.annotations.add(job.key, job.entry.content, record.name, record.annotation)
        return id

    def _drop_outdated(self, job: Job) -> list[str]:
        """Remove the records that a file no longer gives. Returns an error if it has been emptied."""
        if not (outdated := self.ledger.records_of(job.key, only_outdated=True)):
            return []
        if self.ledger.has_been_emptied(job.key):
            return [f"{job.file.path}: it has no words now, so its earlier results are kept"]
        self._remove(outdated)
        return []

    def _remove(self, ids: list[str]) -> None:
        for id in ids:
            self.ledger.remove_record(id)
            self._remove_documents(id)

    def _remove_documents(self, id: str) -> None:
        for tree in self.trees:
            self.outputs.plan(f"{tree}/{name_in_tree(tree, id)}", None)

    def _table_row(self, id: str, source: str) -> str | None:
        """A digest of what the user's table says of a record."""
        facts = self._table and self._table.facts_for(id, source)
        return sha256(json.dumps(facts).encode()).hexdigest()[:16] if facts else None

    def _list_failures(self) -> None:
        listed = b"".join(
            json_line({"source": source, "error": error})
            for source, error in self.ledger.failures()
        )
        if self.outputs.is_free(_FAILURES):
            self.outputs.plan(_FAILURES, listed)
        else:
            self.failures_path = self._store.place(f"{STATE}/{_FAILURES}")
            self._store.write(f"{STATE}/{_FAILURES}", listed)

    def _commit(self) -> None:
        self._store.sync(STATE)
        self.ledger.commit()
        self._stories.publish()
        self.outputs.carry_out()
        self.ledger.commit()
        self._interval = min(2 * self._interval, _LONGEST_INTERVAL)
        self._due = time.monotonic() + self._interval


def _all_formats(
    ledger: Ledger, only_format: str | None, wanted: Sequence[str]
) -> tuple[list[str], int]:
    """A folder keeps every format that it has had, so that none goes out of date.

    Also returns how many times formats have been added to it.
    """
    is_used = bool(ledger.shards())
    earlier = (ledger.fact("formats") or _with_shards([str(only_format)])) if is_used else []
    formats = _with_shards(list(dict.fromkeys([*earlier, *wanted])))
    return formats, (ledger.fact("additions") or 0) + (is_used and formats != earlier)


def _with_shards(formats: list[str]) -> list[str]:
    return formats if set(formats) & set(SHARD_FORMATS) else [SHARD_FORMATS[0], *formats]
