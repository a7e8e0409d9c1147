"""The JSON of recognisers and podcast hosts. Each adapter finds the lists of items in one layout."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.json_items import Keys, read_items
from storyseg.reading.options import ReadOptions
from storyseg.reading.plain import parse_plain
from storyseg.reading.recording import Recording
from storyseg.reading.refusals import NEEDED


class _Items(NamedTuple):
    channels: list[list[Any]]
    per_second: int | None  # None where the layout does not say


def parse_json(document: Any, options: ReadOptions) -> Recording:
    found = next(filter(None, (adapter(document) for adapter in _ADAPTERS)), None)
    recording = _recording(found, options) if found else Recording()
    if not recording and (text := _whole_text(document)) is not None:
        return parse_plain(text)
    if not found:
        keys = (
            f" with the keys {', '.join(list(document)[:6])[:120]}"
            if isinstance(document, dict) and document
            else ""
        )
        raise InputError(f"it seems to be JSON{keys}, in no layout of a transcript; {NEEDED}")
    return recording


def _recording(found: _Items, options: ReadOptions) -> Recording:
    channels = [read_items(each, options.per_second, found.per_second) for each in found.channels]
    return channels[0] if len(channels) == 1 else core.merged_channels(channels)


def _dig(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _list(value: Any, *path: str | int) -> list[Any]:
    found = _dig(value, *path)
    return found if isinstance(found, list) else []


def _cue_list(document: Any, key: str) -> list[Any] | None:
    """The list under `key`, if it is empty or its items have text."""
    items = _dig(document, key)
    return items if isinstance(items, list) and (not items or Keys.of(items).text) else None


def _segments(document: Any) -> _Items | None:
    """The Whisper family, Podcasting 2.0, and the American Archive of Public Broadcasting."""
    for key in ("segments", "word_segments", "parts"):
        if items := _cue_list(document, key):
            speakers = {
                str(_dig(each, "id")): _dig(each, "name") for each in _list(document, "speakers")
            }
            if speakers and key == "parts":
                items = [
                    _named(item, speakers.get(str(_dig(item, "speaker_id")))) for item in items
                ]
            return _Items([items], 1)
    return None


def _named(item: Any, speaker: Any) -> Any:
    return {**item, "speaker": speaker} if isinstance(item, dict) else item


def _whisper_cpp(document: Any) -> _Items | None:
    items = [
        {
            "text": _dig(item, "text"),
            "start": _dig(item, "offsets", "from"),
            "end": _dig(item, "offsets", "to"),
            "speaker": _dig(item, "speaker"),
        }
        for item in _cue_list(document, "transcription") or ()
    ]
    is_timed = any(item["start"] is not None for item in items)
    return _Items([_whole_words(items)], 1000) if is_timed else None


def _whole_words(items: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """With --max-len, whisper.cpp cuts inside words. Only a space then opens a new one."""
    if 2 * sum(str(item["text"]).startswith(" ") for item in items) < len(items):
        return items
    joined = items[:1]
    for item in items[1:]:
        before, text = joined[-1]["text"], item["text"]
        are_text = isinstance(before, str) and isinstance(text, str)
        if are_text and 0 < len(before) < 200 and text[:1].strip():
            joined[-1] = {**joined[-1], "text": before + text, "end": item["end"]}
        else:
            joined.append(item)
    return joined


def _transformers(document: Any) -> _Items | None:
    items = [
        {
            "text": _dig(item, "text"),
            "start": _dig(item, "timestamp", 0),
            "end": _dig(item, "timestamp", 1),
        }
        for item in _cue_list(document, "chunks") or ()
    ]
    return _Items([items], 1) if any(item["start"] is not None for item in items) else None


def _aws(document: Any) -> _Items | None:
    speakers = {
        str(_dig(word, "start_time")): _dig(word, "speaker_label")
        for segment in _list(document, "results", "speaker_labels", "segments")
        for word in _list(segment, "items")
    }
    items = [
        {
            "text": _dig(item, "alternatives", 0, "content"),
            "start": _dig(item, "start_time"),
            "end": _dig(item, "end_time"),
            "speaker": _dig(item, "speaker_label") or speakers.get(str(_dig(item, "start_time"))),
        }
        for item in _list(document, "results", "items")
    ]
    return _Items([items], 1) if any(item["text"] for item in items) else None


def _deepgram(document: Any) -> _Items | None:
    channels = [
        _list(each, "alternatives", 0, "words") for each in _list(document, "results", "channels")
    ]
    return _Items(channels, 1) if any(channels) else None


def _words(document: Any) -> _Items | None:
    """AssemblyAI's are in milliseconds. Others with a like layout are in seconds."""
    items = _cue_list(document, "words") or _cue_list(document, "utterances")
    if not items or not Keys.of(items).start:
        return None
    is_assembly = "audio_duration" in document or "audio_url" in document
    return _Items([items], 1000 if is_assembly else None)


def _any_list(document: Any) -> _Items | None:
    """A list of cues, bare or under any key."""
    candidates = document.values() if isinstance(document, dict) else [document]
    lists = [(Keys.of(each), each) for each in candidates if isinstance(each, list)]
    timed_first = sorted(lists, key=lambda each: not each[0].start)
    return next((_Items([items], None) for keys, items in timed_first if keys.are_of_cues), None)


def _silence(document: Any) -> _Items | None:
    is_empty = any(
        _dig(document, key) == [] for key in ("segments", "transcription", "chunks", "parts")
    )
    return _Items([[]], 1) if is_empty else None


def _whole_text(document: Any) -> str | None:
    """What recognisers give when they are not asked for times."""
    places: list[tuple[str | int, ...]] = [
        ("text",),
        ("transcript",),
        ("results", "transcripts", 0, "transcript"),
        ("results", "channels", 0, "alternatives", 0, "transcript"),
    ]
    return next((text for place in places if isinstance(text := _dig(document, *place), str)), None)


_ADAPTERS: tuple[Callable[[Any], _Items | None], ...] = (
    _segments,
    _whisper_cpp,
    _transformers,
    _aws,
    _deepgram,
    _words,
    _any_list,
    _silence,
)
