"""What people call the fields of a cue, in a table or in JSON; and from such columns to cues."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import is_not
from typing import Any, NamedTuple

from storyseg.native import core
from storyseg.reading.formats.captions import entities_in
from storyseg.reading.source import Recording, units_per_second

# Each in order of preference, and in lower case without spaces or punctuation.
_NAMES = {
    "text": "punctuatedword text transcript transcription caption captions subtitle subtitles "
    "utterance sentence dialogue dialog speech body content words word token texte texto testo tekst "
    "line message value",
    "start": "start starttime begin begintime from in timein tcin timecodein starttc starttimecode "
    "starttimestamp startoffset audiostart onset time timestamp timecode tc ts offset beginn anfang startzeit "
    "von début debut inicio",
    "end": "end endtime stop stoptime finish to out timeout tcout timecodeout endtc endtimecode "
    "endtimestamp endoffset audioend endts ende endzeit bis fin",
    "duration": "duration dur dauer durée",
    "speaker": "speakerdisplayname speakername speaker speakerid speakerlabel who voice character "
    "name sprecher locuteur",
    "recording": "recording recordingid programme program episode file filename",
}
TIME_ROLES = ("start", "end", "duration")
UNIT = r"(?:in)?(?:(ms|msec|millis|milliseconds)|(s|secs?|seconds)|hh?mmss\w*|mmss)"
_RANKS = {name: (role, rank) for role in _NAMES for rank, name in enumerate(_NAMES[role].split())}


class Name(NamedTuple):
    role: str
    rank: int
    per_second: int | None = None  # if the name has its unit, as in "Start (ms)"


@lru_cache(1024)
def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


@lru_cache(1024)
def meaning_of(name: str) -> Name | None:
    if (key := key_of(name)) in _RANKS:
        return Name(*_RANKS[key])
    for end in range(min(len(key), 20), 1, -1):
        role, rank = _RANKS.get(key[:end], ("", 0))
        if role in TIME_ROLES and (unit := re.fullmatch(UNIT, key[end:])):
            return Name(role, rank, 1000 if unit[1] else 1 if unit[2] else None)
    return None


def roles(names: Sequence[str]) -> tuple[dict[str, int], int | None]:
    """The best of these names for each role, by its place; and the unit, if a name gives it."""
    meanings = [(meaning, at) for at, name in enumerate(names) if (meaning := meaning_of(name))]
    best = {
        m.role: (m, at) for m, at in sorted(meanings, key=lambda each: (-each[0].rank, -each[1]))
    }
    found = {role: at for role, (_, at) in best.items()}
    keys = list(map(key_of, names))
    if "start" in found and keys[found["start"]] == "onset" and "offset" in keys:
        found.setdefault("end", keys.index("offset"))
    units = (best[role][0].per_second for role in TIME_ROLES if role in best)
    return found, next(filter(None, units), None)


class Cells(NamedTuple):
    """The columns of some cues. A cell may be text, a number or None."""

    text: Sequence[Any]
    start: Sequence[Any] | None = None
    end: Sequence[Any] | None = None
    duration: Sequence[Any] | None = None
    speaker: Sequence[Any] | None = None
    lines: Sequence[int] | None = None  # of a table's rows
    words: Sequence[Any] | None = None  # for each cue, a list of JSON objects that time its words
    word_paths: Sequence[tuple[Any, ...] | None] = (None,) * 5  # to the fields of such an object

    @property
    def has_speakers(self) -> bool:
        return any(map(is_not, self.speaker or (), repeat(None)))

    def read(self, per_second: int | None, usual: int | None = None) -> Recording:
        """In seconds. Without `per_second`, the unit is told from the pace and from what is `usual`."""
        columns = [None if each is None else tuple(each) for each in self[:5]]
        words = None if self.words is None else tuple(self.words)
        recording, are_clocks = core.read_columns(
            columns, per_second == 1000, self.lines, words, self.word_paths
        )
        recording.rescale(1 if are_clocks else per_second or units_per_second(recording, usual))
        return recording


def drop_markup(recording: Recording) -> None:
    recording.drop_markup(entities_in(recording.text_with("&")))
