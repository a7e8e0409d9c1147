"""JSON: a recogniser's result, a list of cues, or a corpus."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from storyseg.corpus import LooseStory
from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.checks import time_keys
from storyseg.reading.formats.captions import entities_in
from storyseg.reading.formats.columns import drop_markup
from storyseg.reading.formats.corpus import parse_programme
from storyseg.reading.formats.json.items import Layout, dig
from storyseg.reading.formats.json.layouts import layout_of
from storyseg.reading.formats.json.text import load_json, looks_like_json, values_in
from storyseg.reading.source import Outcome, Recording, Source
from storyseg.results.dates import stated_date
from storyseg.storage.decoding import NEEDED
from storyseg.strings import encodable
from storyseg.transcript import Transcript

__all__ = ["looks_like_json", "parse", "parse_value", "recording_of"]

_LONGEST_CUE = 400  # characters
_DATE_FIELDS = ("date", "air_date", "upload_date", "published")
# Where recognisers put the text when they are not asked for times.
_WHOLE_TEXTS: tuple[tuple[str | int, ...], ...] = (
    ("text",),
    ("transcript",),
    ("results", "transcripts", 0, "transcript"),
    ("results", "channels", 0, "alternatives", 0, "transcript"),
)


def parse(source: Source) -> Iterator[Outcome]:
    if source.line is not None:
        yield _transcript(load_json(source.text, is_one_line=True), source.line, source)
        return
    found = values_in(source.text)
    values = [value for _, value in found]
    if len(values) == 1:
        yield from parse_value(values[0], source)
    elif _are_cues(values):
        yield _transcript(values, None, source)
    else:
        yield from _each(found, "line", source)


def parse_value(value: Any, source: Source) -> Iterator[Outcome]:
    """Read one JSON value: a transcript, or a list of programmes."""
    if isinstance(value, list) and any(map(_is_programme, value[:5])):
        yield from _each(list(enumerate(value, 1)), "item", source)
    else:
        yield _transcript(value, None, source)


def recording_of(layout: Layout, per_second: int | None) -> Recording:
    """Make one recording of a layout's channels, in time order and without markup.

    `per_second` is 1 for seconds and 1000 for milliseconds. If it is None, it is judged from the
    pace of speech and from the layout's usual unit.
    """
    channels = []
    for cells in layout.channels:
        channels.append(recording := cells.read(per_second, layout.per_second))
        recording.put_in_time_order(one_voice=not cells.has_speakers)
        recording.make_words_of_tokens(layout.cuts_inside_words)
        if recording.text_with("</"):
            drop_markup(recording)
        for _ in range(2):  # YouTube's entities are often escaped twice
            if not (entities := entities_in(recording.text_with("&"))):
                break
            recording.decode_entities(entities)
    return channels[0] if len(channels) == 1 else core.merged_channels(channels)


def _is_programme(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("blocks", value.get("segments")), list)


def _are_cues(values: list[Any]) -> bool:
    """True if each value of a JSON Lines file is a cue, and False if each is a whole transcript.

    Short texts with times under an unknown key count as cues, so that they are reported as misread.
    """
    if any(map(_is_document, values[:5])):
        return False
    are_short = all(len(str(dig(each, "text"))) < _LONGEST_CUE for each in values[:20])
    has_times = are_short and dig(values, 0, "id") is None and any(time_keys(values))
    return has_times or bool(layout_of(values))


def _is_document(value: Any) -> bool:
    """True for a programme or a titled article, as opposed to one cue."""
    return _is_programme(value) or (dig(value, "title") is not None and dig(value, "start") is None)


def _each(documents: list[tuple[Any, Any]], place: str, source: Source) -> Iterator[Outcome]:
    """A transcript or an error for each numbered document. `place` is "line" or "item"."""
    for number, document in documents:
        try:
            if isinstance(document, InputError):
                raise document
            yield _transcript(document, number, source)
        except InputError as error:
            yield InputError(f"{source.file.path}: {place} {number}: {error}")


def _transcript(document: Any, number: int | None, source: Source) -> Transcript:
    """Read one JSON document. `number` is its place in a file of several, or else None."""
    fields = document if isinstance(document, dict) else {}
    file, options = source.file, source.options
    id = file.id if number is None else f"{file.id}#{number}"
    in_corpus = "blocks" in fields or number or file.path.endswith((".jsonl", ".jsonl.gz"))
    if in_corpus and isinstance(fields.get("id"), (str, int)):
        id = encodable(str(fields["id"]))
    if "blocks" in fields:
        programme = parse_programme(fields, options.labels, options.marks)
        return _dated(replace(programme, id=id, source=file.path), fields)
    transcript = source.transcript(_recording(document, source), id, document=document)
    # For training, a text is one loose story if it has a title or its file is named *.stories.*.
    is_in_stories_file = ".stories" in os.path.basename(file.path)
    is_article = "title" in fields and "segments" not in fields
    if options.labels and "text" in fields and (is_in_stories_file or is_article):
        titles = (title,) if isinstance(title := fields.get("title"), str) else None
        return LooseStory(transcript.cues, id, file.path, titles=titles)
    return _dated(transcript, fields)


def _recording(document: Any, source: Source) -> Recording:
    """The cues of a document in any known layout, or else its whole text read as prose."""
    layout = layout_of(document)
    recording = recording_of(layout, source.options.per_second) if layout else Recording()
    texts = (text for path in _WHOLE_TEXTS if isinstance(text := dig(document, *path), str))
    if not recording and (whole := next(texts, None)) is not None:
        from storyseg.reading.formats.plain import read_prose

        return read_prose(whole, is_verbatim=True).recording
    if not layout:
        first = document[0] if isinstance(document, list) and document else document
        names = ", ".join(map(str, list(first)[:6])) if isinstance(first, dict) else ""
        keys = f" with the keys {names[:120]}" if names else ""
        raise InputError(f"it seems to be JSON{keys}, in no layout of a transcript; {NEEDED}")
    return recording


def _dated(transcript: Transcript, fields: dict[str, Any]) -> Transcript:
    """Give the transcript the document's own date, or a warning if that cannot be read."""
    given = next(filter(None, map(fields.get, _DATE_FIELDS)), None)
    if not isinstance(given, (str, int)):
        return transcript
    try:
        return replace(transcript, date=stated_date(str(given)))
    except InputError as error:
        return replace(transcript, warnings=(*transcript.warnings, str(error)))
