"""Finds the text, times and speaker in the items of a JSON list, whatever their keys are called."""

from __future__ import annotations

import re
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from storyseg.native import core
from storyseg.reading.formats.columns import TIME_ROLES, Cells, key_of, meaning_of, roles

KeyPath: TypeAlias = "tuple[str | int, ...] | None"  # keys and indices, from an item to a value

# These keys count as times only if they hold one: "from" and "to" may also be sender and receiver.
_VAGUE_NAMES = ("from", "to", "in", "out", "von", "bis", "fin", "stop", "finish", "timeout")
# Keys that tell a live recogniser's final results from its drafts, and the value that means final.
_MEANS_FINAL = {
    "isfinal": True,
    "final": True,
    "ispartial": False,
    "partial": False,
    "interim": False,
}
_STAGE_KEYS, _STAGE = ("type", "message_type", "status"), r"(?i)partial|interim|(final)"


class Fields(NamedTuple):
    """For each field of a cue, the path at which the items of a list have it."""

    text: KeyPath = None
    start: KeyPath = None
    end: KeyPath = None
    duration: KeyPath = None
    speaker: KeyPath = None
    words: KeyPath = None
    per_second: int | None = None  # time units per second, if a key such as start_ms says
    finality: str | None = None  # the key that tells a live recogniser's drafts from its finals

    @classmethod
    def of(cls, items: list[Any]) -> Fields:
        """Find the fields from the items' keys, which may be any name that a table's column may
        have."""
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
        """True if the items have text and a start or a speaker. With only a `name`, they may be
        posts."""
        return bool(self.text and (self.start or self.speaker not in (None, ("name",))))

    def cells(self, items: list[Any]) -> Cells:
        """Extract the items' fields as columns, leaving out drafts."""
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
        """Return the items without a live recogniser's drafts, and a list of the last item if it is
        one.

        A draft is kept if the next item starts after its end, since then no final result came for
        it.
        """
        is_draft = [_is_draft(self.finality, dig(item, self.finality or "")) for item in items]
        settled = [
            item
            for item, following, draft in zip(items, [*items[1:], None], is_draft)
            if not draft or self._ends_before(item, following)
        ]
        return settled, items[-1:] if any(is_draft[-1:]) else []

    def _ends_before(self, item: Any, following: Any) -> bool:
        if not (self.start and self.end):
            return False
        start, end = as_number(dig(item, *self.start)), as_number(dig(item, *self.end))
        return start < end <= as_number(dig(following, *self.start))


def tells_drafts(name: Any) -> bool:
    """True for a key, such as `is_final`, that tells drafts from final results."""
    return key_of(str(name)) in _MEANS_FINAL


def _is_draft(name: Any, value: Any) -> bool | None:
    """Whether this key and value mark an item as a draft, or None if they say nothing of that."""
    if isinstance(value, bool) and tells_drafts(name):
        return value != _MEANS_FINAL[key_of(name)]
    stage = isinstance(value, str) and name in _STAGE_KEYS and re.match(_STAGE, value)
    return not stage[1] if stage else None


def _nested_times(samples: dict[Any, Any]) -> dict[str, KeyPath]:
    """The paths to times that sit in an object of their own, as in {"time": {"start": 4, "end":
    9}}."""
    for name, value in samples.items():
        if isinstance(value, dict) and str(name).lower().startswith("tim"):
            keys = list(map(str, value))
            return {
                role: (name, keys[at]) for role, at in roles(keys)[0].items() if role in TIME_ROLES
            }
    return {}


def has_meaning(name: Any) -> bool:
    """True for a key that the JSON reader makes use of."""
    others = (*_MEANS_FINAL, *map(key_of, _STAGE_KEYS), "result")
    return bool(meaning_of(str(name))) or key_of(str(name)) in others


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
    per_second: int | None  # the time units per second that this layout usually has
    cuts_inside_words: bool = False  # whether a cue may end in the middle of a word


def dig(value: Any, *path: str | int) -> Any:
    """The value at a path of keys and indices, or None if there is none."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def column_of(items: list[Any], *path: str | int) -> tuple[Any, ...]:
    """The value that each item has at a path, or None for an item that has none."""
    return core.columns_of(items, [path])[0]


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def either(item: Any, *keys: str) -> Any:
    """The value of the first of these keys that the item has."""
    return next((value for key in keys if (value := dig(item, key)) is not None), None)


def as_number(value: Any) -> float:
    """The value if it is a number, and otherwise NaN, which the core takes for a missing time."""
    return value if isinstance(value, (int, float)) else float("nan")


def by_channel(items: list[Any], key: str) -> list[list[Any]]:
    """Group the items by their channel. One that names none, such as a comma, follows the last."""
    names = column_of(items, key)
    if not names or names.count(names[0]) == len(names):
        return [items]
    channels: dict[str, list[Any]] = {}
    name = ""
    for item, own in zip(items, names):
        name = name if own is None else str(own)
        channels.setdefault(name, []).append(item)
    return list(channels.values())
