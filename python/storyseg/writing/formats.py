"""The table of output formats, and the options for writing them.

The help of `--format`, in cli/destination.py, repeats the names so that the command starts without
importing this module. A test keeps the two in step.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from storyseg.errors import InputError, UsageError
from storyseg.segmentation import Segmentation
from storyseg.writing import chapters, documents, edl
from storyseg.writing.text import json_line, table, web_address


@dataclass(frozen=True)
class Output:
    """A format and its options, which are checked to go together."""

    format: str = "table"
    text: bool = True
    skip_other: bool = False
    media: str | None = None  # the recording's URL
    fps: str | float | None = None  # of an EDL

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise UsageError(f"unknown format {self.format!r}: use one of {', '.join(FORMATS)}")
        if self.media and not FORMATS[self.format].takes_media:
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

    @classmethod
    def for_path(
        cls,
        path: Path | None,
        format: str | None,
        media: str | os.PathLike[str] | None,
        **options: Any,
    ) -> Output:
        """The output for a file, or with None for stdout. Without a `format`, the extension decides."""
        format = format or (_format_for(path) if path else "table")
        if media and format == "html":
            from storyseg.writing.review import media_url

            media = media_url(media, path)
        return cls(format, media=os.fspath(media) if media else None, **options)

    @property
    def holds_many(self) -> bool:
        """True if one file of this format can hold several transcripts."""
        return FORMATS[self.format].separator is not None

    def render(self, result: Segmentation, is_first: bool = True) -> bytes:
        """One result, after the header if it is the first in its file, or else the separator."""
        chosen = FORMATS[self.format]
        try:
            body = chosen.render(result, self)
        except InputError as error:
            raise InputError(f"{result.source or result.id}: {error}") from None
        opening = chosen.header(self.text) if is_first else chosen.separator or ""
        return opening.encode() + (body if isinstance(body, bytes) else body.encode())


_Render = Callable[[Segmentation, Output], str | bytes]


class Format(NamedTuple):
    """A row of the table of output formats."""

    extensions: tuple[str, ...]  # each selects the format, and a batch names its files by the first
    render: _Render
    separator: str | None = None  # between transcripts; None if a file holds just one
    header: Callable[[bool], str] = lambda text: ""  # opens a file; is told if text is included
    takes_media: bool = False


def _of_stories(render: Callable[[Segmentation, bool], str | bytes]) -> _Render:
    """Adapt a function that takes a result, and whether to include the text."""
    return lambda result, output: render(_kept(result, output), output.text)


def _of_chapters(render: Callable[[list[chapters.Chapter]], str]) -> _Render:
    """Adapt a function that takes a list of chapters. Such a format needs times."""
    return lambda result, output: render(chapters.chapters(result, output.skip_other))


def _kept(result: Segmentation, output: Output) -> Segmentation:
    """The result without the units that `skip_other` leaves out."""
    if not output.skip_other:
        return result
    return replace(result, stories=[story for story in result.stories if story.kind != "other"])


def _edl(result: Segmentation, output: Output) -> str:
    clip = edl.clip_name(result.id, {"media": output.media} if output.media else result.metadata)
    listed = chapters.chapters(result, output.skip_other)
    events = (edl.Event(clip, start / 1000, end / 1000, title) for start, end, title in listed)
    return edl.edl(result.id, events, output.fps)


# The next three import their writers only when used, to keep start-up short.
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
        (".jsonl",), _of_stories(lambda result, text: json_line(result.to_dict(text))), ""
    ),
    "vtt": Format((".chapters.vtt", ".vtt"), _of_chapters(chapters.webvtt)),
    "podcast": Format((".chapters.json", ".json"), _of_chapters(chapters.podcast)),
    "youtube": Format((".youtube.txt",), _of_chapters(chapters.youtube)),
    "ffmetadata": Format((".ffmetadata",), _of_chapters(chapters.ffmetadata)),
    "audacity": Format((".labels.txt",), _of_chapters(chapters.audacity)),
    "edl": Format((".edl",), _edl, takes_media=True),
    "pbcore": Format((".pbcore.xml", ".xml"), _pbcore, takes_media=True),
    "iiif": Format((".iiif.json",), _iiif, takes_media=True),
    "csv": Format((".csv",), _of_stories(documents.spreadsheet), "", documents.csv_header),
    "markdown": Format((".md",), _of_stories(documents.markdown), "\n"),
    "corpus": Format(
        (".corpus.jsonl",),
        _of_stories(lambda result, _: json_line(documents.corpus_record(result))),
        "",
    ),
    "html": Format((".html",), _review_page, takes_media=True),
}


def _format_for(path: Path) -> str:
    """The format with the longest extension that ends the file's name; `table` if it has none."""
    name = f".{path.name.lower()}"
    formats = {extension: key for key, each in FORMATS.items() for extension in each.extensions}
    if matches := [extension for extension in formats if name.endswith(extension)]:
        return formats[max(matches, key=len)]
    if path.suffix:
        raise UsageError(
            f"{path}: its extension names no format: give --format, one of {', '.join(FORMATS)}"
        )
    return "table"
