"""What a worker is given, what it does, and what it gives back."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from storyseg.batching.ledger import Entry
from storyseg.batching.shards import Draft, draft_name, shards_of
from storyseg.batching.stored_model import stored_model
from storyseg.batching.stores import store_at
from storyseg.errors import InputError, ModelError
from storyseg.files import digest_of
from storyseg.models import Model
from storyseg.reading.ahead import fetched
from storyseg.reading.documents import transcripts_in
from storyseg.reading.metadata import Metadata
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import Document, read_documents
from storyseg.reading.walk import InputFile
from storyseg.titling import Titler
from storyseg.transcript import Transcript
from storyseg.writing.formats import Output


class Job(NamedTuple):
    """A file, or one line of a large corpus file."""

    file: InputFile
    key: bytes  # the file's real path, by which later runs know it
    entry: Entry  # what the ledger is to say of it
    size: int
    document: Document | None = None  # the line, already read
    is_first: bool = True  # of this file's jobs, over all runs
    is_last: bool = True
    error: str | None = None  # met before the job could be handed out


class Record(NamedTuple):
    id: str
    stories: int
    words: int
    has_warnings: bool
    documents: list[bytes]  # in each format that is a file for each transcript


class Outcome(NamedTuple):
    records: list[Record]
    errors: list[str]
    content: bytes | None = None  # the digest of the job's file
    draft: Draft | None = None  # holds the records of all the jobs that were done with this one


@dataclass(frozen=True)
class Work:
    """Small enough to travel with every chunk: the model and the table go by their paths."""

    folder: str  # that relative paths start from
    output: str
    model_name: str
    model_digest: str
    reading: ReadOptions
    shard_formats: tuple[str, ...]
    outputs: tuple[Output, ...]  # JSON Lines, and then those of the documents
    options: dict[str, Any] = field(default_factory=dict)
    titler: Titler | None = field(default=None, compare=False)
    metadata: str | None = None
    run: bytes = field(default_factory=lambda: os.urandom(8))  # a cluster's workers outlive a run

    @cached_property
    def model(self) -> Model | None:
        return stored_model(store_at(self.output), self.model_name)

    @cached_property
    def table(self) -> Metadata | None:
        return Metadata(self.metadata) if self.metadata else None

    def prepare(self) -> None:
        """A fault here is the run's and not a file's."""
        if os.path.isdir(self.folder):
            os.chdir(self.folder)
        if self.model is None:
            raise ModelError(
                f"a worker cannot see {self.output}: it needs a shared file system or object store"
            )
        if self.model.digest != self.model_digest:
            raise ModelError(
                "a worker reads the model differently: install the same storyseg on all"
            )
        _ = self.table

    def __call__(self, jobs: Sequence[Job]) -> list[Outcome]:
        lines: list[bytes] = []
        ready = fetched(jobs, lambda job: None if job.document else job.file)
        outcomes = [self._outcome(job, content, lines) for job, content in ready]
        draft = self._written(lines) if lines else None
        return [each._replace(draft=draft) for each in outcomes]

    def _outcome(self, job: Job, content: bytes | None, lines: list[bytes]) -> Outcome:
        records, errors, digest = [], [], job.entry.content
        try:
            digest = digest or (None if job.error else digest_of(Path(job.file.path)))
            for transcript in self._read(job, content):
                try:
                    records.append(self._record(transcript, lines))
                except InputError as error:
                    errors.append(str(error))
        except Exception as error:  # one file's fault must not stop an archive
            cause = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
            errors.append(f"{job.file.path}: {cause}")
        return Outcome(records, errors, digest)

    def _read(self, job: Job, content: bytes | None) -> Iterator[Transcript | InputError]:
        if job.error:
            yield InputError(job.error)
            return
        try:
            for given in (
                [job.document] if job.document else read_documents(content or job.file.path)
            ):
                yield from transcripts_in(given, job.file, self.reading)
        except InputError as error:
            yield InputError(f"{job.file.path}: {error}")

    def _record(self, transcript: Transcript | InputError, lines: list[bytes]) -> Record:
        if isinstance(transcript, InputError):
            raise transcript
        assert self.model is not None
        result = self.model.segment(
            transcript, titler=self.titler, metadata=self.table, **self.options
        )
        words = sum(story.word_count for story in result.stories)
        line, *documents = (output.render(result) for output in self.outputs)
        lines.append(line)
        return Record(result.id, len(result.stories), words, bool(result.warnings), documents)

    def _written(self, lines: list[bytes]) -> Draft:
        draft, store = Draft(os.urandom(8).hex(), []), store_at(self.output)
        for format in self.shard_formats:
            kind = shards_of(format, self.outputs[0].text)
            store.write(draft_name(draft.name, kind), content := kind.encode(lines))
            draft.digests.append(sha256(content).digest())
        return draft
