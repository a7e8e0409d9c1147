"""The result: stories that partition a transcript."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from storyseg.errors import UsageError
from storyseg.native import core
from storyseg.storage.files import check_output

FORMAT_VERSION = 1
# A warning that a run gives once, however many of its results have it.
NOT_ENGLISH = "the local titler writes only English, so other languages keep their quoted titles"


def story_rows(record: dict[str, Any]) -> list[dict[str, Any]]:
    """A result's stories, each with the result's own fields and its number from 0."""
    shared = {key: value for key, value in record.items() if key != "stories"}
    return [{**shared, "story": number, **story} for number, story in enumerate(record["stories"])]


@dataclass(frozen=True)
class Story:
    first_block: int
    first_word: int
    word_count: int
    start: float | None  # seconds
    end: float | None
    kind: str = "story"  # or "other": adverts, headline lists, teasers, credits
    title: str | None = None
    keywords: tuple[str, ...] = ()
    confidence: float | None = None  # the chance that the opening boundary is real
    text: str = field(default="", repr=False)
    # In a plain text as it was written; else in Transcript.text.
    start_char: int | None = field(default=None, compare=False)
    end_char: int | None = field(default=None, compare=False)
    # "quoted" from the text, "written" by a titler, or "given" with the labels. None if unknown.
    title_source: str | None = field(default=None, compare=False)

    def titled(self, title: str | None, source: str | None) -> Story:
        """A blank title leaves the one that it has."""
        return replace(self, title=title, title_source=source) if title and title.strip() else self

    def to_dict(self, text: bool = True) -> dict[str, Any]:
        record = {**vars(self), "keywords": list(self.keywords)}
        body = record.pop("text")
        return record | {"text": body} if text else record


@dataclass(frozen=True)
class Segmentation:
    id: str
    source: str | None
    model: str
    model_digest: str
    warnings: tuple[str, ...]
    stories: list[Story]
    analysis: core.Analysis | None = field(default=None, repr=False, compare=False)
    date: str | None = None  # ISO 8601
    metadata: dict[str, Any] = field(default_factory=dict)  # the user's own columns

    def __getstate__(self) -> dict[str, Any]:
        """The analysis is large and compiled, so a pickle goes without it."""
        return {**vars(self), "analysis": None}

    @property
    def label(self) -> str:
        """What messages call this result."""
        if self.source is None:
            return self.id
        return self.source if self.id in self.source else f"{self.source} ({self.id})"

    @property
    def boundaries(self) -> list[int]:
        """The blocks that start a story; 0 is left out."""
        return [story.first_block for story in self.stories[1:]]

    def to_dict(self, text: bool = True) -> dict[str, Any]:
        """The record that `--format jsonl` writes."""
        return {
            "format_version": FORMAT_VERSION,
            "id": self.id,
            "source": self.source,
            "date": self.date,
            "metadata": self.metadata,
            "model": self.model,
            "model_digest": self.model_digest,
            "warnings": list(self.warnings),
            "stories": [story.to_dict(text) for story in self.stories],
        }

    def to_records(self, text: bool = True) -> list[dict[str, Any]]:
        """One flat row for each story, as `pandas.DataFrame` takes them."""
        return story_rows(self.to_dict(text))

    def _repr_html_(self) -> str:
        from storyseg.writing.timeline import notebook_view

        return notebook_view(self)

    def required_analysis(self) -> core.Analysis:
        if self.analysis is None:
            raise UsageError(
                "this format needs the blocks, which saved results, `segment_many` and pickles do not keep:"
                " make it with `segment`, or export a corpus file"
            )
        return self.analysis

    def render(self, format: str, **options: Any) -> str:
        """The result in one of the output formats. Takes `text`, `skip_other`, `fps` and a `media` URL."""
        from storyseg.writing.formats import Output

        return Output(format, **options).render(self).decode()

    def write(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        media: str | os.PathLike[str] | None = None,
        force: bool = False,
        **options: Any,
    ) -> None:
        """`render` into a file, atomically. By default the extension names the format.

        Without `force`, it replaces only a file that storyseg wrote, and that is unchanged since.
        """
        from storyseg.storage.replacing import output_file
        from storyseg.writing.formats import format_for
        from storyseg.writing.review import media_url

        path = Path(path)
        check_output(path, filter(None, [self.source, media]), force)
        format = format or format_for(path)
        url = media and (media_url(media, path) if format == "html" else os.fspath(media))
        with output_file(path, force) as file:
            file.write(self.render(format, media=url, **options).encode())
