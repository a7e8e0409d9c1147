"""What a worker is given, what it does, and what it gives back."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from storyseg.batching.ledger import Entry
from storyseg.errors import InputError, ModelError
from storyseg.models import Model
from storyseg.models.files import read_model
from storyseg.reading.documents import transcripts_in
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import Document, read_documents
from storyseg.reading.walk import InputFile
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
    words: int
    has_warnings: bool
    line: bytes  # as `segment --format jsonl` writes it
    documents: list[bytes]  # in each format that is a file for each transcript


class Outcome(NamedTuple):
    records: list[Record]
    errors: list[str]


@dataclass(frozen=True)
class Work:
    """Small enough to travel with every chunk: the model goes by its path."""

    folder: str  # that relative paths start from
    model_path: str
    model_name: str
    model_digest: str
    reading: ReadOptions
    outputs: tuple[Output, ...]  # JSON Lines, and then those of the documents
    options: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def model(self) -> Model:
        return read_model(Model, Path(self.model_path), self.model_name)

    def prepare(self) -> None:
        """A fault here is the run's and not a file's."""
        if not (os.path.isdir(self.folder) and os.path.isfile(self.model_path)):
            raise ModelError(
                f"a worker cannot see {self.folder} and {self.model_path}: it needs a shared file system"
            )
        os.chdir(self.folder)
        if self.model.digest != self.model_digest:
            raise ModelError(
                "a worker reads the model differently: install the same storyseg on all"
            )

    def __call__(self, job: Job) -> Outcome:
        outcome = Outcome([], [])
        for transcript in self._read(job):
            try:
                if isinstance(transcript, InputError):
                    raise transcript
                outcome.records.append(self._record(transcript))
            except InputError as error:
                outcome.errors.append(str(error))
        return outcome

    def _read(self, job: Job) -> Iterator[Transcript | InputError]:
        if job.error:
            yield InputError(job.error)
            return
        try:
            for given in [job.document] if job.document else read_documents(job.file.path):
                yield from transcripts_in(given, job.file, self.reading)
        except InputError as error:
            yield InputError(f"{job.file.path}: {error}")

    def _record(self, transcript: Transcript) -> Record:
        result = self.model.segment(transcript, **self.options)
        words = sum(story.word_count for story in result.stories)
        line, *documents = (output.render(result) for output in self.outputs)
        return Record(result.id, words, bool(result.warnings), line, documents)
