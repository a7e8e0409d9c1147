"""Reading stories that storyseg or another system cut, and placing them in a labelled programme."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from storyseg.corpus import Programme
from storyseg.errors import InputError
from storyseg.evaluation.report import Hypothesis
from storyseg.reading.api import read_file
from storyseg.reading.options import ReadOptions
from storyseg.results.saved import SavedStory, read_results
from storyseg.segmentation import Story
from storyseg.storage.walk import InputFile
from storyseg.text import Cutter

Stories = Sequence[Story | SavedStory]


def read_predictions(path: str) -> dict[str, Stories]:
    """The stories of each id in saved results, or in a labelled corpus."""
    predictions: dict[str, Stories] = {}
    for each in read_results(path, _labelled, lambda saved: (str(saved.id), saved.stories)):
        if isinstance(each, InputError):
            raise each
        id, stories = each
        if predictions.setdefault(id, stories) is not stories:
            raise InputError(f"{path}: the id {id!r} occurs twice")
    return predictions


def _labelled(file: InputFile, stream: io.BufferedReader) -> Iterator[tuple[str, Stories]]:
    for each in read_file(file, ReadOptions(labels=True), stream):
        if not isinstance(each, Programme) or each.boundaries is None:
            cause = f" ({each})" if isinstance(each, InputError) else ""
            raise InputError(
                f"it is not a result with `id` and `stories`, nor a programme with `boundaries`{cause}"
            )
        yield each.id, _stories_of(each)


def _stories_of(programme: Programme) -> Stories:
    blocks, firsts = Cutter("given").cut(programme), [0, *(programme.boundaries or ())]
    return [
        SavedStory(
            first,
            int(blocks.word_offsets[first]),
            start=None if blocks.starts is None else float(blocks.starts[first]),
            kind=kind,
        )
        for first, kind in zip(firsts[: len(blocks)], programme.kinds or [None] * len(firsts))
    ]


def as_hypothesis(stories: Stories, reference: Programme) -> Hypothesis:
    """Where the stories begin in the reference: by its blocks, by time, or both."""
    starts: list[Any] = [story.start for story in stories]
    timed = None not in starts and starts == sorted(starts)
    firsts = _first_cues(stories, reference)
    if firsts is None and not (stories and timed and reference.cues[0].start is not None):
        raise InputError(
            f"the stories of {reference.id!r} share neither blocks nor times with the corpus"
        )
    return Hypothesis(firsts, starts if timed else None, [story.kind for story in stories])


def _first_cues(stories: Stories, reference: Programme) -> list[int] | None:
    """Where the stories begin among the reference's cues, unless they were cut from other text."""
    offsets = Cutter("given").cut(reference).word_offsets
    key = "first_block" if reference.given_blocks else "first_word"
    firsts: list[Any] = [getattr(story, key) for story in stories]
    size = len(reference.cues) if reference.given_blocks else offsets[-1]
    if None in firsts or firsts[:1] != [0]:
        return None
    if not all(a < b for a, b in pairwise([*firsts, size])):
        return None
    if not reference.given_blocks:  # its cues are words
        return offsets.searchsorted(firsts).tolist()
    agree = all(story.first_word in (None, offsets[b]) for story, b in zip(stories, firsts))
    return firsts if agree else None
