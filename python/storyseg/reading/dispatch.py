"""From the bytes of a file, or from a string, to its transcripts, by the reader of its format."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from storyseg.errors import InputError
from storyseg.reading.checks import Misread
from storyseg.reading.documents import Document
from storyseg.reading.limits import check_cues, check_fields
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import Outcome, Source, UnclearUnit
from storyseg.reading.table import Format, format_named, format_of, format_opening, function
from storyseg.storage.decoding import as_decoded, decode
from storyseg.storage.walk import InputFile
from storyseg.transcript import Cues, Transcript

_OPENING_FENCE = re.compile(r"\s*```[\w ]*$", re.MULTILINE)


def transcripts_in(document: Document, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    """Errors are yielded, so that one bad line of a corpus does not hide the others."""
    place = None if document.line is None else f"line {document.line}"
    return placed(_from_bytes(document, file, options), file, place)


def from_text(text: str, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    """For the content of a file that was opened as text."""
    return _traced_to(text, placed(_from_text(as_decoded(text), None, file, options), file))


def from_string(text: str, file: InputFile) -> Iterator[Outcome]:
    """A string is prose unless all of it is in another format, and prose is never refused."""
    return _traced_to(text, placed(_from_string(as_decoded(text), file), file))


def finished(outcomes: Iterable[Outcome], options: ReadOptions) -> Iterator[Outcome]:
    """What holds for every transcript: the limits, and the offset."""
    for each in outcomes:
        if isinstance(each, Transcript):
            columns = each.cues.columns
            check_cues(columns)
            if not columns.bytes():
                each = replace(each, warnings=("it has no words", *each.warnings))
            if options.offset:
                each = replace(each, cues=Cues(columns.from_offset(float(options.offset))))
        yield each


def placed(
    outcomes: Iterable[Outcome], file: InputFile, place: str | None = None
) -> Iterator[Outcome]:
    """Yield a raised error, with its file and place."""
    try:
        yield from outcomes
    except InputError as error:
        yield InputError(": ".join(filter(None, (file.path, place, str(error)))))


def _from_bytes(document: Document, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    data, wanted = document.data, options.input_format
    shown, encoding = format_opening(data)
    format = format_named(wanted) if wanted else shown
    if format and format.is_binary and (wanted or function(format.recognises)(data)):
        yield from _parsed(format, Source(format.names[0], "", file, options, data=data))
        return
    text, warnings = decode(data, options.encoding or encoding)
    if not text or text.isspace():
        raise InputError("it is empty")
    for each in _from_text(text, document.line, file, options):
        if warnings and isinstance(each, Transcript):
            each = replace(each, warnings=warnings + each.warnings)
        yield each


def _from_text(
    text: str, line: int | None, file: InputFile, options: ReadOptions
) -> Iterator[Outcome]:
    check_fields(text)
    text, wanted = _unfenced(text), options.input_format if line is None else "json"
    format = format_named(wanted) if wanted else format_of(text)
    yield from _parsed(format, Source(format.names[0], text, file, options, line))


def _from_string(text: str, file: InputFile) -> Iterator[Outcome]:
    check_fields(text)
    source = Source("text", text, file, ReadOptions(), is_string=True)
    yield from _if_not_prose(source) or _parsed(format_named("text"), source)


def _if_not_prose(source: Source) -> list[Outcome]:
    with suppress(InputError):
        format = format_of(text := _unfenced(source.text))
        if "text" in format.names:
            return []
        try:
            found = list(_parsed(format, replace(source, format=format.names[0], text=text)))
        except (Misread, UnclearUnit) as error:  # it is surely no prose
            return [InputError(f"{source.file.path}: {error}")]
        read = [each for each in found if isinstance(each, Transcript)]
        is_timed = all(each.cues.columns.has_times() for each in read)
        return found if len(read) == len(found) and (is_timed or "json" in format.names) else []
    return []


def _parsed(format: Format, source: Source) -> Iterator[Outcome]:
    return finished(function(format.parse)(source), source.options)


def _unfenced(text: str) -> str:
    """Less a Markdown fence around the whole. Its lines stay, so that line numbers still hold."""
    if (fence := _OPENING_FENCE.match(text)) and text.count("```") <= 2:
        return "\n" * text.count("\n", 0, fence.end()) + text[fence.end() :].replace("```", "")
    return text


def _traced_to(text: str, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Stories count their characters in the very string that was given."""
    for each in outcomes:
        yield replace(each, written=text) if isinstance(each, Transcript) and each.written else each
