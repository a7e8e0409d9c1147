"""The JSON of speech services, each of which nests its words in a way of its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from storyseg.native import core
from storyseg.reading.formats.columns import Cells
from storyseg.reading.formats.json.items import (
    Fields,
    Layout,
    as_number,
    by_channel,
    column_of,
    dig,
    either,
    list_at,
)

_TICKS_PER_SECOND = 10**7  # Azure's
# The fields of the items that some functions here build from a service's own.
_REBUILT = Fields(("text",), ("start",), ("end",), ("duration",), ("speaker",), ("words",))


def aws(document: Any) -> Layout | None:
    labelled = list_at(document, "results", "channel_labels", "channels")
    channels = [list_at(each, "items") for each in labelled]
    if not any(channels):
        labelled, channels = [], by_channel(list_at(document, "results", "items"), "channel_label")
    fields = Fields(("alternatives", 0, "content"), ("start_time",), ("end_time",))
    found = [
        fields.cells(items)._replace(speaker=_aws_speakers(document, items, dig(labelled, at)))
        for at, items in enumerate(channels)
    ]
    return Layout(found, 1) if any(any(each.text) for each in found) else None


def _aws_speakers(document: Any, items: list[Any], channel: Any) -> Sequence[Any]:
    """Each item's speaker, or else its channel. Older results list speakers by start time."""
    if any(speakers := column_of(items, "speaker_label")):
        return speakers
    segments = list_at(document, "results", "speaker_labels", "segments")
    if words := [word for segment in segments for word in list_at(segment, "items")]:
        starts, names = core.columns_of(words, [("start_time",), ("speaker_label",)])
        by_start = dict(zip(map(str, starts), names))
        return list(map(by_start.get, map(str, column_of(items, "start_time"))))
    name = dig(channel, "channel_label")
    return [name] * len(items) if name else column_of(items, "channel_label")


def deepgram(document: Any) -> Layout | None:
    channels = [
        list_at(each, "alternatives", 0, "words")
        for each in list_at(document, "results", "channels")
    ]
    found = [Fields.of(words).cells(words) for words in channels if words]
    return Layout(found, 1) if found else None


def deepgram_live(document: Any) -> Layout | None:
    best = ("channel", "alternatives", 0)
    items = [each for each in list_at(document) if dig(each, *best)]
    fields = Fields.of(items)._replace(text=(*best, "transcript"), words=(*best, "words"))
    return Layout([fields.cells(items)], 1) if items else None


def vosk(document: Any) -> Layout | None:
    """Vosk writes an object for each utterance, with `partial` drafts between them."""
    items = [document] if isinstance(document, dict) else list_at(document)
    if "result" in core.sample_values(list_at(core.sample_values(items), "alternatives")):
        items = [dig(each, "alternatives", 0) or each for each in items]
    samples = core.sample_values(items)
    is_timed = dig(samples, "result", 0, "word") is not None
    if "text" not in samples or not (is_timed or isinstance(samples.get("partial"), str)):
        return None
    said = [each for each in items if dig(each, "text") is not None]
    if unfinished := dig(items, -1, "partial"):
        said.append({"text": unfinished})
    fields = Fields(("text",), ("result", 0, "start"), ("result", -1, "end"), words=("result",))
    return Layout([fields.cells(said)], 1)


def google(document: Any) -> Layout | None:
    """With diarisation, Google's last result repeats every word, this time with its speaker."""
    items: list[dict[str, Any]] = []
    for result in list_at(document, "results") or list_at(document, "response", "results"):
        text = str(dig(result, "alternatives", 0, "transcript") or "")
        words = list(map(_google_word, list_at(result, "alternatives", 0, "words")))
        if words and words[0]["speaker"] and _repeat_all_words(words, items):
            items = [word | {"words": [word]} for word in words]
            if str(words[-1]["text"]) in text or not text.strip():
                continue
            words = []
        start = words[0]["start"] if words else items[-1]["end"] if items else 0
        end = words[-1]["end"] if words else _google_time(result, "resultEnd", "result_end")
        if text := text or " ".join(str(each["text"]) for each in words):
            speaker = either(result, "channelTag", "channel_tag") or None
            times = {"start": start if end else None, "end": end}
            items.append({"text": text, "words": words, "speaker": speaker, **times})
    return Layout([_REBUILT.cells(items)], 1) if items else None


def _google_word(item: Any) -> dict[str, Any]:
    end = _google_time(item, "end", "end")
    start = _google_time(item, "start", "start") or (0 if end else end)  # Google omits a time of 0
    label = either(item, "speakerLabel", "speaker_label")
    speaker = label or either(item, "speakerTag", "speaker_tag")
    return {"text": dig(item, "word"), "start": start, "end": end, "speaker": speaker or None}


def _google_time(item: Any, camel: str, snake: str) -> Any:
    """A time under any of Google's keys for it. It is "1.5s", or {seconds, nanos} in Node."""
    time = either(item, f"{camel}Time", f"{camel}Offset", f"{snake}_time", f"{snake}_offset")
    if isinstance(time, dict):
        return f"{time.get('seconds', 0)}.{time.get('nanos', 0):0>9}"
    return time


def _repeat_all_words(words: list[dict[str, Any]], items: list[dict[str, Any]]) -> bool:
    first = dig(items, 0, "words", 0) or {}
    is_same_first = (words[0]["text"], words[0]["end"]) == (first.get("text"), first.get("end"))
    return is_same_first and len(words) >= sum(len(item["words"]) for item in items)


def azure_batch(document: Any) -> Layout | None:
    def cells(items: list[Any]) -> Cells:
        starts, durations = (
            [as_number(each) / _TICKS_PER_SECOND for each in column_of(items, key)]
            for key in ("offsetInTicks", "durationInTicks")
        )
        speakers = [either(item, "speaker", "channel") for item in items]
        return Cells(column_of(items, "nBest", 0, "display"), starts, None, durations, speakers)

    items = list_at(document, "recognizedPhrases")
    return Layout(list(map(cells, by_channel(items, "channel"))), 1) if items else None


def rev(document: Any) -> Layout | None:
    """Rev.ai and Rev.com. Spaces and punctuation are elements too, but have no times."""
    items = []
    for turn in list_at(document, "monologues"):
        elements = list_at(turn, "elements")
        values = [str(dig(each, "value") or "") for each in elements]
        has_spaces = any(
            dig(each, "type") == "punct" or str(dig(each, "value"))[-1:] == " " for each in elements
        )
        times = [each for each in elements if either(each, "ts", "timestamp") is not None]
        items.append(
            {
                "text": ("" if has_spaces else " ").join(values),
                "start": either(dig(times, 0), "ts", "timestamp"),
                "end": either(dig(times, -1), "end_ts", "end_timestamp"),
                "words": elements,
                "speaker": either(turn, "speaker_name", "speaker"),
            }
        )
    return Layout([_REBUILT.cells(items)], 1) if items else None


def youtube(document: Any) -> Layout | None:
    """YouTube's json3. Events without `segs` only set up a window on the screen."""
    items = []
    for event in list_at(document, "events"):
        start, pieces = as_number(dig(event, "tStartMs")), list_at(event, "segs")
        words = [
            {"text": dig(each, "utf8"), "start": start + as_number(dig(each, "tOffsetMs") or 0)}
            for each in pieces
        ]
        if (text := "".join(str(each["text"] or "") for each in words)).strip():
            are_timed = any(dig(each, "tOffsetMs") for each in pieces)
            times = {"start": start, "duration": dig(event, "dDurationMs")}
            items.append({"text": text, "words": words if are_timed else None, **times})
    return Layout([_REBUILT.cells(items)], 1000) if items else None
