"""The output folder. The ledger's commit is the one moment at which work becomes done; every later
step can be repeated, and is when the folder is next opened."""

from __future__ import annotations

import fcntl
import re
import time
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import IO, Any

import msgspec

from storyseg.batching.ledger import Ledger
from storyseg.batching.outputs import Outputs
from storyseg.batching.shards import SHARD_FORMATS, shards_of
from storyseg.batching.stories import Stories
from storyseg.batching.tree import name_in_tree
from storyseg.batching.work import Job, Outcome, Record
from storyseg.errors import UsageError
from storyseg.files import DRAFT_NAMES, write_atomically
from storyseg.models import Model
from storyseg.models.files import read_model, write_model
from storyseg.strings import encodable, printable
from storyseg.writing.text import json_line

_SHARD_BYTES = 32 * 2**20
# The interval doubles, so a short run saves its work early and a long one makes few shards.
_FIRST_INTERVAL, _LONGEST_INTERVAL = 0.5, 60.0
_FAILURES = "failures.jsonl"


class OutputFolder:
    def __init__(self, path: Path, force: bool = False, say: Callable[[str], None] = print) -> None:
        self._path, self._state, self._say = path, path / ".state", say
        self.model_path, self.failures_path = self._state / "model.storyseg", path / _FAILURES
        self._lock = self._locked()
        self.ledger = Ledger(self._state / "ledger.sqlite")
        self.outputs = Outputs(path, self._state, self.ledger, force)
        self.kept = 0  # files that stand where a result was to go
        self._size, self._interval = 0, _FIRST_INTERVAL
        self._due = time.monotonic() + self._interval
        self._is_consistent = False  # whether the ledger and the lines may be saved as they are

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
        self._stories = Stories(self._state, self.ledger, self.outputs, kinds, self._say)
        if first_format:
            self._adopt_format_1()
            self.ledger.set_fact("settings", settings)

    def model_to_use(self, given: Model, is_default: bool, is_by_name: bool) -> Model:
        """The model of the folder's results, unless another is asked for."""
        if not (self.ledger.shards() and self.model_path.exists()):
            return given
        stored = read_model(Model, self.model_path, self._stories.model_name() or given.name)
        # What a name such as `builtin` stands for changes between releases.
        is_namesake = (
            is_by_name
            and stored.name == given.name
            and stored.settings["language"] == given.settings["language"]
        )
        return stored if is_default or is_namesake or stored.is_same_as(given) else given

    def begin(self, settings: dict[str, Any], model: Model) -> None:
        """Check that this run may add to the folder, and finish what the last one left."""
        earlier = self.ledger.fact("settings") if self.ledger.shards() else settings
        if differences := [
            f"{k} {earlier.get(k)}, not {v}" for k, v in settings.items() if earlier.get(k) != v
        ]:
            raise UsageError(
                f"{self._path}: it was written with {'; '.join(differences)}; choose a new folder"
            )
        for name, value in (
            ("settings", settings),
            ("formats", self.formats),
            ("additions", self.additions),
        ):
            self.ledger.set_fact(name, value)
        if not (self.ledger.shards() and self.model_path.exists()):
            write_model(
                model, self.model_path
            )  # so that it cannot change under a job, or between runs
        self._stories.recover()
        self.outputs.carry_out(self._on_kept)
        for litter in self._state.glob(DRAFT_NAMES):
            litter.unlink()
        self._is_consistent = True

    def add(self, job: Job, outcome: Outcome) -> None:
        self._is_consistent = False
        if job.is_first:
            self._start(job, has_results=bool(outcome.records))
        for record in outcome.records:
            record = self._with_unique_id(record, job)
            self._stories.lines.append(record.line)
            for name, document in zip(self.trees, record.documents):
                self.outputs.plan(name_in_tree(name, record.id), document)
            self._size += len(record.line)
        for error in outcome.errors:
            self.ledger.add_failure(job.key, encodable(job.file.path), encodable(error))
        failed = bool(outcome.errors) or (not job.is_first and self.ledger.entry(job.key).failed)
        line = (job.document and job.document.line) or 0
        self.ledger.set_entry(
            job.key, job.entry._replace(lines_done=line, finished=job.is_last, failed=failed)
        )
        if job.is_last and not failed:  # else an earlier result is better than none
            self._remove(self.ledger.records_of(job.key, only_outdated=True))
        if self._size >= _SHARD_BYTES or time.monotonic() >= self._due:
            self._commit()
        self._is_consistent = True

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
            self.ledger.close()
            self._lock.close()

    def _locked(self) -> IO[str]:
        if not (self._state / "ledger.sqlite").exists():
            strangers = [each for each in self._state.glob("*") if each.name != "lock"]
            for found in [*strangers, *self._path.glob("stories/part-*")][:1]:
                raise UsageError(
                    f"{self._path}: it has {found.relative_to(self._path)} but no record of a run; choose a new folder"
                )
        self._state.mkdir(parents=True, exist_ok=True)
        (self._path / "stories").mkdir(exist_ok=True)
        lock = (self._state / "lock").open("a")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # a killed process lets it go
        except BlockingIOError:
            lock.close()
            raise UsageError(f"{self._path}: another run is writing to this folder") from None
        return lock

    def _adopt_format_1(self) -> None:
        self._stories.adopt()
        listed = self.failures_path.read_bytes() if self.failures_path.is_file() else None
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
                self.outputs.plan(name_in_tree(tree, name), None)

    def _with_unique_id(self, record: Record, job: Job) -> Record:
        """The first to ask for an id keeps it. Results come in input order, so that is repeatable."""
        shard = self._stories.shard
        longer = encodable(
            job.file.path if record.id == job.file.id else f"{job.file.path}#{record.id}"
        )
        names = (
            (record.id, longer)[number] if number < 2 else f"{longer}#{number}"
            for number in count()
        )
        name = next(each for each in names if self.ledger.add_record(each, job.key, shard))
        if name == record.id:
            return record
        return record._replace(
            id=name, line=json_line({**msgspec.json.decode(record.line), "id": name})
        )

    def _list_failures(self) -> None:
        listed = b"".join(
            json_line({"source": source, "error": error})
            for source, error in self.ledger.failures()
        )
        if self.outputs.is_ours(_FAILURES):
            self.outputs.plan(_FAILURES, listed)
        else:
            self.failures_path = self._state / _FAILURES
            write_atomically(self.failures_path, listed)

    def _on_kept(self, path: Path) -> None:
        self.kept += 1
        self._say(
            printable(f"Kept {path}, which is yours or may have been edited; --force replaces it")
        )

    def _commit(self) -> None:
        written = self._stories.write_draft()
        self.ledger.commit()
        self._stories.publish(written)
        self.outputs.carry_out(self._on_kept)
        self.ledger.commit()
        self._size, self._interval = 0, min(2 * self._interval, _LONGEST_INTERVAL)
        self._due = time.monotonic() + self._interval


def _with_shards(formats: list[str]) -> list[str]:
    return formats if set(formats) & set(SHARD_FORMATS) else [SHARD_FORMATS[0], *formats]
