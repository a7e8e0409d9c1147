"""The class Model, which runs the core's pipeline on a transcript or a stream."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from storyseg.corpus import Programme
from storyseg.errors import InputError, UsageError, fail
from storyseg.models.files import Fitted, check_model_output, model_bytes
from storyseg.native import core, thread_count
from storyseg.options import Options, check_titles, from_keywords
from storyseg.reading.memory import as_transcript
from storyseg.results.dates import date_in
from storyseg.segmentation import Segmentation, Story
from storyseg.sequences import on_threads
from storyseg.storage.files import write_atomically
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
    """A segmentation method with all that it has learnt, ready to cut transcripts.

    `storyseg.load` and `storyseg.train` give one. It is read-only, so CPU threads may share it.

    Attributes:
        name: What results call it: `"builtin"`, `"large"`, a method's name, or its file's name
            without the extension.
        digest: A short hash of all that decides its results: its weights, settings and recipe (the
            method's fixed numbers and word lists). Each result records it as `model_digest`.
        provenance: A dictionary of facts on how it was trained, such as storyseg's version and the
            number of programmes.
    """

    def __repr__(self) -> str:
        return f"<Model {self.name}: {self.method.name}, digest {self.digest}>"

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the caches, which hold objects of the C++ core."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    @property
    def settings(self) -> dict[str, Any]:
        """The method's settings by name. `storyseg info METHOD` explains each."""
        return self.method.settings()

    def top_words(self, count: int = 10) -> list[list[str]]:
        """The `count` likeliest words of each topic. The list is empty for a method without topics."""
        terms, spellings = self.vocabulary.terms, self.vocabulary.spellings
        topics = self.weights["words"].T if "words" in self.weights else ()
        ranked = ((-topic).argsort(kind="stable")[:count] for topic in topics)
        return [[spellings.get(terms[term], terms[term]) for term in top] for top in ranked]

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the model to one file, which `storyseg.load` and `--model` take.

        Args:
            path: The file to write.
            force: Replace a file that is already there, even if it is not a storyseg model.
        """
        check_model_output(Path(path), (), force)
        write_atomically(Path(path), model_bytes(self))

    def for_language(self, code: str | None) -> Model:
        """A copy that takes its input to be in this language, such as `"de"`. `None` changes nothing."""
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
        """Cut a transcript into stories.

        Args:
            source: The path of a file, a `Transcript`, or anything that `Transcript.from_cues`
                takes. A string is always a path: for text, use `Transcript.from_text`.
            stories: Make exactly this many stories, not counting adverts and the like. By default
                the model decides.
            min_seconds: The shortest story, in seconds. The transcript must have times.
            max_seconds: The longest story, in seconds. The transcript must have times.
            min_words: The shortest story, in words.
            max_words: The longest story, in words. By default 12,000, unless other options need more.
            granularity: How finely to cut: 2 asks for about twice as many stories as usual, and 0.5
                for half as many. It cannot go with `stories`.
            language: A code such as `"en"`, `"de"` or `"zh"`. By default it is detected.
            marks: Use a corpus file's `marks`, the places where a captioner marked a new story, as
                evidence. Such marks in caption files (`>>>`) are always used.
            threads: The most CPU threads to use, or `None` for one on each core. It never changes
                the result.
            titles: `False` leaves out titles and keywords, which saves up to a third of the time.
            titler: What writes the titles, which by default are quoted from the text: `"local"` for
                a language model on this machine, a `ChatTitler`, or any function from a story's text
                to its title.
            embeddings: Cut by your own vectors, with the `norm` cost of `kernels.vector_cost` in
                place of the model's scores. Give a function that takes a list of sentences and
                returns a vector for each, such as a sentence encoder's `encode`. Or give an array
                with a row for each cue. Limits, titles and outputs work as usual, but adverts are
                not marked and there are no confidences.
            metadata: The path of a CSV file. The row whose `id` or `source` matches the transcript
                gives the result its `date` and `metadata`.
            **reading: The options of `storyseg.read`: `input_format`, `encoding`, `time_unit` and
                `offset`. A `Transcript` is already read, so only `offset` applies to one.

        Returns:
            The stories, with their times and titles.

        Raises:
            InputError: The source cannot be read, or cannot be cut within these limits.
            UsageError: An option is unknown, out of range or at odds with another.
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
        # An array of embeddings has a row for each cue, so the cues must be the blocks.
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
        return _with_titles_and_metadata(result, titler, metadata)

    def describe(
        self, transcript: Transcript, boundaries: Sequence[int], kinds: Sequence[str | None] = ()
    ) -> Segmentation:
        """Make a result, with titles, from known `boundaries`: the cues that start a unit, without 0."""
        are_other = [kind == "other" for kind in kinds]
        found = self._pipeline(1).adopt(transcript.cues.columns, boundaries, are_other)
        return self.result(transcript, *found)

    def result(
        self, transcript: Transcript, rows: list[tuple[Any, ...]], analysis: core.Analysis | None
    ) -> Segmentation:
        # Each row holds the fields of a Story, as the core's pipeline gives them.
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
        """Start to cut a transcript whose cues arrive one at a time.

        Args:
            delay: A story becomes final once the cues' clock is this many seconds past its end. A
                longer delay gives better boundaries. With `None`, no story is final until you call
                `close`.
            language: A code such as `"en"`. By default it is detected.
            titles: `False` leaves out titles and keywords.
            **limits: `min_seconds`, `max_seconds`, `min_words`, `max_words` and `granularity`, as
                in `segment`.

        Returns:
            A stream with the methods `push(cue)`, `tick(time)` and `close()`. Each returns a list of
                the stories that have just become final.
        """
        from storyseg.live.stream import Stream

        if self.method.scorer.base:
            raise UsageError(f"{self.name} is too slow to follow a stream: use the built-in model")
        self.method.check_installed()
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
        """Cut many transcripts in parallel, taking each from `sources` only shortly before its turn.

        Args:
            sources: A list, or any iterable, of what `segment` takes. For a folder, give
                `storyseg.read_all(folder)`.
            workers: The number of CPU threads. By default, one for each core.
            on_error: A function that is given the `InputError` of each source that fails. That
                source is then left out, and the rest go on. By default the error is raised.
            **options: Those of `segment`.

        Returns:
            The results, in the order of the sources. To save memory they do not keep their blocks,
                so they cannot be written in the formats `corpus` and `html`.
        """
        is_frame_or_file = hasattr(sources, "columns") or hasattr(sources, "read")
        is_one_source = is_frame_or_file or isinstance(sources, (str, bytes, os.PathLike, dict))
        if is_one_source or not isinstance(sources, Iterable):
            raise UsageError(
                "segment_many takes many sources: for a folder, give storyseg.read_all(folder)"
            )
        if options.get("metadata") is not None:
            from storyseg.results.metadata import as_metadata

            options["metadata"] = as_metadata(options["metadata"])  # read once

        def stories_alone(source: Source) -> Segmentation:
            # The caller may keep every result, and an analysis is ten times the size of the rest.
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
        # The core's object that runs this model. Without a model for `titles`, it makes none.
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


def _with_titles_and_metadata(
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
