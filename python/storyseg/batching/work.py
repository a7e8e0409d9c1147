"""What a worker does with its jobs."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from storyseg.batching.messages import Job, Outcome, Record
from storyseg.batching.state.annotations import Annotation, story_key
from storyseg.batching.state.shards import Draft, draft_name, shards_of
from storyseg.batching.state.stored_model import stored_model
from storyseg.errors import InputError, ModelError
from storyseg.models import Model
from storyseg.reading.dispatch import transcripts_in
from storyseg.reading.documents import read_documents
from storyseg.reading.options import ReadOptions
from storyseg.results.ids import name_within
from storyseg.results.metadata import Metadata
from storyseg.results.titlers import Titler, with_written_titles
from storyseg.segmentation import NOT_ENGLISH, Segmentation, Story
from storyseg.storage.files import digest_of
from storyseg.storage.prefetch import fetched
from storyseg.storage.stores import store_at
from storyseg.transcript import Transcript
from storyseg.writing.formats import Output


@dataclass(frozen=True)
class Work:
    """Small enough to travel with every chunk: the model and the table go by their paths."""

    folder: str  # that relative paths start from
    output: str
    model_name: str
    model_digest: str
    reading: ReadOptions
    options: dict[str, Any]
    shard_formats: tuple[str, ...]
    shard_output: Output  # JSON Lines, which every kind of shard is made from
    document_outputs: tuple[Output, ...]
    metadata: str | None
    titler: Titler | None = field(compare=False)
    seconds_for_titles: float  # in each job, which must end before its worker is stopped
    torch_threads: int = 1
    run: bytes = field(default_factory=lambda: os.urandom(8))  # a cluster's workers outlive a run

    @cached_property
    def model(self) -> Model:
        model = stored_model(store_at(self.output), self.model_name)
        if model is None:
            raise ModelError(
                f"a worker cannot see {self.output}: it needs a shared file system or object store"
            )
        return model

    @cached_property
    def table(self) -> Metadata | None:
        return Metadata(self.metadata) if self.metadata else None

    def prepare(self) -> None:
        """A fault here is the run's and not a file's."""
        if os.path.isdir(self.folder):
            os.chdir(self.folder)
        os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = str(self.torch_threads)
        if self.model.digest != self.model_digest:
            raise ModelError(
                "a worker reads the model differently: install the same storyseg on all"
            )
        self.model.method.check_installed()
        _ = self.table

    def __call__(self, jobs: Sequence[Job]) -> list[Outcome]:
        lines: list[bytes] = []
        ready = fetched(jobs, lambda job: None if job.document else job.file)
        outcomes = [_JobRun(self, job, lines).outcome(content) for job, content in ready]
        draft = self._written(lines) if lines else None
        return [each._replace(draft=draft) for each in outcomes]

    def _written(self, lines: list[bytes]) -> Draft:
        draft, store = Draft(os.urandom(8).hex(), []), store_at(self.output)
        for format in self.shard_formats:
            kind = shards_of(format, self.shard_output.text)
            store.write(draft_name(draft.name, kind), content := kind.encode(lines))
            draft.digests.append(sha256(content).digest())
        return draft


class _JobRun:
    """One job. It adds a line to `lines` for each of its records."""

    def __init__(self, work: Work, job: Job, lines: list[bytes]) -> None:
        self._work, self._job, self._lines = work, job, lines
        self._deadline = time.monotonic() + work.seconds_for_titles
        self._format_errors: list[str] = []

    def outcome(self, content: bytes | None) -> Outcome:
        job, records, errors = self._job, [], []
        digest = job.entry.content
        try:
            digest = digest or (None if job.error else digest_of(Path(job.file.path)))
            for transcript in self._transcripts(content):
                try:
                    records.append(self._record(transcript))
                except InputError as error:
                    errors.append(str(error))
        except Exception as error:  # one file's fault must not stop an archive
            errors.append(self._described(error))
        return Outcome(records, errors, self._format_errors, digest)

    def _described(self, error: Exception) -> str:
        if isinstance(error, InputError):
            return str(error)
        cause = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
        return f"{self._job.file.path}: {cause}"

    def _transcripts(self, content: bytes | None) -> Iterator[Transcript | InputError]:
        job = self._job
        if job.error:
            yield InputError(job.error)
            return
        try:
            for each in (
                [job.document] if job.document else read_documents(content or job.file.path)
            ):
                yield from transcripts_in(each, job.file, self._work.reading)
        except InputError as error:
            yield InputError(f"{job.file.path}: {error}")

    def _record(self, transcript: Transcript | InputError) -> Record:
        if isinstance(transcript, InputError):
            raise transcript
        work = self._work
        result = work.model.segment(transcript, **work.options)
        name = name_within(result.id, result.source)
        words = sum(story.word_count for story in result.stories)
        if not words and name in self._job.had_words:
            raise InputError(f"{result.label}: it has no words now, so its earlier result is kept")
        result, annotation, lacks_titles = self._annotated(result, name)
        documents = [self._document(result, output) for output in work.document_outputs]
        self._lines.append(work.shard_output.render(result))
        counts = len(result.stories), words, bool(result.warnings)
        is_not_english = NOT_ENGLISH in result.warnings
        return Record(result.id, name, *counts, lacks_titles, annotation, documents, is_not_english)

    def _annotated(self, result: Segmentation, name: str) -> tuple[Segmentation, Annotation, bool]:
        """With its metadata and written titles, new or from earlier runs. Also whether a title failed."""
        earlier, table = self._job.annotations.get(name, Annotation()), self._work.table
        facts = table.facts_for(result.id, result.source, earlier.facts) if table else earlier.facts
        date = result.date or earlier.date
        result, titles, unsure, lacks_titles = self._titled(replace(result, date=date), earlier)
        annotation = Annotation(facts, date, titles, unsure)
        return facts.applied(result) if facts else result, annotation, lacks_titles

    def _titled(
        self, result: Segmentation, earlier: Annotation
    ) -> tuple[Segmentation, dict[str, str], dict[str, str], bool]:
        """The titler is asked only for the stories that have no written title yet."""
        titler = self._work.titler
        if not (titler or earlier.titles or earlier.unsure_titles):
            return result, {}, {}, False
        stories = [
            story.titled(_title_in(earlier.unsure_titles, story), None).titled(
                _title_in(earlier.titles, story), "written"
            )
            for story in result.stories
        ]
        untitled = [at for at, story in enumerate(stories) if story.title_source != "written"]
        result = replace(result, stories=stories)
        if titler:
            result, untitled = with_written_titles(result, titler, untitled, self._deadline)
        titles, unsure = (
            {
                story_key(each): each.title
                for each in result.stories
                if each.title and each.title_source == source
            }
            for source in ("written", None)
        )
        return result, titles, unsure, bool(untitled)

    def _document(self, result: Segmentation, output: Output) -> bytes | None:
        try:
            return output.render(result)
        except Exception as error:  # it costs only this format
            self._format_errors.append(
                f"{self._described(error)} (only {output.format} is missing)"
            )
            return None


def _title_in(titles: dict[str, str], story: Story) -> str | None:
    return titles.get(story_key(story)) or titles.get(story_key(replace(story, text="")))
