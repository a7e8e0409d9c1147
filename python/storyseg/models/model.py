"""A fitted method."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from storyseg.corpus import Programme
from storyseg.errors import InputError, UsageError, fail
from storyseg.models.files import Fitted, check_model_output, write_model
from storyseg.native import core, thread_count
from storyseg.options import Options, check_titles, from_keywords
from storyseg.reading.memory import as_transcript
from storyseg.results.dates import date_in
from storyseg.segmentation import Segmentation, Story
from storyseg.sequences import on_threads
from storyseg.strings import encodable
from storyseg.text.languages import language_name
from storyseg.text.titles import title_model
from storyseg.transcript import Transcript

if TYPE_CHECKING:
    from storyseg.live.stream import Stream
    from storyseg.results.metadata import Metadata
    from storyseg.results.titlers import Titler

Source: TypeAlias = "Transcript | str | os.PathLike[str] | Any"


@dataclass(frozen=True, eq=False, repr=False)
class Model(Fitted):
    """Read-only, so threads may share one."""

    def __repr__(self) -> str:
        return f"<Model {self.name}: {self.method.name}, digest {self.digest}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    @property
    def settings(self) -> dict[str, Any]:
        return self.method.settings()

    def top_words(self, count: int = 10) -> list[list[str]]:
        """The likeliest words of each topic; none for a method without topics."""
        terms, spellings = self.vocabulary.terms, self.vocabulary.spellings
        topics = self.weights["words"].T if "words" in self.weights else ()
        ranked = ((-topic).argsort(kind="stable")[:count] for topic in topics)
        return [[spellings.get(terms[term], terms[term]) for term in top] for top in ranked]

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Without `force`, it replaces only a model."""
        check_model_output(Path(path), (), force)
        write_model(self, path)

    def for_language(self, code: str | None) -> Model:
        """This model, told the language of its input."""
        analyzer = self.method.analyzer
        if code is None or (language := language_name(code)) == analyzer.language:
            return self
        if analyzer.stop_list is not None and self.method.needs_training:
            raise UsageError(
                f"{self.name} was trained with the language {analyzer.language}, not {code}"
            )
        if language not in self._by_language:
            analyzer = replace(analyzer, language=language, stop_list=None)
            self._by_language[language] = replace(
                self, method=replace(self.method, analyzer=analyzer)
            )
        return self._by_language[language]

    def segment(
        self,
        source: Source,
        *,
        stories: int | None = None,
        min_seconds: float | None = None,
        max_seconds: float | None = None,
        min_words: int | None = None,
        max_words: int | None = None,
        granularity: float = 1.0,
        language: str | None = None,
        marks: bool = False,
        threads: int | None = 1,
        titles: bool = True,
        titler: Titler | str | None = None,
        embeddings: Any = None,
        metadata: Metadata | str | os.PathLike[str] | None = None,
        **reading: Any,
    ) -> Segmentation:
        """Cut a Transcript, the file at a path, or what Transcript.from_cues takes, into stories.

        It also takes the options of `read`.
        `marks` lets a corpus's own `marks` count as evidence, as `>>>` in captions always does.
        `titles=False` leaves out titles and keywords, which saves up to a third of the time.
        `titler` is "local", or a function from a story's text to its title.
        `metadata` is the path of a table.
        `embeddings` cut in this model's place: a function from a list of texts to a vector for
        each, or else an array with a row for each cue.
        """
        options = Options(stories, min_words, max_words, min_seconds, max_seconds, granularity)
        model = self.for_language(language)
        check_titles(titles, titler)
        if embeddings is None:
            pipeline = model._pipeline(thread_count(threads), titles)
        else:
            pipeline = model.pipeline(title_model() if titles else None, embeddings=embeddings)
        transcript = as_transcript(source, marks=marks, **reading)
        if marks and isinstance(transcript, Programme):
            transcript = transcript.with_marks()
        whole_cues = transcript.given_blocks or not (embeddings is None or callable(embeddings))
        try:
            found = pipeline.segment(
                transcript.cues.columns, whole_cues, options, transcript.written
            )
        except core.NoPartition as blocks:
            raise InputError(
                f"{transcript.label}: {blocks} cannot make {options.describe()}"
            ) from None
        except InputError as error:
            raise InputError(f"{transcript.label}: {error}") from None
        result = model.result(transcript, *found)
        if embeddings is not None:
            result = replace(result, model="embeddings", model_digest="")
        return _completed(result, titler, metadata)

    def describe(
        self, transcript: Transcript, boundaries: Sequence[int], kinds: Sequence[str | None] = ()
    ) -> Segmentation:
        """The stories between given boundaries, where each cue is a block."""
        are_other = [kind == "other" for kind in kinds]
        found = self._pipeline(1).adopt(transcript.cues.columns, boundaries, are_other)
        return self.result(transcript, *found)

    def result(
        self, transcript: Transcript, rows: list[tuple[Any, ...]], analysis: core.Analysis | None
    ) -> Segmentation:
        return Segmentation(
            encodable(transcript.id),
            transcript.source and encodable(transcript.source),
            encodable(self.name),
            self.digest,
            transcript.warnings,
            [Story(*row) for row in rows],
            analysis,
            transcript.date or date_in(transcript.id) or date_in(transcript.source or ""),
        )

    def stream(
        self,
        delay: float | None = 60,
        *,
        language: str | None = None,
        titles: bool = True,
        **limits: Any,
    ) -> Stream:
        """For cues that arrive one at a time. A story is final `delay` seconds after its end.

        With no delay, all is decided at the close. Takes the length limits and `granularity`.
        """
        from storyseg.live.stream import Stream

        if self.method.scorer.base:
            raise UsageError(f"{self.name} is too slow to follow a stream: use the built-in model")
        pipeline = self.for_language(language)._pipeline(1, titles)
        return Stream(pipeline, from_keywords(Options, limits), delay)

    def segment_many(
        self,
        sources: Iterable[Source],
        *,
        workers: int | None = None,
        on_error: Callable[[InputError], None] | None = None,
        **options: Any,
    ) -> Iterator[Segmentation]:
        """`segment` for each source: lazily, in order, and by default with a thread for each core.

        With `on_error`, a source that fails is passed to it and left out, and the rest go on.
        """
        if (
            isinstance(sources, (str, bytes, os.PathLike, dict))
            or not isinstance(sources, Iterable)
            or hasattr(sources, "columns")
            or hasattr(sources, "read")
        ):
            raise UsageError(
                "segment_many takes many sources: for a folder, give storyseg.read_all(folder)"
            )
        if options.get("metadata") is not None:
            from storyseg.results.metadata import as_metadata

            options["metadata"] = as_metadata(options["metadata"])  # read once

        def stories_alone(source: Source) -> Segmentation:
            """An archive's results may all be kept, and an analysis is ten times their size."""
            return replace(self.segment(source, **options), analysis=None)

        waits = on_threads(stories_alone, sources, thread_count(workers))
        return _successes(waits, on_error or fail)

    @cached_property
    def _by_language(self) -> dict[str, Model]:
        return {}

    @cached_property
    def _pipelines(self) -> dict[tuple[int, bool], core.Pipeline]:
        return {}

    def pipeline(
        self, titles: core.TitleModel | None, threads: int = 1, embeddings: Any = None
    ) -> core.Pipeline:
        """This model in the core. Without a model for `titles`, its stories have none."""
        method = self.method
        if embeddings is None:
            scorer = method.native_scorer(self.vocabulary, self.weights, threads)
            penalty = method.search.penalty
        else:
            from storyseg.methods.embeddings import PENALTY, embedding_scorer

            scorer, penalty = embedding_scorer(embeddings), PENALTY
        return core.Pipeline(
            method.cutter,
            method.analyzer.native,
            method.analyzer.for_titles.native,
            scorer,
            penalty,
            method.search.longest_span,
            titles,
        )

    def _pipeline(self, threads: int, titles: bool = True) -> core.Pipeline:
        key = threads, bool(titles)
        if key not in self._pipelines:
            self._pipelines[key] = self.pipeline(title_model() if titles else None, threads)
        return self._pipelines[key]


def _successes(
    waits: Iterable[Callable[[], Segmentation]], on_error: Callable[[InputError], None]
) -> Iterator[Segmentation]:
    for wait in waits:
        try:
            yield wait()
        except InputError as error:
            on_error(error)


def _completed(
    result: Segmentation,
    titler: Titler | str | None,
    metadata: Metadata | str | os.PathLike[str] | None,
) -> Segmentation:
    if titler is not None:
        from storyseg.results.titlers import as_titler, retitled

        result = retitled(result, cast("Titler", as_titler(titler)))
    if metadata is not None:
        from storyseg.results.metadata import as_metadata

        result = as_metadata(metadata).applied(result)
    return result
