"""A fitted method."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeAlias

from storyseg.corpus import Programme
from storyseg.errors import InputError, UsageError
from storyseg.models.files import Fitted, check_model_output, write_model
from storyseg.native import core, thread_count
from storyseg.options import Options
from storyseg.reading.memory import as_transcript
from storyseg.segmentation import Segmentation, Story
from storyseg.strings import encodable
from storyseg.text.languages import language_name
from storyseg.text.titles import title_table
from storyseg.transcript import Transcript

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
        **reading: Any,
    ) -> Segmentation:
        """Cut a Transcript, the file at a path, or what Transcript.from_cues takes, into stories.

        It also takes the options of `read`.
        `marks` lets a corpus's own `marks` count as evidence, as `>>>` in captions always does.
        """
        options = Options(stories, min_words, max_words, min_seconds, max_seconds, granularity)
        model = self.for_language(language)
        pipeline = model._pipeline(thread_count(threads))
        transcript = as_transcript(source, marks=marks, **reading)
        if marks and isinstance(transcript, Programme):
            transcript = transcript.with_marks()
        try:
            rows, analysis = pipeline.segment(
                transcript.cues.columns, transcript.given_blocks, options
            )
        except core.NoPartition as blocks:
            raise InputError(
                f"{transcript.label}: {blocks} cannot make {options.describe()}"
            ) from None
        except InputError as error:
            raise InputError(f"{transcript.label}: {error}") from None
        return Segmentation(
            encodable(transcript.id),
            transcript.source and encodable(transcript.source),
            encodable(model.name),
            model.digest,
            transcript.warnings,
            [Story(*row) for row in rows],
            analysis,
        )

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
        from storyseg.models.many import segment_each

        if (
            isinstance(sources, (str, bytes, os.PathLike, dict))
            or not isinstance(sources, Iterable)
            or hasattr(sources, "columns")
            or hasattr(sources, "read")
        ):
            raise UsageError(
                "segment_many takes many sources: for a folder, give storyseg.read_all(folder)"
            )
        segment = partial(self.segment, **options)
        return segment_each(segment, sources, thread_count(workers), on_error)

    @cached_property
    def _by_language(self) -> dict[str, Model]:
        return {}

    @cached_property
    def _pipelines(self) -> dict[int, core.Pipeline]:
        return {}

    def _pipeline(self, threads: int) -> core.Pipeline:
        if threads not in self._pipelines:
            method = self.method
            self._pipelines[threads] = core.Pipeline(
                method.cutter,
                method.analyzer.native,
                method.analyzer.for_titles.native,
                method.native_scorer(self.vocabulary, self.weights, threads),
                method.search.penalty,
                method.search.longest_span,
                title_table(),
            )
        return self._pipelines[threads]
