"""From the bytes of a file, or of one of its lines, to transcripts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from storyseg.corpus import LooseStory
from storyseg.errors import InputError
from storyseg.reading import tdt2
from storyseg.reading.broadcast import is_stl, parse_stl
from storyseg.reading.corpus_lines import parse_programme
from storyseg.reading.json_formats import parse_json
from storyseg.reading.json_items import Keys
from storyseg.reading.json_text import json_lines, load_json, looks_like_json
from storyseg.reading.limits import check_cues, check_fields
from storyseg.reading.options import ReadOptions
from storyseg.reading.recording import Recordings, warnings_of
from storyseg.reading.source import Document
from storyseg.reading.wrappers import unwrapped
from storyseg.results.dates import stated_date
from storyseg.storage.decoding import as_decoded, decode
from storyseg.storage.walk import InputFile
from storyseg.strings import encodable
from storyseg.transcript import Cues, Transcript

Outcome = Transcript | InputError

_DATE_FIELDS = ("date", "air_date", "upload_date", "published")


def transcripts_in(raw: Document, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    """Errors are yielded, so that one bad line of a corpus does not hide the others."""
    place = None if raw.line is None else f"line {raw.line}"
    return placed(_from_bytes(raw, file, options), file, place)


def from_text(text: str, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    """Text that never was bytes."""
    found = _each_finished(
        _from_text(unwrapped(as_decoded(text)), None, file, options), (), options
    )
    for each in placed(found, file):
        yield replace(each, written=text) if isinstance(each, Transcript) and each.written else each


def from_json_value(value: Any, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    return placed(_each_finished(_from_json_value(value, file, options), (), options), file)


def _from_bytes(raw: Document, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    if options.input_format == "stl" or (not options.input_format and is_stl(raw.data)):
        yield from _each_finished(_transcripts(parse_stl(raw.data), file.id, file), (), options)
        return
    text, warnings = decode(raw.data, options.encoding)
    if not text or text.isspace():
        raise InputError("it is empty")
    yield from _each_finished(
        _from_text(unwrapped(text), raw.line, file, options), warnings, options
    )


def _each_finished(
    outcomes: Iterable[Outcome], warnings: tuple[str, ...], options: ReadOptions
) -> Iterator[Outcome]:
    for each in outcomes:
        yield each if isinstance(each, InputError) else _finished(each, warnings, options)


def _finished(
    transcript: Transcript, warnings: tuple[str, ...], options: ReadOptions
) -> Transcript:
    columns = transcript.cues.columns
    check_cues(columns)
    warnings += () if columns.bytes() else ("it has no words",)
    if options.offset:
        transcript = replace(transcript, cues=Cues(columns.from_offset(float(options.offset))))
    return replace(transcript, warnings=warnings + transcript.warnings) if warnings else transcript


def placed(
    outcomes: Iterable[Outcome], file: InputFile, place: str | None = None
) -> Iterator[Outcome]:
    """Yield a raised error, with its file and place."""
    try:
        yield from outcomes
    except InputError as error:
        yield InputError(": ".join(filter(None, (file.path, place, str(error)))))


def _from_text(
    text: str, line: int | None, file: InputFile, options: ReadOptions
) -> Iterator[Outcome]:
    check_fields(text)
    wanted = options.input_format
    if line is not None:
        yield from _from_json_line(text, line, file, options)
    elif wanted == "json" or (not wanted and looks_like_json(text)):
        yield from _from_json_file(text, file, options)
    elif wanted in (None, "tdt2") and tdt2.is_boundary_file(text):
        if not file.in_folder:
            raise InputError(
                "it is a TDT2 boundary table: give the token file, and this is found from it"
            )
    elif wanted == "tdt2" or (not wanted and tdt2.is_token_file(text)):
        yield tdt2.parse_tokens(text, file, options.labels)
    else:
        from storyseg.reading.formats import format_of  # JSON is spared their patterns

        format = format_of(text, options)
        written = text if "text" in format.names else ""
        yield from _transcripts(format.parse(text, options), file.id, file, written)


def _from_json_file(text: str, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    lines = json_lines(text)
    if not lines:
        yield from _from_json_value(load_json(text), file, options)
    elif Keys.of([_loaded(lines[0][1])]).are_of_cues:
        recording = parse_json([_loaded(line) for _, line in lines], options)
        yield from _transcripts({"": recording}, file.id, file)
    else:  # a corpus that could not be streamed: in UTF-16, say
        for number, line in lines:
            yield from placed(_from_json_line(line, number, file, options), file, f"line {number}")


def _loaded(line: str) -> Any:
    with suppress(InputError):
        return load_json(line)


def _from_json_line(
    text: str, number: int, file: InputFile, options: ReadOptions
) -> Iterator[Transcript]:
    yield from _from_object(load_json(text, is_one_line=True), number, file, options)


def _from_json_value(value: Any, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    if isinstance(value, list) and any(map(_is_programme, value[:5])):
        for number, document in enumerate(value, 1):
            yield from placed(_from_object(document, number, file, options), file, f"item {number}")
    else:
        yield from _from_object(value, None, file, options)


def _is_programme(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("blocks", value.get("segments")), list)


def _from_object(
    document: Any, number: int | None, file: InputFile, options: ReadOptions
) -> Iterator[Transcript]:
    """`number` is its place in a file of several."""
    fields = document if isinstance(document, dict) else {}
    name = file.id if number is None else f"{file.id}#{number}"
    in_corpus = (
        "blocks" in fields or number is not None or file.path.endswith((".jsonl", ".jsonl.gz"))
    )
    if in_corpus and isinstance(fields.get("id"), (str, int)):
        name = encodable(str(fields["id"]))
    if "blocks" in fields:
        programme = parse_programme(fields, options.labels, options.marks)
        yield _dated(replace(programme, id=name, source=file.path), fields)
    elif options.labels and _is_loose_story(fields, file):
        (story,) = _transcripts({"": parse_json(document, options)}, name, file)
        title = fields.get("title")
        yield LooseStory(
            story.cues, name, file.path, titles=(title,) if isinstance(title, str) else None
        )
    else:
        (transcript,) = _transcripts({"": parse_json(document, options)}, name, file)
        yield _dated(transcript, fields)


def _is_loose_story(fields: dict[str, Any], file: InputFile) -> bool:
    named_so = ".stories" in os.path.basename(file.path)
    return "text" in fields and (named_so or ("title" in fields and "segments" not in fields))


def _dated(transcript: Transcript, fields: dict[str, Any]) -> Transcript:
    given = next(filter(None, map(fields.get, _DATE_FIELDS)), None)
    if not isinstance(given, (str, int)):
        return transcript
    try:
        return replace(transcript, date=stated_date(str(given)))
    except InputError as error:
        return replace(transcript, warnings=(*transcript.warnings, str(error)))


def _transcripts(
    recordings: Recordings, name: str, file: InputFile, written: str = ""
) -> Iterator[Transcript]:
    for own, recording in recordings.items():
        whole_name = name if len(recordings) == 1 else f"{name}#{own}"
        yield Transcript(
            Cues(recording.tidied()), whole_name, file.path, warnings_of(recording), written=written
        )
