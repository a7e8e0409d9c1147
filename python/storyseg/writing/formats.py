"""The output formats, by name and by extension."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from storyseg.errors import InputError, UsageError
from storyseg.segmentation import Segmentation
from storyseg.writing import chapters, documents, edl
from storyseg.writing.text import json_line, table, web_address


@dataclass(frozen=True)
class Output:
    """How to write results."""

    format: str = "table"
    text: bool = True
    skip_other: bool = False
    media: str | None = None  # the recording's URL
    fps: str | float | None = None  # of an EDL

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise UsageError(f"unknown format {self.format!r}: use one of {', '.join(FORMATS)}")
        if self.media and self.format not in ("html", "iiif", "pbcore", "edl"):
            raise UsageError(
                "--media is for the review page, catalogues and clip lists: add --format html, iiif, pbcore or edl"
            )
        if self.media and self.format == "iiif" and not web_address(self.media):
            raise UsageError("a IIIF manifest needs the web address of its --media")
        edl.check_fps(self.fps, self.format)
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
        return render(_kept(result, output), output.text)

    return render_kept


def _kept(result: Segmentation, output: Output) -> Segmentation:
    if not output.skip_other:
        return result
    return replace(result, stories=[story for story in result.stories if story.kind != "other"])


def _of_chapters(
    render: Callable[[list[chapters.Chapter]], str],
) -> Callable[[Segmentation, Output], str]:
    return lambda result, output: render(chapters.chapters(result, output.skip_other))


def _edl(result: Segmentation, output: Output) -> str:
    clip = edl.clip_name(result.id, {"media": output.media} if output.media else result.metadata)
    listed = chapters.chapters(result, output.skip_other)
    events = (edl.Event(clip, start / 1000, end / 1000, title) for start, end, title in listed)
    return edl.edl(result.id, events, output.fps)


def _pbcore(result: Segmentation, output: Output) -> str:
    from storyseg.writing.catalogues import pbcore

    return pbcore(_kept(result, output), output.text, output.media)


def _iiif(result: Segmentation, output: Output) -> str:
    from storyseg.writing.catalogues import iiif

    return iiif(result, output.skip_other, output.media)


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
    "edl": Format((".edl",), _edl),
    "pbcore": Format((".pbcore.xml", ".xml"), _pbcore),
    "iiif": Format((".iiif.json", ".manifest.json"), _iiif),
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
