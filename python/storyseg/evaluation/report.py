"""All the metrics for a corpus: measured per programme, so that programmes can be resampled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any, NamedTuple

import numpy as np

from storyseg.arrays import Bools, offsets_of
from storyseg.corpus import Programme
from storyseg.metrics import (
    Matches,
    boundary_similarity,
    default_window,
    match,
    pk,
    window_diff,
)
from storyseg.text import Cutter


class Hypothesis(NamedTuple):
    """Where a programme's stories begin, the first included. Either place may be unknown."""

    blocks: Sequence[int] | None
    starts: Sequence[float] | None
    kinds: Sequence[str | None]


@dataclass(frozen=True)
class Measures:
    """One programme. What could not be measured is None."""

    found: Hypothesis
    near: Matches | None = None
    exact: Matches | None = None
    timed: Matches | None = None
    other: Matches | None = None  # over the words that are not part of a story
    pk: float | None = None
    wd: float | None = None
    similarity: float | None = None
    window: int | None = None


def measure(reference: Programme, found: Hypothesis, words: int, seconds: float) -> Measures:
    truth = list(reference.boundaries or ())
    timed = None
    blocks = Cutter("given").cut(reference)
    if blocks.starts is not None and found.starts is not None:
        timed = match(blocks.starts[truth].tolist(), found.starts[1:], seconds)
    if found.blocks is None:
        return Measures(found, timed=timed)
    # An empty block counts as a word, so that each boundary has a place of its own.
    offsets = offsets_of(np.maximum(np.diff(blocks.word_offsets), 1))
    ours, theirs, total = (
        offsets[truth].tolist(),
        offsets[list(found.blocks[1:])].tolist(),
        int(offsets[-1]),
    )
    other = None
    if reference.kinds is not None:
        a, b = _other_words(ours, reference.kinds, total), _other_words(theirs, found.kinds, total)
        other = Matches(int((a & b).sum()), int(a.sum()), int(b.sum()))
    return Measures(
        found,
        match(ours, theirs, words),
        match(ours, theirs),
        timed,
        other,
        pk(ours, theirs, total),
        window_diff(ours, theirs, total),
        boundary_similarity(truth, found.blocks[1:]),
        default_window(ours, total),
    )


def _other_words(cuts: list[int], kinds: Sequence[str | None], words: int) -> Bools:
    return np.repeat([kind == "other" for kind in kinds], np.diff([0, *cuts, words]))


class Report(dict[str, Any]):
    """Scores by name, also as attributes. F1 is pooled over programmes; the rest are means."""

    def __init__(self, measures: Sequence[Measures], words: int = 50, seconds: float = 15) -> None:
        self.measures = measures
        near, exact, timed, other = (
            _pooled(measures, name) for name in ("near", "exact", "timed", "other")
        )
        if near and exact:
            self.update(f1=near.f1, precision=near.precision, recall=near.recall, f1_exact=exact.f1)
            for key, name in _MEANS.items():
                self[key] = mean(v for each in measures if (v := getattr(each, name)) is not None)
        if timed:
            suffix = f"{seconds:g}s"
            self.update(
                {f"{name}_{suffix}": getattr(timed, name) for name in ("f1", "precision", "recall")}
            )
        if other and other.reference + other.found:
            self["other_f1"] = other.f1
        if counted := near or timed:
            self["ratio"] = counted.found / max(1, counted.reference)
        self.update(programmes=len(measures), tolerance_words=words, tolerance_seconds=seconds)

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


_MEANS = {"pk": "pk", "wd": "wd", "boundary_similarity": "similarity", "window_words": "window"}


def _pooled(measures: Sequence[Measures], name: str) -> Matches | None:
    known = [matches for each in measures if (matches := getattr(each, name)) is not None]
    return sum(known, Matches()) if known else None
