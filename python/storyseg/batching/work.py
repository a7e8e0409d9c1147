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
from storyseg.batching.state.shards import Draft, draft_name, shard_codec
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
    """The task that each worker runs on its chunks of jobs.

    It is sent with every chunk, so it names the model and the metadata table and does not hold
    them.
    """

    working_directory: str
    output: str
    model_name: str
    model_digest: str
    reading: ReadOptions
    options: dict[str, Any]
    shard_formats: tuple[str, ...]
    shard_output: Output  # JSON Lines, which every kind of shard is made from
    file_outputs: tuple[Output, ...]
    metadata: str | None
    titler: Titler | None = field(compare=False)
    seconds_for_titles: float  # less than the timeout, so that a slow titler cannot fail a job
    torch_threads: int
    # A cluster's workers outlive a run. This makes the next run's Work unequal, so they reload.
    run: bytes = field(default_factory=lambda: os.urandom(8))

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
        """Load the model and the table before any job, so that no file is blamed if that fails."""
        if os.path.isdir(self.working_directory):
            os.chdir(self.working_directory)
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
        draft = self._write_draft(lines) if lines else None
        return [each._replace(draft=draft) for each in outcomes]

    def _write_draft(self, lines: list[bytes]) -> Draft:
        draft, store = Draft(os.urandom(8).hex(), []), store_at(self.output)
        for format in self.shard_formats:
            codec = shard_codec(format, self.shard_output.text)
            content = codec.encode(lines)
            store.write(draft_name(draft.name, codec), content)
            draft.digests.append(sha256(content).digest())
        return draft


class _JobRun:
    """Does one job, and appends each of its results to `lines` as a line of JSON."""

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
            errors.append(self._error_message(error))
        return Outcome(records, errors, self._format_errors, digest)

    def _error_message(self, error: Exception) -> str:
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
            documents = [job.document] if job.document else read_documents(content or job.file.path)
            for document in documents:
                yield from transcripts_in(document, job.file, self._work.reading)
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
        files = [self._render(result, output) for output in work.file_outputs]
        self._lines.append(work.shard_output.render(result))
        return Record(
            result.id,
            name,
            stories=len(result.stories),
            words=words,
            has_warnings=bool(result.warnings),
            lacks_titles=lacks_titles,
            annotation=annotation,
            files=files,
            is_not_english=NOT_ENGLISH in result.warnings,
        )

    def _annotated(self, result: Segmentation, name: str) -> tuple[Segmentation, Annotation, bool]:
        """Add metadata and written titles, whether new or from earlier runs.

        Returns the result, the annotation to keep for later runs, and whether a title failed.
        """
        work, earlier = self._work, self._job.annotations.get(name, Annotation())
        facts = earlier.facts
        if work.table:
            facts = work.table.facts_for(result.id, result.source, earlier.facts)
        result = replace(result, date=result.date or earlier.date)
        annotation, failed = Annotation(facts, result.date), list[int]()
        if work.titler or earlier.titles or earlier.unsure_titles:
            result, failed = self._titled(result, earlier)
            titles, unsure_titles = _titles_of(result, "written"), _titles_of(result, None)
            annotation = Annotation(facts, result.date, titles, unsure_titles)
        return facts.applied(result) if facts else result, annotation, bool(failed)

    def _titled(self, result: Segmentation, earlier: Annotation) -> tuple[Segmentation, list[int]]:
        """Restore the titles of earlier runs, and ask the titler only for the others.

        Also returns the numbers of the stories that still need a written title.
        """
        stories = []
        for story in result.stories:
            story = story.titled(_title_in(earlier.unsure_titles, story), None)
            stories.append(story.titled(_title_in(earlier.titles, story), "written"))
        result = replace(result, stories=stories)
        untitled = [at for at, story in enumerate(stories) if story.title_source != "written"]
        if not self._work.titler:
            return result, untitled
        return with_written_titles(result, self._work.titler, untitled, self._deadline)

    def _render(self, result: Segmentation, output: Output) -> bytes | None:
        try:
            return output.render(result)
        except Exception as error:  # the record and the other formats are still written
            self._format_errors.append(
                f"{self._error_message(error)} (only {output.format} is missing)"
            )
            return None


def _title_in(titles: dict[str, str], story: Story) -> str | None:
    """Look a story's title up by its text, or else by its place if it was saved without text."""
    return titles.get(story_key(story)) or titles.get(story_key(replace(story, text="")))


def _titles_of(result: Segmentation, source: str | None) -> dict[str, str]:
    """The titles that have this `title_source`, by `story_key`."""
    stories = (story for story in result.stories if story.title_source == source)
    return {story_key(story): story.title for story in stories if story.title}
