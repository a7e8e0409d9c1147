"""Makes a transcript of an object in memory: an open file, a result, a data frame or cues."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any

from storyseg.errors import InputError, UsageError
from storyseg.native import core
from storyseg.options import from_keywords
from storyseg.reading.api import only_one, read, read_file
from storyseg.reading.dispatch import (
    from_string,
    from_text,
    with_errors_yielded,
    with_limits_and_offset,
    with_offset,
)
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import Outcome, Source
from storyseg.storage.walk import InputFile, named
from storyseg.transcript import Cue, Cues, Transcript

_LONGEST_PATH, _MOST_SPACES_IN_A_PATH = 1000, 8
_LINES_TO_JUDGE_BY = 40


def as_transcript(source: Any, **options: Any) -> Transcript:
    """Read whatever `segment` takes as its source. A string is a path."""
    if isinstance(source, Transcript):
        # It is read already, so of the options only the offset has anything to act on.
        return with_offset(source, from_keywords(ReadOptions, options))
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
    """Read a string as prose, unless all of it is in another format (`Transcript.from_text`)."""
    if not (isinstance(text, str) and text.strip()):
        return from_memory(text, id)
    return dataclasses.replace(only_one(from_string(text, InputFile(id, id)), id), source=None)


def from_memory(value: Any, id: str, given_blocks: bool = False, **options: Any) -> Transcript:
    """Read an object in memory. A string is the content of a file, and not a path."""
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


def _transcripts(value: Any, file: InputFile, how: ReadOptions) -> Iterator[Outcome]:
    if isinstance(value, (bytes, bytearray, memoryview)):
        return read_file(file, how, bytes(value))
    if isinstance(value, str):
        return from_text(value, file, how)
    return with_errors_yielded(with_limits_and_offset(_from_object(value, file, how), how), file)


def _from_object(value: Any, file: InputFile, how: ReadOptions) -> Iterator[Outcome]:
    from storyseg.reading.formats import json, tables

    if hasattr(value, "columns"):
        yield from tables.parse_frame(value, Source("csv", "", file, how))
    elif isinstance(document := _as_json(value), (dict, list)):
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
    # faster-whisper returns the pair (segments, info).
    if len(items) == 2 and hasattr(items[1], "language_probability"):
        items = list(items[0])
    if items and all(map(_is_whole_transcript, items)):
        raise UsageError(
            f"{id}: these are several transcripts, and not the cues of one: use segment_many"
        )
    if items and isinstance(items[0], (str, dict)):
        return items
    return [_as_json(each) for each in items]


def _is_whole_transcript(item: Any) -> bool:
    is_path = isinstance(item, str) and "." in item and os.path.isfile(item)
    return is_path or isinstance(item, (os.PathLike, Transcript))


def _is_cue_list(items: list[Any], given_blocks: bool) -> bool:
    """True for ready-made cues; False for a caption file's lines or a recogniser's items."""
    head = items[:_LINES_TO_JUDGE_BY]
    if all(isinstance(each, str) for each in head):
        are_lines = bool(items) and all(isinstance(each, str) for each in items)
        return not (are_lines and core.is_captions("\n".join(head)))
    if not isinstance(head[0], dict):
        return True
    keys = core.sample_values(items).keys()
    return "text" in keys and (given_blocks or all(map(_is_cue_key, keys)))


def _is_cue_key(key: Any) -> bool:
    """True if a mapping with this key can be taken as a cue, with no need of the JSON reader."""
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


def _as_json(value: Any, depth: int = 0) -> Any:
    """Convert an object to the dicts and lists that its JSON would have."""
    if value is None or isinstance(value, (str, int, float)) or depth > 8:
        return value
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, Cue) or (isinstance(value, tuple) and not hasattr(value, "_fields")):
        return value  # the core takes these as cues
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if (fields := _fields_of(value)) is not None:
        # Whisper's `tokens` are long lists of numbers that no reader uses.
        return {
            name: each if name == "tokens" else _as_json(each, depth + 1)
            for name, each in fields.items()
        }
    return [_as_json(each, depth + 1) for each in value] if _is_sequence(value) else value


def _fields_of(value: Any) -> Mapping[str, Any] | None:
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(value, "_asdict"):
        return value._asdict()
    return None if isinstance(value, Iterable) else getattr(value, "__dict__", None)
