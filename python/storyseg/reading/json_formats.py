"""From a JSON document to cues."""

from __future__ import annotations

from typing import Any

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.json_items import read_items
from storyseg.reading.json_layouts import items_in
from storyseg.reading.json_parts import Items, dig
from storyseg.reading.options import ReadOptions
from storyseg.reading.plain import parse_plain
from storyseg.reading.recording import Recording
from storyseg.storage.decoding import NEEDED


def parse_json(document: Any, options: ReadOptions) -> Recording:
    found = items_in(document)
    recording = _recording(found, options) if found else Recording()
    if not recording and (text := _whole_text(document)) is not None:
        return parse_plain(text)
    if not found:
        names = ", ".join(map(str, list(document)[:6])) if isinstance(document, dict) else ""
        keys = f" with the keys {names[:120]}" if names else ""
        raise InputError(f"it seems to be JSON{keys}, in no layout of a transcript; {NEEDED}")
    return recording


def _recording(found: Items, options: ReadOptions) -> Recording:
    channels = [
        read_items(each, options.per_second, found.per_second, found.cuts_inside_words)
        for each in found.channels
    ]
    return channels[0] if len(channels) == 1 else core.merged_channels(channels)


def _whole_text(document: Any) -> str | None:
    """What recognisers give when they are not asked for times."""
    places: list[tuple[str | int, ...]] = [
        ("text",),
        ("transcript",),
        ("results", "transcripts", 0, "transcript"),
        ("results", "channels", 0, "alternatives", 0, "transcript"),
    ]
    return next((text for place in places if isinstance(text := dig(document, *place), str)), None)
