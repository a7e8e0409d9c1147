"""The output folder, which holds every finished file exactly once whenever the run is killed.

A shard is written in the state folder, entered in the ledger, and only then moved into
`stories/`. The ledger's commit is the one moment at which work becomes done; every later step
can be repeated, and is when the folder is next opened.
"""

from __future__ import annotations

import fcntl
import os
import time
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from storyseg.batching.ledger import Ledger
from storyseg.batching.shards import JsonLinesShards
from storyseg.batching.tree import Tree
from storyseg.batching.work import Job, Outcome, Record
from storyseg.errors import UsageError
from storyseg.files import atomic_file, sync_folder, write_atomically
from storyseg.models import Model
from storyseg.models.files import read_model
from storyseg.strings import encodable
from storyseg.writing.text import json_line

_SHARD_BYTES = 32 * 2**20
# The interval doubles, so a short run saves its work early and a long one makes few shards.
_FIRST_INTERVAL, _LONGEST_INTERVAL = 0.5, 60.0


class OutputFolder:
    def __init__(self, path: Path, shards: JsonLinesShards, tree: Tree | None = None) -> None:
        self._tree = tree
        self.state = path / ".state"
        self.model_path = self.state / "model.storyseg"
        self._path, self._stories, self._shards = path, path / "stories", shards
        if not (self.state / "ledger.sqlite").exists() and any(self._stories.glob("*")):
            raise UsageError(f"{path}: it has stories/ but no record of a run; choose a new folder")
        if not (self.state / "ledger.sqlite").exists() and tree and any(tree.root.glob("*")):
            raise UsageError(f"{tree.root}: it has files that no run wrote; choose a new folder")
        self.state.mkdir(parents=True, exist_ok=True)
        self._stories.mkdir(exist_ok=True)
        self._lock = (self.state / "lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # a killed process lets it go
        except BlockingIOError:
            self._lock.close()
            raise UsageError(f"{path}: another run is writing to this folder") from None
        self.ledger = Ledger(self.state / "ledger.sqlite")
        self._lines: list[bytes] = []
        self._size, self._interval = 0, _FIRST_INTERVAL
        self._due = time.monotonic() + self._interval
        self._shard: int = self.ledger.fact("next_shard") or 0
        self._is_consistent = False  # whether the ledger and `_lines` may be saved as they are

    def model_to_use(self, given: Model, keep_stored: bool) -> Model:
        """The model of the folder's results, if it is the given one or none was asked for."""
        if not (self.ledger.shards() and self.model_path.exists()):
            return given
        stored = read_model(Model, self.model_path, self._model_name() or given.name)
        return stored if keep_stored or stored.is_same_as(given) else given

    def begin(self, settings: dict[str, Any], model: Model) -> None:
        """Check that this run may add to the folder, and finish what the last one left."""
        earlier = self.ledger.fact("settings") if self.ledger.shards() else settings
        if differences := [
            f"{k} {earlier.get(k)}, not {v}" for k, v in settings.items() if earlier.get(k) != v
        ]:
            raise UsageError(
                f"{self._path}: it was written with {'; '.join(differences)}; choose a new folder"
            )
        self.ledger.set_fact("settings", settings)
        if not (self.ledger.shards() and self.model_path.exists()):
            model.save(self.model_path)  # so that it cannot change under a job, or between runs
        for number in self.ledger.shards():
            if not (
                self._draft(number).exists() or self._final(number).exists()
            ):  # deleted by hand
                for key in self.ledger.files_in(number):
                    self.ledger.forget(key)
        self._publish(self.ledger.shards())
        for litter in (
            *self.state.glob("part-*"),
            *self.state.glob(".*.tmp"),
            *self._path.glob(".*.tmp"),
        ):
            litter.unlink()
        self._is_consistent = True

    def add(self, job: Job, outcome: Outcome) -> None:
        self._is_consistent = False
        if job.is_first:
            self._forget(job.key)
        for record in outcome.records:
            record = self._with_unique_id(record, job)
            self._lines.append(record.line)
            if self._tree and record.document is not None:
                self._tree.write(record.id, record.document, self.state)
            self._size += len(record.line)
        for error in outcome.errors:
            self.ledger.add_failure(job.key, encodable(job.file.path), encodable(error))
        self.ledger.advance(
            job.key, job.stamp, (job.document and job.document.line) or 0, job.is_last
        )
        if self._size >= _SHARD_BYTES or time.monotonic() >= self._due:
            self._commit()
        self._is_consistent = True

    def close(self) -> None:
        """Save what is finished, unless the run was stopped in the middle of a change."""
        try:
            if self._is_consistent:
                self._commit()
                with atomic_file(self._path / "failures.jsonl") as file:
                    for source, error in self.ledger.failures():
                        file.write(json_line({"source": source, "error": error}))
        finally:
            self.ledger.close()
            self._lock.close()

    def _model_name(self) -> str | None:
        """What the results so far call their model."""
        shards = (self._final(number) for number in self.ledger.shards())
        return next((self._shards.model_name(path) for path in shards if path.exists()), None)

    def _forget(self, key: bytes) -> None:
        for name in self.ledger.forget(key):
            if self._tree:
                self._tree.path_of(name).unlink(missing_ok=True)

    def _with_unique_id(self, record: Record, job: Job) -> Record:
        """The first to ask for an id keeps it. Results come in input order, so that is repeatable."""
        if self.ledger.add_record(record.id, job.key, self._shard):
            return record
        owner, is_new = (
            self.ledger.owner(record.id),
            self.ledger.is_in_shard(self._shard, record.id),
        )
        if not is_new and not os.path.lexists(owner):  # the file has been moved
            self._forget(owner)
            return self._with_unique_id(record, job)
        name = encodable(
            job.file.path if record.id == job.file.id else f"{job.file.path}#{record.id}"
        )
        names = (name if number == 1 else f"{name}#{number}" for number in count(1))
        name = next(each for each in names if self.ledger.add_record(each, job.key, self._shard))
        return record._replace(
            id=name, line=json_line({**msgspec.json.decode(record.line), "id": name})
        )

    def _commit(self) -> None:
        written = [self._shard] if self._lines else []
        if self._lines:
            write_atomically(self._draft(self._shard), self._shards.encode(self._lines))
            sync_folder(self.state)
            self.ledger.add_shard(self._shard)
            self._shard += 1
            self.ledger.set_fact("next_shard", self._shard)
        self.ledger.commit()
        self._publish(written)
        self._lines, self._size = [], 0
        self._interval = min(2 * self._interval, _LONGEST_INTERVAL)
        self._due = time.monotonic() + self._interval

    def _publish(self, numbers: list[int]) -> None:
        """Take old results out before their replacements go in."""
        for number in self.ledger.shards(only_stale=True):
            path = self._draft(number) if self._draft(number).exists() else self._final(number)
            kept = (
                self._shards.filtered(path, partial(self.ledger.is_in_shard, number))
                if path.exists()
                else None
            )
            if kept is None:
                path.unlink(missing_ok=True)
            else:
                write_atomically(path, kept, self.state)
            sync_folder(path.parent)
            self.ledger.settle_shard(number, exists=kept is not None)
        self.ledger.commit()
        for number in numbers:
            if self._draft(number).exists():
                self._draft(number).replace(self._final(number))

    def _draft(self, number: int) -> Path:
        return self.state / f"part-{number:06}.draft"

    def _final(self, number: int) -> Path:
        return self._stories / f"part-{number:06}.{self._shards.extension}"
