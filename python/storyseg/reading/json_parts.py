"""Finding things in JSON whose shape cannot be relied on."""

from __future__ import annotations

from typing import Any, NamedTuple

from storyseg.reading.json_items import Keys


class Items(NamedTuple):
    channels: list[list[Any]]
    per_second: int | None  # None where the layout does not say
    cuts_inside_words: bool = False


def dig(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def either(item: Any, *keys: str) -> Any:
    return next((value for key in keys if (value := dig(item, key)) is not None), None)


def as_number(value: Any) -> float:
    return value if isinstance(value, (int, float)) else float("nan")


def cue_list(document: Any, key: str) -> list[Any] | None:
    """The list under `key`, if it is empty or its items have text."""
    items = dig(document, key)
    return items if isinstance(items, list) and (not items or Keys.of(items).text) else None


def by_channel(items: list[Any], key: str) -> list[list[Any]]:
    """An item that names none, such as a comma, stays with the one before it."""
    channels: dict[str, list[Any]] = {}
    name = ""
    for item in items:
        name = name if (own := dig(item, key)) is None else str(own)
        channels.setdefault(name, []).append(item)
    return list(channels.values())
