"""The JSON of recognisers and podcast hosts. Each adapter finds the lists of items in one layout."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from storyseg.reading.json_items import Keys, read_items

# What the adapters read of the items in a top-level list, besides a cue's own fields.
ITEM_KEYS = (
    *("words", "offsets", "timestamp", "id", "name", "channel", "channelTag", "channel_tag"),
    *("nBest", "offsetInTicks", "durationInTicks", "elements", "segs", "tStartMs", "dDurationMs"),
    *("alternatives", "resultEndTime", "resultEndOffset", "result_end_time", "result_end_offset"),
)
_TICKS_PER_SECOND = 10**7  # Azure's


class Items(NamedTuple):
    channels: list[list[Any]]
    per_second: int | None  # None where the layout does not say
    cuts_inside_words: bool = False


def items_in(document: Any) -> Items | None:
    return next(filter(None, (adapter(document) for adapter in _ADAPTERS)), None)


def dig(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _list(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def _either(item: Any, *keys: str) -> Any:
    return next((value for key in keys if (value := dig(item, key)) is not None), None)


def _number(value: Any) -> float:
    return value if isinstance(value, (int, float)) else float("nan")


def _cue_list(document: Any, key: str) -> list[Any] | None:
    """The list under `key`, if it is empty or its items have text."""
    items = dig(document, key)
    return items if isinstance(items, list) and (not items or Keys.of(items).text) else None


def _by_channel(items: list[Any], key: str) -> list[list[Any]]:
    """An item that names none, such as a comma, stays with the one before it."""
    channels: dict[str, list[Any]] = {}
    name = ""
    for item in items:
        name = name if (own := dig(item, key)) is None else str(own)
        channels.setdefault(name, []).append(item)
    return list(channels.values())


def _segments(document: Any) -> Items | None:
    """The Whisper family, Podcasting 2.0, and the American Archive of Public Broadcasting."""
    for key in ("segments", "word_segments", "parts"):
        if items := _cue_list(document, key):
            speakers = {
                str(dig(each, "id")): dig(each, "name") for each in _list(document, "speakers")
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
        for item in _cue_list(document, "transcription") or ()
    ]
    is_timed = any(item["start"] is not None for item in items)
    return Items([items], 1000, cuts_inside_words=True) if is_timed else None  # with --max-len


def _transformers(document: Any) -> Items | None:
    items = [
        {
            "text": dig(item, "text"),
            "start": dig(item, "timestamp", 0),
            "end": dig(item, "timestamp", 1),
        }
        for item in _cue_list(document, "chunks")
        or (
            document
            if dig(document, 0, "timestamp", 1)
            and isinstance(document[0]["timestamp"], (list, tuple))
            else ()
        )
    ]
    return Items([items], 1) if any(item["start"] is not None for item in items) else None


def _aws(document: Any) -> Items | None:
    speakers = {
        str(dig(word, "start_time")): dig(word, "speaker_label")
        for segment in _list(document, "results", "speaker_labels", "segments")
        for word in _list(segment, "items")
    }

    def cue(item: Any, channel: Any) -> dict[str, Any]:
        start = dig(item, "start_time")
        speaker = (
            dig(item, "speaker_label")
            or speakers.get(str(start))
            or channel
            or dig(item, "channel_label")
        )
        return {
            "text": dig(item, "alternatives", 0, "content"),
            "start": start,
            "end": dig(item, "end_time"),
            "speaker": speaker,
        }

    labelled = _list(document, "results", "channel_labels", "channels")
    channels = [
        [cue(item, dig(each, "channel_label")) for item in _list(each, "items")]
        for each in labelled
    ]
    if not any(channels):
        channels = [
            [cue(item, None) for item in each]
            for each in _by_channel(_list(document, "results", "items"), "channel_label")
        ]
    return Items(channels, 1) if any(item["text"] for each in channels for item in each) else None


def _deepgram(document: Any) -> Items | None:
    channels = [
        _list(each, "alternatives", 0, "words") for each in _list(document, "results", "channels")
    ]
    return Items(channels, 1) if any(channels) else None


def _google(document: Any) -> Items | None:
    """With diarisation, a last result without text has every word again, with its speaker."""

    def seconds(item: Any, *keys: str) -> Any:
        time = _either(item, *keys)  # "1.5s", or in Node's client {seconds, nanos}
        return (
            f"{time.get('seconds', 0)}.{time.get('nanos', 0):0>9}"
            if isinstance(time, dict)
            else time
        )

    def word(item: Any) -> dict[str, Any]:
        end = seconds(item, "endTime", "endOffset", "end_time", "end_offset")
        start = seconds(item, "startTime", "startOffset", "start_time", "start_offset") or (
            end and 0
        )
        return {
            "text": dig(item, "word"),
            "start": start,
            "end": end,
            "speaker": _either(item, "speakerLabel", "speaker_label")
            or _either(item, "speakerTag", "speaker_tag")
            or None,
        }

    items: list[dict[str, Any]] = []
    for result in _list(document, "results") or _list(document, "response", "results"):
        text, words = (
            dig(result, "alternatives", 0, "transcript"),
            [*map(word, _list(result, "alternatives", 0, "words"))],
        )
        start = words[0]["start"] if words else items[-1]["end"] if items else 0
        end = (
            words[-1]["end"]
            if words
            else seconds(
                result, "resultEndTime", "resultEndOffset", "result_end_time", "result_end_offset"
            )
        )
        if text:
            items.append(
                {
                    "text": text,
                    "start": start if end else None,
                    "end": end,
                    "words": words,
                    "speaker": _either(result, "channelTag", "channel_tag") or None,
                }
            )
        elif words and len(words) >= sum(len(item["words"]) for item in items):
            return Items([words], 1)
    return Items([items], 1) if items else None


def _azure_batch(document: Any) -> Items | None:
    items = [
        {
            "text": dig(item, "nBest", 0, "display"),
            "start": _number(dig(item, "offsetInTicks")) / _TICKS_PER_SECOND,
            "duration": _number(dig(item, "durationInTicks")) / _TICKS_PER_SECOND,
            "speaker": _either(item, "speaker", "channel"),
        }
        for item in _list(document, "recognizedPhrases")
    ]
    return Items([items], 1) if items else None


def _rev(document: Any) -> Items | None:
    """Spaces and stops are elements too, without times."""
    items = []
    for turn in _list(document, "monologues"):
        elements = _list(turn, "elements")
        words = [
            {"text": dig(e, "value"), "start": dig(e, "ts"), "end": dig(e, "end_ts")}
            for e in elements
            if dig(e, "type") != "punct"
        ]
        text = "".join(str(dig(each, "value") or "") for each in elements)
        spaced = (
            text if len(words) < len(elements) else " ".join(str(each["text"]) for each in words)
        )
        items.append(
            {
                "text": spaced,
                "start": dig(words, 0, "start"),
                "end": dig(words, -1, "end"),
                "words": words,
                "speaker": _either(turn, "speaker_name", "speaker"),
            }
        )
    return Items([items], 1) if items else None


def _youtube(document: Any) -> Items | None:
    """json3. Events without `segs` only set up a window."""
    items = []
    for event in _list(document, "events"):
        start, pieces = _number(dig(event, "tStartMs")), _list(event, "segs")
        words = [
            {"text": dig(each, "utf8"), "start": start + _number(dig(each, "tOffsetMs") or 0)}
            for each in pieces
        ]
        if (text := "".join(str(each["text"] or "") for each in words)).strip():
            are_timed = any(dig(each, "tOffsetMs") for each in pieces)
            items.append(
                {
                    "text": text,
                    "start": start,
                    "duration": dig(event, "dDurationMs"),
                    "words": words * are_timed,
                }
            )
    return Items([items], 1000) if items else None


def _words(document: Any) -> Items | None:
    """AssemblyAI's are in milliseconds. Others with a like layout are in seconds."""
    items = _cue_list(document, "utterances") or _cue_list(document, "words")
    if not items or not (keys := Keys.of(items)).start:
        return None
    text = dig(document, "text")
    if keys.text == "word" and isinstance(text, str) and 0.8 < len(text.split()) / len(items) < 1.2:
        # OpenAI's words lack the stops, which only its text has.
        times = {"start": dig(items, 0, keys.start), "end": dig(items, -1, keys.end or "")}
        spelt = [{"text": text, "words": items, **times}]
        items = spelt if len(read_items(spelt, 1, 1, False)) > 1 else items
    is_assembly = "audio_duration" in document or "audio_url" in document
    channels = [items] if dig(items, 0, "words") else _by_channel(items, "channel")
    return Items(channels, 1000 if is_assembly else None)


def _any_list(document: Any) -> Items | None:
    """A list of cues, bare or under any key."""
    candidates = document.values() if isinstance(document, dict) else [document]
    lists = [(Keys.of(each), each) for each in candidates if isinstance(each, list)]
    timed_first = sorted(lists, key=lambda each: not each[0].start)
    return next((Items([items], None) for keys, items in timed_first if keys.are_of_cues), None)


def _rows(document: Any) -> Items | None:
    """Named tuples, as json.dump writes them. In faster-whisper's, the text follows its two times."""
    rows = document if isinstance(document, list) else _list(document, "segments")
    kinds = "".join(
        "t" if isinstance(cell, str) else "n" if isinstance(cell, (int, float)) else "-"
        for cell in _list(rows, 0)
    )
    if (first := kinds.find("nnt")) < 0 and not kinds.startswith("tnn"):
        return None
    places = (
        {"text": first + 2, "start": first, "end": first + 1}
        if first >= 0 and kinds[0] != "t"
        else {"text": 0, "start": 1, "end": 2}
    )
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
    _aws,
    _deepgram,
    _google,
    _azure_batch,
    _rev,
    _youtube,
    _words,
    _any_list,
    _rows,
    _silence,
)
