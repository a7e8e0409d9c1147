"""Scoring output that was written earlier, by storyseg or by another system."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path
from typing import Any

from storyseg.corpus import Programme
from storyseg.errors import InputError
from storyseg.evaluation.report import Hypothesis
from storyseg.reading.corpus_lines import parse_programme
from storyseg.reading.json_text import ANYTHING, load_json
from storyseg.reading.source import read_text
from storyseg.text import Cutter

Stories = list[dict[str, Any]]


def read_predictions(path: Path) -> dict[str, Stories]:
    """The stories of each id in a file of `storyseg segment --format jsonl`, or a corpus file."""
    predictions: dict[str, Stories] = {}
    try:
        lines = read_text(path).split("\n")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = load_json(line, decoder=ANYTHING)
            name, stories = str(record["id"]), _stories_of(record)
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from None
        except (ValueError, KeyError, TypeError):
            raise InputError(
                f"{path}: line {number} is not a result with `id` and `stories`, nor a programme with `boundaries`"
            ) from None
        if predictions.setdefault(name, stories) is not stories:
            raise InputError(f"{path}: line {number}: the id {name!r} occurs twice")
    return predictions


def _stories_of(record: dict[str, Any]) -> Stories:
    if "stories" in record or record["boundaries"] is None:
        return [dict(story) for story in record["stories"]]
    programme = parse_programme(record, labels=True, marks=False)
    blocks, firsts = Cutter("given").cut(programme), [0, *(programme.boundaries or ())]
    return [
        {
            "first_block": first,
            "first_word": int(blocks.word_offsets[first]),
            "start": None if blocks.starts is None else float(blocks.starts[first]),
            "kind": kind,
        }
        for first, kind in zip(firsts[: len(blocks)], programme.kinds or [None] * len(firsts))
    ]


def as_hypothesis(stories: Stories, reference: Programme) -> Hypothesis:
    starts: list[Any] = [story.get("start") for story in stories]
    timed = all(type(start) in (int, float) for start in starts) and starts == sorted(starts)
    firsts = _first_cues(stories, reference)
    if firsts is None and not (stories and timed and reference.cues[0].start is not None):
        raise InputError(
            f"the stories of {reference.id!r} share neither blocks nor times with the corpus"
        )
    return Hypothesis(firsts, starts if timed else None, [story.get("kind") for story in stories])


def _first_cues(stories: Stories, reference: Programme) -> list[int] | None:
    """Where the stories begin among the reference's cues, unless they were cut from other text."""
    offsets = Cutter("given").cut(reference).word_offsets
    key = "first_block" if reference.given_blocks else "first_word"
    firsts: list[Any] = [story.get(key) for story in stories]
    size = len(reference.cues) if reference.given_blocks else offsets[-1]
    if not all(type(first) is int for first in firsts) or firsts[:1] != [0]:
        return None
    if not all(a < b for a, b in pairwise([*firsts, size])):
        return None
    if not reference.given_blocks:  # its cues are words
        return offsets.searchsorted(firsts).tolist()
    agree = all(
        story.get("first_word", offsets[b]) == offsets[b] for story, b in zip(stories, firsts)
    )
    return firsts if agree else None
