"""From whatever a program holds to a transcript."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any

from storyseg.errors import InputError, UsageError
from storyseg.native import core
from storyseg.options import from_keywords
from storyseg.reading.api import only_one, read
from storyseg.reading.dispatch import finished, from_string, from_text, placed, transcripts_in
from storyseg.reading.documents import read_documents
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import Source
from storyseg.storage.walk import InputFile, named
from storyseg.transcript import Cues, Transcript

_LONGEST_PATH, _MOST_SPACES_IN_A_PATH = 1000, 8
_LINES_TO_JUDGE_BY = 40


def as_transcript(source: Any, **options: Any) -> Transcript:
    """A string is a path here."""
    if isinstance(source, Transcript):
        from_keywords(ReadOptions, options)
        return source
    if isinstance(source, str) and _reads_as_text(source) and not os.path.exists(source):
        raise InputError(
            "a string is taken for a path, and this is none: for text, use Transcript.from_text"
        )
    if isinstance(source, (str, os.PathLike)):
        return read(source, **options)
    name = getattr(source, "name", None) if hasattr(source, "read") else None
    if isinstance(name, str) and os.path.isfile(name):
        return dataclasses.replace(from_memory(source, named(name).id, **options), source=name)
    return from_memory(source, "transcript", **options)


def from_prose(text: str, id: str) -> Transcript:
    """For `Transcript.from_text`."""
    if not (isinstance(text, str) and text.strip()):
        return from_memory(text, id)
    return dataclasses.replace(only_one(from_string(text, InputFile(id, id)), id), source=None)


def from_memory(value: Any, id: str, given_blocks: bool = False, **options: Any) -> Transcript:
    """A string is a file's text here."""
    how = from_keywords(ReadOptions, options)
    if hasattr(value, "read"):
        value = _content(value)
    if isinstance(value, Cues):  # its attribute `columns` would make it pass for a data frame
        value = list(value)
    if isinstance(value, str) and not value.strip():
        value = []
    if _is_sequence(value):
        value = _listed(value, id)
        if _is_cue_list(value, given_blocks):
            return _of_cues(value, id, given_blocks, how)
        if isinstance(value[0], str):
            value = "\n".join(line.rstrip("\r\n") for line in value)
    found = only_one(_transcripts(value, InputFile(id, id), how), id)
    return dataclasses.replace(found, source=None, given_blocks=found.given_blocks or given_blocks)


def _transcripts(
    value: Any, file: InputFile, how: ReadOptions
) -> Iterator[Transcript | InputError]:
    if isinstance(value, (bytes, bytearray, memoryview)):
        documents = read_documents(bytes(value))
        return placed(
            (each for part in documents for each in transcripts_in(part, file, how)), file
        )
    if isinstance(value, str):
        return from_text(value, file, how)
    return placed(finished(_from_object(value, file, how), how), file)


def _from_object(
    value: Any, file: InputFile, how: ReadOptions
) -> Iterator[Transcript | InputError]:
    from storyseg.reading.formats import json, tables

    if hasattr(value, "columns"):
        yield from tables.parse_frame(value, Source("csv", "", file, how))
    elif isinstance(document := _plain(value), (dict, list)):
        yield from json.parse_value(document, Source("json", "", file, how))
    else:
        raise InputError(
            f"a {type(value).__name__} is no transcript: give a path, an open file,"
            " bytes, a recogniser's result, a data frame or a list of cues"
        )


def _reads_as_text(string: str) -> bool:
    return (
        "\n" in string or len(string) > _LONGEST_PATH or string.count(" ") > _MOST_SPACES_IN_A_PATH
    )


def _content(file: Any) -> Any:
    try:
        return file.read()
    except UnicodeError:
        raise InputError(
            "the open file is not in the encoding that it was opened with: open it with 'rb', or give its path"
        ) from None
    except (OSError, ValueError) as error:
        raise InputError(f"the open file cannot be read: {error}") from None


def _is_sequence(value: Any) -> bool:
    is_whole = (
        isinstance(value, (str, bytes, bytearray, memoryview, Mapping))
        or hasattr(value, "columns")
        or hasattr(value, "model_dump")
    )
    return isinstance(value, Iterable) and not is_whole


def _listed(values: Iterable[Any], id: str) -> list[Any]:
    items = list(values)
    if len(items) == 2 and hasattr(
        items[1], "language_probability"
    ):  # faster-whisper's two results
        items = list(items[0])
    if items and all(map(_is_whole_transcript, items)):
        raise UsageError(
            f"{id}: these are several transcripts, and not the cues of one: use segment_many"
        )
    return (
        items
        if not items or isinstance(items[0], (str, dict))
        else [_plain(each) for each in items]
    )


def _is_whole_transcript(item: Any) -> bool:
    is_path = isinstance(item, str) and "." in item and os.path.isfile(item)
    return is_path or isinstance(item, (os.PathLike, Transcript))


def _is_cue_list(items: list[Any], given_blocks: bool) -> bool:
    """As against the lines of a caption file, or a recogniser's items, which need their readers."""
    head = items[:_LINES_TO_JUDGE_BY]
    if all(isinstance(each, str) for each in head):
        return not (
            head
            and all(isinstance(each, str) for each in items)
            and core.is_captions("\n".join(head))
        )
    if not isinstance(head[0], dict):
        return True
    keys = core.sample_values(items).keys()
    return "text" in keys and (given_blocks or all(map(_is_own_key, keys)))


def _is_own_key(key: Any) -> bool:
    """False for one that a recogniser's reader would make something of."""
    from storyseg.reading.formats.json.items import has_meaning

    return key in ("text", "start", "end", "speaker") or not has_meaning(key)


def _of_cues(cues: list[Any], id: str, given_blocks: bool, how: ReadOptions) -> Transcript:
    if given_blocks:
        return Transcript(Cues(core.Cues(cues, f"{id}: cue", 1)), id, given_blocks=True)
    recording = core.Recording()
    recording.extend(cues, f"{id}: cue")
    if how.per_second:
        recording.rescale(how.per_second)
    columns = recording.tidied()
    return Transcript(Cues(columns.from_offset(float(how.offset)) if how.offset else columns), id)


def _plain(value: Any, depth: int = 0) -> Any:
    """Objects as the JSON that they stand for. A cue of ours and a bare tuple stay as they are."""
    if value is None or isinstance(value, (str, int, float)) or depth > 8:
        return value
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, tuple) and getattr(value, "_fields", ("mark",))[-1] == "mark":
        return value
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if (fields := _fields_of(value)) is not None:
        return {
            name: each if name == "tokens" else _plain(each, depth + 1)
            for name, each in fields.items()
        }
    return [_plain(each, depth + 1) for each in value] if _is_sequence(value) else value


def _fields_of(value: Any) -> Mapping[str, Any] | None:
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(value, "_asdict"):
        return value._asdict()
    return None if isinstance(value, Iterable) else getattr(value, "__dict__", None)
