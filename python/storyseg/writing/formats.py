"""The output formats, by name and by extension."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from storyseg.errors import InputError, UsageError
from storyseg.segmentation import Segmentation
from storyseg.writing import chapters, documents
from storyseg.writing.text import json_line, table


@dataclass(frozen=True)
class Output:
    """How to write results."""

    format: str = "table"
    text: bool = True
    skip_other: bool = False
    media: str | None = None  # the recording's URL, for the review page

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise UsageError(f"unknown format {self.format!r}: use one of {', '.join(FORMATS)}")
        if self.media and self.format != "html":
            raise UsageError("--media is for the review page: add --format html")
        if not self.text and self.format in ("html", "corpus"):
            raise UsageError(
                f"the format {self.format} is the text itself, so --no-text cannot apply"
            )
        if self.skip_other and self.format == "html":
            raise UsageError("the review page shows every unit, so --skip-other cannot apply")

    @property
    def holds_many(self) -> bool:
        return FORMATS[self.format].separator is not None

    def render(self, result: Segmentation, is_first: bool = True) -> bytes:
        chosen = FORMATS[self.format]
        try:
            body = chosen.render(result, self)
        except InputError as error:
            raise InputError(f"{result.source or result.id}: {error}") from None
        opening = self._header() if is_first else chosen.separator or ""
        return opening.encode() + (body if isinstance(body, bytes) else body.encode())

    def _header(self) -> str:
        columns = [name for name in documents.CSV_COLUMNS if self.text or name != "text"]
        return documents.csv_rows([columns]) if self.format == "csv" else ""


class Format(NamedTuple):
    extensions: tuple[str, ...]  # a batch uses the first
    render: Callable[[Segmentation, Output], str | bytes]
    separator: str | None = None  # between transcripts; None if a file holds just one


def _of_stories(
    render: Callable[[Segmentation, bool], str | bytes],
) -> Callable[[Segmentation, Output], str | bytes]:
    def render_kept(result: Segmentation, output: Output) -> str | bytes:
        kept = [
            story for story in result.stories if not (output.skip_other and story.kind == "other")
        ]
        return render(replace(result, stories=kept), output.text)

    return render_kept


def _of_chapters(
    render: Callable[[list[chapters.Chapter]], str],
) -> Callable[[Segmentation, Output], str]:
    return lambda result, output: render(chapters.chapters(result, output.skip_other))


def _review_page(result: Segmentation, output: Output) -> str:
    from storyseg.writing.review import review_page

    return review_page(result, output.media)


FORMATS = {
    "table": Format((".txt",), _of_stories(lambda result, _: table(result)), "\n"),
    "jsonl": Format(
        (".jsonl", ".ndjson"), _of_stories(lambda result, text: json_line(result.to_dict(text))), ""
    ),
    "vtt": Format((".chapters.vtt", ".vtt"), _of_chapters(chapters.webvtt)),
    "podcast": Format((".chapters.json", ".json"), _of_chapters(chapters.podcast)),
    "youtube": Format((".youtube.txt",), _of_chapters(chapters.youtube)),
    "ffmetadata": Format((".ffmetadata", ".ffmeta"), _of_chapters(chapters.ffmetadata)),
    "audacity": Format((".labels.txt",), _of_chapters(chapters.audacity)),
    "csv": Format((".csv",), _of_stories(documents.spreadsheet), ""),
    "markdown": Format((".md", ".markdown"), _of_stories(documents.markdown), "\n"),
    "corpus": Format(
        (".corpus.jsonl",),
        _of_stories(lambda result, _: json_line(documents.corpus_record(result))),
        "",
    ),
    "html": Format((".html", ".htm"), _review_page),
}


def format_for(path: PurePath) -> str:
    """The format whose extension matches most of the name."""
    name = f".{path.name.lower()}"
    matches = [
        (len(e), key) for key, each in FORMATS.items() for e in each.extensions if name.endswith(e)
    ]
    if not matches and path.suffix:
        raise UsageError(
            f"{path}: its extension names no format: give --format, one of {', '.join(FORMATS)}"
        )
    return max(matches)[1] if matches else "table"
