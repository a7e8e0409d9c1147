"""Finds the format of a document or a string, and hands it to that format's reader."""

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
from storyseg.reading.table import Format, format_named, format_of, format_opening, reader_function
from storyseg.storage.decoding import as_decoded, decode
from storyseg.storage.walk import InputFile
from storyseg.transcript import Cues, Transcript

_OPENING_FENCE = re.compile(r"\s*```[\w ]*$", re.MULTILINE)


def transcripts_in(document: Document, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    """The transcripts of a document. Errors are yielded, so that one hides no later transcript."""
    place = None if document.line is None else f"line {document.line}"
    return with_errors_yielded(_from_bytes(document, file, options), file, place)


def from_text(text: str, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    """The transcripts in the content of a file that the caller opened in text mode."""
    return _with_written_text(
        text, with_errors_yielded(_from_text(as_decoded(text), None, file, options), file)
    )


def from_string(text: str, file: InputFile) -> Iterator[Outcome]:
    """Read a string as prose, unless all of it is in another format. Prose is never refused."""
    return _with_written_text(text, with_errors_yielded(_from_string(as_decoded(text), file), file))


def with_limits_and_offset(outcomes: Iterable[Outcome], options: ReadOptions) -> Iterator[Outcome]:
    """Check each transcript against the size limits, and subtract the offset from its times."""
    for each in outcomes:
        if isinstance(each, Transcript):
            columns = each.cues.columns
            check_cues(columns)
            if not columns.bytes():
                each = replace(each, warnings=("it has no words", *each.warnings))
            each = with_offset(each, options)
        yield each


def with_offset(transcript: Transcript, options: ReadOptions) -> Transcript:
    """The transcript with the options' offset subtracted from its times."""
    if not options.offset:
        return transcript
    return replace(
        transcript, cues=Cues(transcript.cues.columns.from_offset(float(options.offset)))
    )


def with_errors_yielded(
    outcomes: Iterable[Outcome], file: InputFile, place: str | None = None
) -> Iterator[Outcome]:
    """Pass the outcomes on. If an InputError is raised, yield it with the file's name in front."""
    try:
        yield from outcomes
    except InputError as error:
        yield InputError(": ".join(filter(None, (file.path, place, str(error)))))


def _from_bytes(document: Document, file: InputFile, options: ReadOptions) -> Iterator[Outcome]:
    data, wanted = document.data, options.input_format
    shown, encoding = format_opening(data)
    format = format_named(wanted) if wanted else shown
    if format and format.is_binary and (wanted or reader_function(format.recognises)(data)):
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
    """The outcomes of a string that is clearly in a format other than plain text, or else []."""
    with suppress(InputError):
        format = format_of(text := _unfenced(source.text))
        if "text" in format.names:
            return []
        try:
            found = list(_parsed(format, replace(source, format=format.names[0], text=text)))
        except (Misread, UnclearUnit) as error:  # the format was recognised, so say why
            return [InputError(f"{source.file.path}: {error}")]
        read = [each for each in found if isinstance(each, Transcript)]
        is_timed = all(each.cues.columns.has_times() for each in read)
        return found if len(read) == len(found) and (is_timed or "json" in format.names) else []
    return []


def _parsed(format: Format, source: Source) -> Iterator[Outcome]:
    return with_limits_and_offset(reader_function(format.parse)(source), source.options)


def _unfenced(text: str) -> str:
    """Remove a Markdown code fence around the whole text, keeping the line numbers."""
    if (fence := _OPENING_FENCE.match(text)) and text.count("```") <= 2:
        return "\n" * text.count("\n", 0, fence.end()) + text[fence.end() :].replace("```", "")
    return text


def _with_written_text(text: str, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Set `written` to the caller's own string, which `start_char` and `end_char` index."""
    for each in outcomes:
        yield replace(each, written=text) if isinstance(each, Transcript) and each.written else each
