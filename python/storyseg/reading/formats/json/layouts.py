"""The table of JSON layouts, and the layouts that belong to no one service.

A layout is a function that returns a document's cues, or None if the document is not in that
layout.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from storyseg.reading.formats.columns import Cells
from storyseg.reading.formats.json import services
from storyseg.reading.formats.json.items import Fields, Layout, by_channel, dig, list_at


def layout_of(document: Any) -> Layout | None:
    return next(filter(None, (find(document) for find in _LAYOUTS)), None)


def _segments(document: Any) -> Layout | None:
    """The Whisper family, Podcasting 2.0, and the American Archive of Public Broadcasting."""
    for key in ("segments", "word_segments", "parts"):
        if (items := list_at(document, key)) and (fields := Fields.of(items)).text:
            cells = fields.cells(items)
            names = {
                str(dig(each, "id")): dig(each, "name") for each in list_at(document, "speakers")
            }
            if names and cells.speaker and key == "parts":
                cells = cells._replace(speaker=[names.get(str(each)) for each in cells.speaker])
            return Layout([cells], fields.per_second or 1)
    return None


def _whisper_cpp(document: Any) -> Layout | None:
    items = list_at(document, "transcription")
    if not isinstance(dig(items, 0, "offsets"), dict):
        return None
    fields = Fields(("text",), ("offsets", "from"), ("offsets", "to"), speaker=("speaker",))
    return Layout([fields.cells(items)], 1000, cuts_inside_words=True)  # with --max-len


def _transformers(document: Any) -> Layout | None:
    items = document if isinstance(document, list) else list_at(document, "chunks")
    if not isinstance(dig(items, 0, "timestamp"), (list, tuple)):
        return None
    fields = Fields(("text",), ("timestamp", 0), ("timestamp", 1), speaker=("speaker",))
    return Layout([fields.cells(items)], 1)


def _words(document: Any) -> Layout | None:
    """A list of `utterances` or `words`, as AssemblyAI (in milliseconds) and OpenAI write it."""
    items = list_at(document, "utterances") or list_at(document, "words")
    if not items or not ((fields := Fields.of(items)).text and fields.start):
        return None
    is_assembly = "audio_duration" in document or "audio_url" in document
    usual, text = fields.per_second or (1000 if is_assembly else None), dig(document, "text")
    if fields.text == ("word",) and isinstance(text, str):
        # OpenAI's words have no punctuation, so its whole text is used, if the words can time it.
        start, end = (
            path and [dig(items[at], *path)] for at, path in ((0, fields.start), (-1, fields.end))
        )
        punctuated = Cells([text], start, end, words=[items], word_paths=fields[:5])
        (trial := punctuated.read(1)).make_words_of_tokens(False)
        if len(trial) > 1 and 0.8 < len(text.split()) / len(items) < 1.2:
            return Layout([punctuated], usual)
    return Layout([fields.cells(each) for each in by_channel(items, "channel")], usual)


def _any_list(document: Any) -> Layout | None:
    """A list of cues, bare or under any key."""
    candidates = document.values() if isinstance(document, dict) else [document]
    lists = [(Fields.of(each), each) for each in candidates if isinstance(each, list)]
    for fields, items in sorted(lists, key=lambda each: not each[0].start):
        if fields.are_of_cues:
            channels = by_channel(items, "channel") if fields.start else [items]
            return Layout(list(map(fields.cells, channels)), fields.per_second)
    return None


def _rows(document: Any) -> Layout | None:
    """Cues as lists, as json.dump writes named tuples. The text comes first, or after the two
    times."""
    rows = document if isinstance(document, list) else list_at(document, "segments")
    first = list_at(rows, 0)
    text = next((at for at, cell in enumerate(first) if isinstance(cell, str)), len(first))
    start = text - 2 if text else 1
    times = first[max(start, 0) : start + 2]
    if text == len(first) or sum(isinstance(time, (int, float)) for time in times) < 2:
        return None
    return Layout([Fields((text,), (start,), (start + 1,)).cells(rows)], 1)


def _silence(document: Any) -> Layout | None:
    """The result of a silent recording: a known key with an empty list."""
    keys = "segments transcription chunks parts monologues recognizedPhrases phrases".split()
    return Layout([Cells([])], 1) if any(dig(document, key) == [] for key in keys) else None


# In the order in which a document is tested for them.
_LAYOUTS: tuple[Callable[[Any], Layout | None], ...] = (
    _segments,
    _whisper_cpp,
    _transformers,
    services.aws,
    services.deepgram,
    services.deepgram_live,
    services.google,
    services.azure_batch,
    services.rev,
    services.vosk,
    services.youtube,
    _words,
    _any_list,
    _rows,
    _silence,
)
