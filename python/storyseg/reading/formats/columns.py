"""What tables and JSON share: the names that a cue's fields go by, and reading columns as cues."""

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

# For each role of a column, its names in order of preference, spelt as `key_of` gives them.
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


class Meaning(NamedTuple):
    """What a column's name says: its role, and the name's rank among those for that role."""

    role: str
    rank: int
    per_second: int | None = None  # if the name has its unit, as in "Start (ms)"


@lru_cache(1024)
def key_of(name: str) -> str:
    """A name in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.lower())


@lru_cache(1024)
def meaning_of(name: str) -> Meaning | None:
    """Look up a column's name, which may end in a unit of time. None if it is unknown."""
    if (key := key_of(name)) in _RANKS:
        return Meaning(*_RANKS[key])
    for end in range(min(len(key), 20), 1, -1):
        role, rank = _RANKS.get(key[:end], ("", 0))
        if role in TIME_ROLES and (unit := re.fullmatch(UNIT, key[end:])):
            return Meaning(role, rank, 1000 if unit[1] else 1 if unit[2] else None)
    return None


def roles(names: Sequence[str]) -> tuple[dict[str, int], int | None]:
    """The index of the best name for each role, and the time units per second if one is named."""
    meanings = [(meaning, at) for at, name in enumerate(names) if (meaning := meaning_of(name))]
    meanings.sort(key=lambda each: (each[0].rank, each[1]), reverse=True)  # the best comes last
    best = {meaning.role: (meaning, at) for meaning, at in meanings}
    found = {role: at for role, (_, at) in best.items()}
    keys = list(map(key_of, names))
    if "start" in found and keys[found["start"]] == "onset" and "offset" in keys:
        found.setdefault("end", keys.index("offset"))  # beside "onset", "offset" is the end
    units = (best[role][0].per_second for role in TIME_ROLES if role in best)
    return found, next(filter(None, units), None)


class Cells(NamedTuple):
    """The columns of some cues. A cell may be text, a number or None."""

    text: Sequence[Any]
    start: Sequence[Any] | None = None
    end: Sequence[Any] | None = None
    duration: Sequence[Any] | None = None
    speaker: Sequence[Any] | None = None
    lines: Sequence[int] | None = None  # the line number of each row of a table
    words: Sequence[Any] | None = None  # for each cue, a list of JSON objects that time its words
    word_paths: Sequence[tuple[Any, ...] | None] = (None,) * 5  # to the fields of a word

    @property
    def has_speakers(self) -> bool:
        return any(map(is_not, self.speaker or (), repeat(None)))

    def read(self, per_second: int | None, usual: int | None = None) -> Recording:
        """Make cues of the columns, with their times in seconds.

        `per_second` is 1 for seconds and 1000 for milliseconds. If it is None, it is judged from
        the pace of speech and from `usual`, the value that the format normally has.
        """
        columns = [None if each is None else tuple(each) for each in self[:5]]
        words = None if self.words is None else tuple(self.words)
        recording, are_clocks = core.read_columns(
            columns, per_second == 1000, self.lines, words, self.word_paths
        )
        recording.rescale(1 if are_clocks else per_second or units_per_second(recording, usual))
        return recording


def drop_markup(recording: Recording) -> None:
    """Remove the tags in a recording's text, and decode its HTML entities."""
    recording.drop_markup(entities_in(recording.text_with("&")))
