"""Turning the items of a JSON list into cues, whatever their keys are called."""

from __future__ import annotations

from typing import Any, NamedTuple

from storyseg.native import core
from storyseg.reading.captions import entities_in
from storyseg.reading.recording import Recording, units_per_second

SYNONYMS = (
    ("punctuated_word", "text", "body", "word", "transcript", "content", "sentence"),
    (
        "start",
        "startTime",
        "start_time",
        "begin",
        "start_ms",
        "startMs",
        "offsetMilliseconds",
        "startOffset",
        "offset",
    ),
    ("end", "endTime", "end_time", "end_ms", "endMs", "endOffset"),
    ("duration", "dur", "duration_ms", "durationMilliseconds"),
    ("speakerDisplayName", "speaker_name", "speaker", "speaker_id", "speakerId", "speaker_label"),
)


class Keys(NamedTuple):
    """What a list's items call the fields of a cue."""

    text: str | None
    start: str | None
    end: str | None
    duration: str | None
    speaker: str | None

    @property
    def are_of_cues(self) -> bool:
        """Text alone may be anything: an article, a post, a label."""
        return bool(self.text and (self.start or self.speaker))

    @classmethod
    def of(cls, items: list[Any]) -> Keys:
        return cls(*core.item_keys(items, SYNONYMS))


def read_items(
    items: list[Any], per_second: int | None, usual: int | None, cuts_inside_words: bool
) -> Recording:
    """A cue for each item, or for each of its `words` where those spell its text.

    Without `per_second`, the unit is told from the pace and from what is `usual` in the layout.
    """
    keys, recording = Keys.of(items), core.read_items(items, SYNONYMS)
    if any(":" in str(item.get(keys.start)) for item in items[:5] if isinstance(item, dict)):
        per_second = 1
    usual = 1000 if keys.start in ("start_ms", "startMs", "offsetMilliseconds") else usual
    recording.rescale(per_second or units_per_second(recording, usual))
    recording.put_in_time_order(one_voice=not keys.speaker)
    recording.make_words_of_tokens(cuts_inside_words)
    for _ in range(2):  # YouTube's are often escaped twice
        if not (entities := entities_in(recording.text_with_ampersands())):
            break
        recording.decode_entities(entities)
    return recording
