"""The output folder. The ledger's commit is the one moment at which work becomes done; every later
step can be repeated, and is when the folder is next opened."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from fnmatch import fnmatch
from hashlib import sha256
from itertools import count, groupby
from typing import Any

from storyseg.batching.outputs import Outputs
from storyseg.batching.shards import SHARD_FORMATS, shards_of
from storyseg.batching.stored_model import store_model, stored_model
from storyseg.batching.stores import STATE, store_at
from storyseg.batching.stories import Stories
from storyseg.batching.tenure import held_ledger
from storyseg.batching.work import Job, Outcome, Record
from storyseg.errors import UsageError
from storyseg.files import DRAFT_NAMES
from storyseg.models import Model
from storyseg.reading.metadata import Metadata
from storyseg.strings import encodable, printable
from storyseg.writing.text import json_line
from storyseg.writing.tree import name_in_tree

# The interval doubles, so a short run saves its work early and a long one makes few commits.
_FIRST_INTERVAL, _LONGEST_INTERVAL = 0.5, 30.0
_FAILURES = "failures.jsonl"


class OutputFolder:
    def __init__(self, path: str, force: bool = False, say: Callable[[str], None] = print) -> None:
        self._store, self._say, self._tenure = store_at(path), say, ExitStack()
        self.ledger = self._tenure.enter_context(held_ledger(self._store, say))
        self.outputs = Outputs(self._store, self.ledger, force)
        self.failures_path = self._store.place(_FAILURES)
        self.kept = 0  # files that stand where a result was to go
        self._interval, self._due = _FIRST_INTERVAL, time.monotonic() + _FIRST_INTERVAL
        self._table: Metadata | None = None
        self._has_model = self._is_consistent = False  # whether the ledger may be saved as it is

    def take_formats(self, wanted: Sequence[str], text: bool) -> None:
        """A folder keeps every format that it has had, so that none goes out of date."""
        is_used, settings = bool(self.ledger.shards()), self.ledger.fact("settings") or {}
        first_format = settings.pop("format", None)  # format 1 had just one
        earlier = (self.ledger.fact("formats") or _with_shards([first_format])) if is_used else []
        self.formats = _with_shards(list(dict.fromkeys([*earlier, *wanted])))
        self.trees = [name for name in self.formats if name not in SHARD_FORMATS]
        self.additions = (self.ledger.fact("additions") or 0) + (
            is_used and self.formats != earlier
        )
        kinds = [shards_of(name, text) for name in self.formats if name in SHARD_FORMATS]
        self._stories = Stories(self._store, self.ledger, self.outputs, kinds, self._say)
        if first_format:
            self._adopt_format_1()
            self.ledger.set_fact("settings", settings)

    def model_to_use(self, given: Model, is_default: bool, is_by_name: bool) -> Model:
        """The model of the folder's results, unless another is asked for."""
        name = self._stories.model_name() or given.name
        if not (self.ledger.shards() and (stored := stored_model(self._store, name))):
            return given
        self._has_model = True
        # What a name such as `builtin` stands for changes between releases.
        is_namesake = (
            is_by_name
            and stored.name == given.name
            and stored.settings["language"] == given.settings["language"]
        )
        return stored if is_default or is_namesake or stored.is_same_as(given) else given

    def begin(self, settings: dict[str, Any], model: Model, table: Metadata | None) -> None:
        """Check that this run may add to the folder, and finish what the last one left."""
        earlier = self.ledger.fact("settings") if self.ledger.shards() else settings
        if differences := [
            f"{k} {earlier.get(k)}, not {v}" for k, v in settings.items() if earlier.get(k) != v
        ]:
            raise UsageError(
                f"{self._store.root}: it was written with {'; '.join(differences)}; choose a new folder"
            )
        for name, value in (
            ("settings", settings),
            ("formats", self.formats),
            ("additions", self.additions),
        ):
            self.ledger.set_fact(name, value)
        if not self._has_model:
            store_model(self._store, model)
        self._stories.recover()
        self.outputs.carry_out(self._on_kept)
        for name in self._store.names(STATE):
            if fnmatch(name, f"{STATE}/{DRAFT_NAMES}"):
                self._store.remove(name)
        self._table = table
        if table:
            self.ledger.reopen_where_rows_differ(self._table_row)
        self._is_consistent = True

    def add(self, done: list[tuple[Job, Outcome]]) -> None:
        """The jobs of whole drafts."""
        self._is_consistent = False
        for draft, group in groupby(done, lambda each: each[1].draft):
            shard, together = self._stories.enter(draft) if draft else 0, list(group)
            ids = [id for job, outcome in together for id in self._add_job(job, outcome, shard)]
            records = [record for _, outcome in together for record in outcome.records]
            if ids != [record.id for record in records]:
                self._stories.rename(shard, ids, [record.stories for record in records])
        if time.monotonic() >= self._due:
            self._commit()
        self._is_consistent = True

    def _add_job(self, job: Job, outcome: Outcome, shard: int) -> list[str]:
        """Gives the ids of its records."""
        job = job._replace(entry=job.entry._replace(content=job.entry.content or outcome.content))
        if job.is_first:
            self._start(job, has_results=bool(outcome.records))
        ids = [self._unique_id(record, job, shard) for record in outcome.records]
        for id, record in zip(ids, outcome.records):
            for tree, document in zip(self.trees, record.documents):
                self.outputs.plan(f"{tree}/{name_in_tree(tree, id)}", document)
        for error in outcome.errors:
            self.ledger.add_failure(job.key, encodable(job.file.path), encodable(error))
        failed = bool(outcome.errors) or (not job.is_first and self.ledger.entry(job.key).failed)
        line = (job.document and job.document.line) or 0
        self.ledger.set_entry(
            job.key, job.entry._replace(lines_done=line, finished=job.is_last, failed=failed)
        )
        if job.is_last and not failed:  # else an earlier result is better than none
            self._remove(self.ledger.records_of(job.key, only_outdated=True))
        return ids

    def wrote(self, name: str) -> bool:
        """Whether a file in the folder, by its path from there, is ours and so no input."""
        return name.startswith(("stories/part-", "edited/")) or bool(
            self.outputs.digest(encodable(name))
        )

    def forget(self, key: bytes) -> None:
        """Remove an input's results."""
        was_consistent, self._is_consistent = self._is_consistent, False
        self._remove(self.ledger.records_of(key))
        self.ledger.forget(key)
        self._is_consistent = was_consistent

    def close(self) -> None:
        """Save what is finished, unless the run was stopped in the middle of a change."""
        try:
            if self._is_consistent:
                self._list_failures()
                self._commit()
        finally:
            self._tenure.close()

    def _adopt_format_1(self) -> None:
        self._stories.adopt()
        listed = self._store.read(_FAILURES)
        if listed is not None and re.fullmatch(
            rb'(?:\{"source": ".*", "error": ".*"\}\n)*', listed
        ):
            self.outputs.note(_FAILURES, listed)

    def _start(self, job: Job, has_results: bool) -> None:
        self.ledger.start_again(job.key)
        if has_results and job.entry.content and (earlier := self.ledger.moved_from(job.entry)):
            self.forget(earlier)

    def _remove(self, names: list[str]) -> None:
        for name in names:
            self.ledger.remove_record(name)
            for tree in self.trees:
                self.outputs.plan(f"{tree}/{name_in_tree(tree, name)}", None)

    def _table_row(self, id: str, source: str) -> str | None:
        """A digest of what the user's table says of a record."""
        row = self._table and self._table.row_for(id, source)
        return sha256(json.dumps(row[2:]).encode()).hexdigest()[:16] if row else None

    def _unique_id(self, record: Record, job: Job, shard: int) -> str:
        """The first to ask for an id keeps it. Results come in input order, so that is repeatable."""
        source = encodable(job.file.path)
        row = self._table_row(record.id, source)
        longer = encodable(
            job.file.path if record.id == job.file.id else f"{job.file.path}#{record.id}"
        )
        names = (
            (record.id, longer)[number] if number < 2 else f"{longer}#{number}"
            for number in count()
        )
        return next(
            name for name in names if self.ledger.add_record(name, job.key, shard, source, row)
        )

    def _list_failures(self) -> None:
        listed = b"".join(
            json_line({"source": source, "error": error})
            for source, error in self.ledger.failures()
        )
        if self.outputs.is_ours(_FAILURES):
            self.outputs.plan(_FAILURES, listed)
        else:
            self.failures_path = self._store.place(f"{STATE}/{_FAILURES}")
            self._store.write(f"{STATE}/{_FAILURES}", listed)

    def _on_kept(self, path: str) -> None:
        self.kept += 1
        self._say(
            printable(f"Kept {path}, which is yours or may have been edited; --force replaces it")
        )

    def _commit(self) -> None:
        self._store.sync(STATE)
        self.ledger.commit()
        self._stories.publish()
        self.outputs.carry_out(self._on_kept)
        self.ledger.commit()
        self._interval = min(2 * self._interval, _LONGEST_INTERVAL)
        self._due = time.monotonic() + self._interval


def _with_shards(formats: list[str]) -> list[str]:
    return formats if set(formats) & set(SHARD_FORMATS) else [SHARD_FORMATS[0], *formats]
