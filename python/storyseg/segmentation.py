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
    """Flatten a result's record into a row for each story, with the result's fields in every row."""
    shared = {key: value for key, value in record.items() if key != "stories"}
    return [{**shared, "story": number, **story} for number, story in enumerate(record["stories"])]


@dataclass(frozen=True)
class Story:
    """One unit of a `Segmentation`: a story, or a stretch of something else, such as adverts.

    Attributes:
        first_block: The index of the block that starts it. A block is the text between two places
            where a story may begin: usually a sentence, and for a corpus file, the file's own block.
        first_word: The index of its first word in the transcript. A word is a run of non-space
            characters, or up to two characters of Han, kana or Thai.
        word_count: The number of its words.
        start: When it begins, in seconds, or `None` if the transcript has no times.
        end: When it ends, in seconds, or `None`. Stories never overlap.
        kind: `"story"`, or `"other"` for adverts, headline lists, teasers and credits. Only the
            built-in model, models taught from it, and `large` find `"other"` units.
        title: Its title. `None` with `titles=False`, or if it has nothing but sound labels.
        keywords: Words and phrases that are quoted from it.
        confidence: The chance that a true boundary lies within 50 words of its start. It is 1 for
            the first story and after a long silence, and `None` if the method gives no chances.
        text: Its blocks, joined by one space.
        start_char: Where it begins in the text. For plain text, `text[start_char:end_char]` is the
            story as it was written. For other input, both count in `Transcript.text`.
        end_char: Where it ends in the text.
        title_source: `"quoted"` from the story, `"written"` by a titler, or `"given"` with the
            labels. `None` if there is no title, or its source is not known.
    """

    first_block: int
    first_word: int
    word_count: int
    start: float | None
    end: float | None
    kind: str = "story"
    title: str | None = None
    keywords: tuple[str, ...] = ()
    confidence: float | None = None
    text: str = field(default="", repr=False)
    start_char: int | None = field(default=None, compare=False)
    end_char: int | None = field(default=None, compare=False)
    title_source: str | None = field(default=None, compare=False)

    def titled(self, title: str | None, source: str | None) -> Story:
        """A copy with this `title` and `title_source`, or the story itself if the title is blank."""
        return replace(self, title=title, title_source=source) if title and title.strip() else self

    def to_dict(self, text: bool = True) -> dict[str, Any]:
        """The story's attributes as a dictionary. `text=False` leaves out its text."""
        record = {**vars(self), "keywords": list(self.keywords)}
        body = record.pop("text")
        return record | {"text": body} if text else record


@dataclass(frozen=True)
class Segmentation:
    """The stories of one transcript. In a notebook, it shows itself as a timeline.

    Attributes:
        id: The transcript's id.
        source: The path that the transcript was read from, or `None`.
        model: The name of the model that cut it. It is `"labels"` for exported labels, and
            `"embeddings"` for a cut by your own vectors.
        model_digest: That model's `digest`, which identifies its weights and settings.
        warnings: What could not be read or done, with counts and places.
        stories: The units in order, including those of the kind `"other"`. Every word of the
            transcript is in exactly one.
        date: The programme's date in ISO 8601, or `None`. It comes from the metadata table, the
            file's own field, or the id or path.
        metadata: The programme's other columns in the metadata table.
    """

    id: str
    source: str | None
    model: str
    model_digest: str
    warnings: tuple[str, ...]
    stories: list[Story]
    # The blocks and their scores, which the formats `corpus` and `html` need.
    analysis: core.Analysis | None = field(default=None, repr=False, compare=False)
    date: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the analysis, which is a large object of the C++ core."""
        return {**vars(self), "analysis": None}

    @property
    def label(self) -> str:
        """The name of this result in messages: its source, its id, or both."""
        if self.source is None:
            return self.id
        return self.source if self.id in self.source else f"{self.source} ({self.id})"

    @property
    def boundaries(self) -> list[int]:
        """The `first_block` of each unit after the first."""
        return [story.first_block for story in self.stories[1:]]

    def to_dict(self, text: bool = True) -> dict[str, Any]:
        """The record that the format `jsonl` holds. `text=False` leaves out the stories' text."""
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
        """One flat dictionary for each story, as `pandas.DataFrame` takes them.

        Each has the fields of the result and of the story, and `story`, its number from 0.
        `text=False` leaves out the stories' text.
        """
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

    def render(
        self,
        format: str,
        *,
        text: bool = True,
        skip_other: bool = False,
        media: str | None = None,
        fps: str | float | None = None,
    ) -> str:
        """Return the result as a string in one of the output formats.

        Args:
            format: A name that `--format` takes, such as `"vtt"`, `"youtube"`, `"csv"` or `"html"`.
            text: Whether to include the stories' text, in the formats that have it.
            skip_other: Leave out adverts, headline lists, teasers and credits.
            media: The URL of the recording, for `html`, `iiif`, `pbcore` and `edl`.
            fps: The frame rate for `edl`. By default 25.

        Raises:
            InputError: The format cannot hold this result, as when it needs times and there are none.
        """
        from storyseg.writing.formats import Output

        return Output(format, text, skip_other, media, fps).render(self).decode()

    def write(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        media: str | os.PathLike[str] | None = None,
        force: bool = False,
        **options: Any,
    ) -> None:
        """Write the result to a file in UTF-8. The file is written whole or not at all.

        Args:
            path: The file to write. It may never be the transcript's own file, or the recording.
            format: The output format. By default, the extension of `path` decides.
            media: The path or URL of the recording, for `html`, `pbcore` and `edl`; `iiif` needs a URL.
            force: Replace a file that is already there. Without this, a file is replaced only if
                storyseg wrote it and it is unchanged since, or if nothing in it would be lost.
            **options: `text`, `skip_other` and `fps`, as in `render`.
        """
        from storyseg.storage.replacing import output_file
        from storyseg.writing.formats import Output

        path = Path(path)
        check_output(path, filter(None, [self.source, media]), force)
        output = Output.for_path(path, format, media, **options)
        with output_file(path, force) as file:
            file.write(output.render(self))
