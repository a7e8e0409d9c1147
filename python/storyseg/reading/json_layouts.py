"""The JSON of recognisers and podcast hosts. Each adapter finds the lists of items in one layout."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from storyseg.reading import json_services
from storyseg.reading.json_items import Keys, read_items
from storyseg.reading.json_parts import Items, by_channel, cue_list, dig, list_at

# What the adapters read of the items in a top-level list, besides a cue's own fields.
ITEM_KEYS = (
    *("words", "offsets", "timestamp", "id", "name", "channel", "channelTag", "channel_tag"),
    *("nBest", "offsetInTicks", "durationInTicks", "elements", "segs", "tStartMs", "dDurationMs"),
    *("alternatives", "resultEndTime", "resultEndOffset", "result_end_time", "result_end_offset"),
)


def items_in(document: Any) -> Items | None:
    return next(filter(None, (adapter(document) for adapter in _ADAPTERS)), None)


def _segments(document: Any) -> Items | None:
    """The Whisper family, Podcasting 2.0, and the American Archive of Public Broadcasting."""
    for key in ("segments", "word_segments", "parts"):
        if items := cue_list(document, key):
            speakers = {
                str(dig(each, "id")): dig(each, "name") for each in list_at(document, "speakers")
            }
            if speakers and key == "parts":
                items = [_named(item, speakers.get(str(dig(item, "speaker_id")))) for item in items]
            return Items([items], 1)
    return None


def _named(item: Any, speaker: Any) -> Any:
    return {**item, "speaker": speaker} if isinstance(item, dict) else item


def _whisper_cpp(document: Any) -> Items | None:
    items = [
        {
            "text": dig(item, "text"),
            "start": dig(item, "offsets", "from"),
            "end": dig(item, "offsets", "to"),
            "speaker": dig(item, "speaker"),
        }
        for item in cue_list(document, "transcription") or ()
    ]
    is_timed = any(item["start"] is not None for item in items)
    return Items([items], 1000, cuts_inside_words=True) if is_timed else None  # with --max-len


def _transformers(document: Any) -> Items | None:
    is_bare = isinstance(dig(document, 0, "timestamp"), (list, tuple))
    items = [
        {
            "text": dig(item, "text"),
            "start": dig(item, "timestamp", 0),
            "end": dig(item, "timestamp", 1),
        }
        for item in (document if is_bare else cue_list(document, "chunks") or ())
    ]
    return Items([items], 1) if any(item["start"] is not None for item in items) else None


def _words(document: Any) -> Items | None:
    """AssemblyAI's are in milliseconds. Others with a like layout are in seconds."""
    items = cue_list(document, "utterances") or cue_list(document, "words")
    if not items or not (keys := Keys.of(items)).start:
        return None
    text = dig(document, "text")
    if keys.text == "word" and isinstance(text, str) and 0.8 < len(text.split()) / len(items) < 1.2:
        # OpenAI's words lack the stops, which only its text has.
        times = {"start": dig(items, 0, keys.start), "end": dig(items, -1, keys.end or "")}
        spelt = [{"text": text, "words": items, **times}]
        items = spelt if len(read_items(spelt, 1, 1, False)) > 1 else items
    is_assembly = "audio_duration" in document or "audio_url" in document
    channels = [items] if dig(items, 0, "words") else by_channel(items, "channel")
    return Items(channels, 1000 if is_assembly else None)


def _any_list(document: Any) -> Items | None:
    """A list of cues, bare or under any key."""
    candidates = document.values() if isinstance(document, dict) else [document]
    lists = [(Keys.of(each), each) for each in candidates if isinstance(each, list)]
    timed_first = sorted(lists, key=lambda each: not each[0].start)
    return next((Items([items], None) for keys, items in timed_first if keys.are_of_cues), None)


def _rows(document: Any) -> Items | None:
    """Named tuples, as json.dump writes them. In faster-whisper's, the text follows its two times."""
    rows = document if isinstance(document, list) else list_at(document, "segments")
    first = list_at(rows, 0)
    text = next((at for at, cell in enumerate(first) if isinstance(cell, str)), len(first))
    start = text - 2 if text else 1
    times = first[max(start, 0) : start + 2]
    if text == len(first) or sum(isinstance(time, (int, float)) for time in times) < 2:
        return None
    places = {"text": text, "start": start, "end": start + 1}
    return Items([[{name: dig(row, at) for name, at in places.items()} for row in rows]], 1)


def _silence(document: Any) -> Items | None:
    keys = (
        "segments",
        "transcription",
        "chunks",
        "parts",
        "monologues",
        "recognizedPhrases",
        "phrases",
    )
    return Items([[]], 1) if any(dig(document, key) == [] for key in keys) else None


_ADAPTERS: tuple[Callable[[Any], Items | None], ...] = (
    _segments,
    _whisper_cpp,
    _transformers,
    json_services.aws,
    json_services.deepgram,
    json_services.google,
    json_services.azure_batch,
    json_services.rev,
    json_services.youtube,
    _words,
    _any_list,
    _rows,
    _silence,
)
