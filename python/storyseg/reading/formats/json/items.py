"""Finding the fields of cues in a JSON list, whose shape cannot be relied on."""

from __future__ import annotations

import re
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from storyseg.native import core
from storyseg.reading.formats.columns import TIME_ROLES, Cells, key_of, meaning_of, roles

Path: TypeAlias = "tuple[str | int, ...] | None"  # keys and indices, from an item to a value

# These may also be a message's sender and receiver, and the like.
_VAGUE_NAMES = ("from", "to", "in", "out", "von", "bis", "fin", "stop", "finish", "timeout")
_MEANS_FINAL = {
    "isfinal": True,
    "final": True,
    "ispartial": False,
    "partial": False,
    "interim": False,
}
_STAGE_KEYS, _STAGE = ("type", "message_type", "status"), r"(?i)partial|interim|(final)"


class Fields(NamedTuple):
    """Where a list's items have the fields of a cue."""

    text: Path = None
    start: Path = None
    end: Path = None
    duration: Path = None
    speaker: Path = None
    words: Path = None
    per_second: int | None = None  # if a key says, as start_ms does
    finality: str | None = None  # the key that tells a live recogniser's drafts from its finals

    @classmethod
    def of(cls, items: list[Any]) -> Fields:
        """By any name that a table's column may have."""
        samples = core.sample_values(items)
        names = [name for name, value in samples.items() if _fits(name, value)]
        found, per_second = roles(names)
        paths: Any = {role: (names[at],) for role, at in found.items() if role in cls._fields}
        if "start" not in paths:
            paths |= _nested_times(samples)
        finality = (name for name, value in samples.items() if _is_draft(name, value) is not None)
        words = ("words",) if "words" in samples else None
        return cls(**paths, words=words, per_second=per_second, finality=next(finality, None))

    @property
    def are_of_cues(self) -> bool:
        """Text alone may be anything: an article, a post, a label. So may text with a `name`."""
        return bool(self.text and (self.start or self.speaker not in (None, ("name",))))

    def cells(self, items: list[Any]) -> Cells:
        if self.finality:
            settled, last_draft = self.without_drafts(items)
            items = settled + last_draft
        text, start, end, duration, speaker, words = core.columns_of(items, self[:6])
        cells = Cells(text or [], start, end, duration, speaker)
        lists = [each for each in words or () if isinstance(each, list)]
        if timed := list(chain.from_iterable(lists)):
            return cells._replace(words=words, word_paths=Fields.of(timed)[:5])
        return cells

    def without_drafts(self, items: list[Any]) -> tuple[list[Any], list[Any]]:
        """The items less a live recogniser's drafts; and apart, the last item if it is a draft.

        A draft is kept if what follows it starts after its end, since then no final came for it.
        """
        is_draft = [_is_draft(self.finality, dig(item, self.finality or "")) for item in items]
        settled = [
            item
            for item, following, draft in zip(items, [*items[1:], None], is_draft)
            if not draft or self._ends_before(item, following)
        ]
        return settled, items[-1:] if any(is_draft[-1:]) else []

    def _ends_before(self, item: Any, following: Any) -> bool:
        start, end = (
            as_number(dig(item, *self.start or [""])),
            as_number(dig(item, *self.end or [""])),
        )
        return start < end <= as_number(dig(following, *self.start or [""]))


def tells_drafts(name: Any) -> bool:
    return key_of(str(name)) in _MEANS_FINAL


def _is_draft(name: Any, value: Any) -> bool | None:
    """None if this key and value do not say."""
    if isinstance(value, bool) and tells_drafts(name):
        return value != _MEANS_FINAL[key_of(name)]
    stage = isinstance(value, str) and name in _STAGE_KEYS and re.match(_STAGE, value)
    return not stage[1] if stage else None


def _nested_times(samples: dict[Any, Any]) -> dict[str, Path]:
    """As in {"time": {"start": 4, "end": 9}}."""
    for name, value in samples.items():
        if isinstance(value, dict) and str(name).lower().startswith("tim"):
            keys = list(map(str, value))
            return {
                role: (name, keys[at]) for role, at in roles(keys)[0].items() if role in TIME_ROLES
            }
    return {}


def has_meaning(name: Any) -> bool:
    """Whether a key may say something of a cue."""
    name = str(name)
    return bool(meaning_of(name)) or key_of(name) in (
        *_MEANS_FINAL,
        *map(key_of, _STAGE_KEYS),
        "result",
    )


def _fits(name: Any, value: Any) -> bool:
    """Whether a key's value is of the kind that its name suggests."""
    meaning = meaning_of(name) if isinstance(name, str) else None
    if meaning is None or isinstance(value, (list, tuple, dict, bool)):
        return False
    if meaning.role == "text":  # a spreadsheet may have made a number of a word
        return isinstance(value, str) or name in ("text", "word", "body")
    is_vague = meaning.role in TIME_ROLES and key_of(name) in _VAGUE_NAMES
    return not is_vague or core.is_time_cell(str(value))


class Layout(NamedTuple):
    """The cues that were found in a document."""

    channels: list[Cells]
    per_second: int | None  # that is usual in this layout
    cuts_inside_words: bool = False


def dig(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def column_of(items: list[Any], *path: str | int) -> tuple[Any, ...]:
    """`dig` for each item."""
    return core.columns_of(items, [path])[0]


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def either(item: Any, *keys: str) -> Any:
    return next((value for key in keys if (value := dig(item, key)) is not None), None)


def as_number(value: Any) -> float:
    return value if isinstance(value, (int, float)) else float("nan")


def by_channel(items: list[Any], key: str) -> list[list[Any]]:
    """An item that names none, such as a comma, stays with the one before it."""
    names = column_of(items, key)
    if not names or names.count(names[0]) == len(names):
        return [items]
    channels: dict[str, list[Any]] = {}
    name = ""
    for item, own in zip(items, names):
        name = name if own is None else str(own)
        channels.setdefault(name, []).append(item)
    return list(channels.values())
