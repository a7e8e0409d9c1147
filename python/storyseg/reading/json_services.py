"""The JSON of speech services, each of which nests its words in a way of its own."""

from __future__ import annotations

from typing import Any

from storyseg.reading.json_parts import Items, as_number, by_channel, dig, either, list_at

_TICKS_PER_SECOND = 10**7  # Azure's


def aws(document: Any) -> Items | None:
    speakers = {
        str(dig(word, "start_time")): dig(word, "speaker_label")
        for segment in list_at(document, "results", "speaker_labels", "segments")
        for word in list_at(segment, "items")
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

    labelled = list_at(document, "results", "channel_labels", "channels")
    channels = [
        [cue(item, dig(each, "channel_label")) for item in list_at(each, "items")]
        for each in labelled
    ]
    if not any(channels):
        channels = [
            [cue(item, None) for item in each]
            for each in by_channel(list_at(document, "results", "items"), "channel_label")
        ]
    return Items(channels, 1) if any(item["text"] for each in channels for item in each) else None


def deepgram(document: Any) -> Items | None:
    channels = [
        list_at(each, "alternatives", 0, "words")
        for each in list_at(document, "results", "channels")
    ]
    return Items(channels, 1) if any(channels) else None


def google(document: Any) -> Items | None:
    """With diarisation, a last result without text has every word again, with its speaker."""

    def seconds(item: Any, *keys: str) -> Any:
        time = either(item, *keys)  # "1.5s", or in Node's client {seconds, nanos}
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
            "speaker": either(item, "speakerLabel", "speaker_label")
            or either(item, "speakerTag", "speaker_tag")
            or None,
        }

    items: list[dict[str, Any]] = []
    for result in list_at(document, "results") or list_at(document, "response", "results"):
        text, words = (
            dig(result, "alternatives", 0, "transcript"),
            [*map(word, list_at(result, "alternatives", 0, "words"))],
        )
        start = words[0]["start"] if words else items[-1]["end"] if items else 0
        end = (
            words[-1]["end"]
            if words
            else seconds(
                result, "resultEndTime", "resultEndOffset", "result_end_time", "result_end_offset"
            )
        )
        if not text and items and words and words[0]["speaker"] and _is_again(words, items):
            return Items([words], 1)
        if text := text or " ".join(str(each["text"]) for each in words):
            speaker = either(result, "channelTag", "channel_tag") or None
            times = {"start": start if end else None, "end": end}
            items.append({"text": text, "words": words, "speaker": speaker, **times})
    return Items([items], 1) if items else None


def _is_again(words: list[dict[str, Any]], items: list[dict[str, Any]]) -> bool:
    spelt = [each["text"] for item in items for each in item["words"]]
    return len(words) >= len(spelt) > 0 and words[0]["text"] == spelt[0]


def azure_batch(document: Any) -> Items | None:
    items = [
        {
            "text": dig(item, "nBest", 0, "display"),
            "start": as_number(dig(item, "offsetInTicks")) / _TICKS_PER_SECOND,
            "duration": as_number(dig(item, "durationInTicks")) / _TICKS_PER_SECOND,
            "speaker": either(item, "speaker", "channel"),
        }
        for item in list_at(document, "recognizedPhrases")
    ]
    return Items([items], 1) if items else None


def rev(document: Any) -> Items | None:
    """Spaces and stops are elements too, without times."""
    items = []
    for turn in list_at(document, "monologues"):
        elements = list_at(turn, "elements")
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
                "speaker": either(turn, "speaker_name", "speaker"),
            }
        )
    return Items([items], 1) if items else None


def youtube(document: Any) -> Items | None:
    """json3. Events without `segs` only set up a window."""
    items = []
    for event in list_at(document, "events"):
        start, pieces = as_number(dig(event, "tStartMs")), list_at(event, "segs")
        words = [
            {"text": dig(each, "utf8"), "start": start + as_number(dig(each, "tOffsetMs") or 0)}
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
