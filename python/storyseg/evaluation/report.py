"""All the metrics for a corpus: measured per programme, so that programmes can be resampled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any, NamedTuple

import numpy as np

from storyseg.arrays import Bools, offsets_of
from storyseg.corpus import Programme
from storyseg.metrics import Matches, boundary_similarity, default_window, match, pk, window_diff
from storyseg.text import Cutter


class Hypothesis(NamedTuple):
    """The units that were found in a programme, the first included: where each begins, and its kind."""

    blocks: Sequence[int] | None  # None if they were not cut from the reference's blocks
    starts: Sequence[float] | None  # seconds; None if they have no times
    kinds: Sequence[str | None]


@dataclass(frozen=True)
class Measures:
    """The scores of one programme. What could not be measured is None."""

    found: Hypothesis
    near: Matches | None = None  # of boundaries, within the tolerance in words
    exact: Matches | None = None
    timed: Matches | None = None  # within the tolerance in seconds
    other: Matches | None = None  # over the words that are not part of a story
    pk: float | None = None
    wd: float | None = None
    boundary_similarity: float | None = None
    window_words: int | None = None


def measure(reference: Programme, found: Hypothesis, words: int, seconds: float) -> Measures:
    """Score one programme, with these tolerances in words and in seconds."""
    truth = list(reference.boundaries or ())
    timed = None
    blocks = Cutter("given").cut(reference)
    if blocks.starts is not None and found.starts is not None:
        timed = match(blocks.starts[truth].tolist(), found.starts[1:], seconds)
    if found.blocks is None:
        return Measures(found, timed=timed)
    # An empty block counts as a word, so that each boundary has a place of its own.
    offsets = offsets_of(np.maximum(np.diff(blocks.word_offsets), 1))
    true_cuts, found_cuts = offsets[truth].tolist(), offsets[list(found.blocks[1:])].tolist()
    total, other = int(offsets[-1]), None
    if reference.kinds is not None:
        true = _other_words(true_cuts, reference.kinds, total)
        guessed = _other_words(found_cuts, found.kinds, total)
        other = Matches(int((true & guessed).sum()), int(true.sum()), int(guessed.sum()))
    return Measures(
        found,
        near=match(true_cuts, found_cuts, words),
        exact=match(true_cuts, found_cuts),
        timed=timed,
        other=other,
        pk=pk(true_cuts, found_cuts, total),
        wd=window_diff(true_cuts, found_cuts, total),
        boundary_similarity=boundary_similarity(truth, found.blocks[1:]),
        window_words=default_window(true_cuts, total),
    )


def _other_words(cuts: list[int], kinds: Sequence[str | None], words: int) -> Bools:
    """For each word, whether it lies in a unit of the kind `other`."""
    return np.repeat([kind == "other" for kind in kinds], np.diff([0, *cuts, words]))


class Report(dict[str, Any]):
    """The scores on a corpus, as a dictionary whose keys are also attributes.

    A score that cannot be measured is absent. Those by time need times. Predictions that were made
    from raw files have blocks of their own, and so are scored by time alone.

    Attributes:
        f1 (float): The F1 of the boundaries, which are matched one to one with the true ones within
            `tolerance_words`. The counts are pooled over the programmes.
        precision (float): The share of the found boundaries that have such a match.
        recall (float): The share of the true boundaries that have such a match.
        f1_exact (float): The F1 with no tolerance.
        f1_15s (float): The F1 within `tolerance_seconds`, which its name follows. There are also
            `precision_15s` and `recall_15s`.
        pk (float): The error rate Pk over words, as the mean over programmes. As in segeval, the
            window k is half the programme's mean true story, and N words have N - k windows.
        wd (float): The error rate WindowDiff, measured in the same way.
        window_words (float): The mean size of that window.
        boundary_similarity (float): Fournier's B over blocks, as the mean over programmes. A
            boundary that is off by one block counts half.
        other_f1 (float): The F1 over the words in units of the kind `other`, such as adverts.
        ratio (float): The number of boundaries found, over the true number.
        programmes (int): The number of programmes that were scored.
        tolerance_words (int): The tolerance of `f1`, by default 50.
        tolerance_seconds (float): The tolerance of the F1 by time, by default 15.
    """

    def __init__(self, measures: Sequence[Measures], words: int = 50, seconds: float = 15) -> None:
        self.measures = measures
        near, exact, timed, other = (
            _pooled(measures, name) for name in ("near", "exact", "timed", "other")
        )
        if near and exact:
            self.update(f1=near.f1, precision=near.precision, recall=near.recall, f1_exact=exact.f1)
            for name in ("pk", "wd", "boundary_similarity", "window_words"):
                self[name] = mean(_known(measures, name))
        if timed:
            for name in ("f1", "precision", "recall"):
                self[f"{name}_{seconds:g}s"] = getattr(timed, name)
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


NamedReports = Sequence[tuple[str, Report]]


def _known(measures: Sequence[Measures], name: str) -> list[Any]:
    """One measure of each programme for which it could be taken."""
    return [value for each in measures if (value := getattr(each, name)) is not None]


def _pooled(measures: Sequence[Measures], name: str) -> Matches | None:
    known = _known(measures, name)
    return sum(known, Matches()) if known else None
