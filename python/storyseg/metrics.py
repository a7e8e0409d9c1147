"""Measures of agreement between two sets of boundaries, given as ascending positions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storyseg.arrays import Ints

__all__ = ["Matches", "boundary_similarity", "default_window", "match", "pk", "window_diff"]


@dataclass(frozen=True)
class Matches:
    """Counts that add up over programmes. With nothing to find and nothing found, all are 1."""

    hits: int = 0
    reference: int = 0
    found: int = 0

    def __add__(self, other: Matches) -> Matches:
        return Matches(
            self.hits + other.hits, self.reference + other.reference, self.found + other.found
        )

    @property
    def precision(self) -> float:
        return self.hits / self.found if self.found else float(not self.reference)

    @property
    def recall(self) -> float:
        return self.hits / self.reference if self.reference else float(not self.found)

    @property
    def f1(self) -> float:
        total = self.reference + self.found
        return 2 * self.hits / total if total else 1.0


def match(reference: Sequence[float], found: Sequence[float], tolerance: float = 0) -> Matches:
    """Pair boundaries one to one within `tolerance`. On a line, greedy pairing finds the most."""
    hits = i = j = 0
    while i < len(reference) and j < len(found):
        if abs(reference[i] - found[j]) <= tolerance:
            hits, i, j = hits + 1, i + 1, j + 1
        elif reference[i] < found[j]:
            i += 1
        else:
            j += 1
    return Matches(hits, len(reference), len(found))


def default_window(reference: Sequence[int], length: int) -> int:
    """Half the mean length of a reference story."""
    return max(1, round(length / (len(reference) + 1) / 2))


def pk(
    reference: Sequence[int], found: Sequence[int], length: int, window: int | None = None
) -> float:
    """The share of windows in which just one side has a boundary (Beeferman et al. 1999)."""
    ours, theirs = _counts_in_windows(reference, found, length, window)
    return float(np.mean((ours > 0) != (theirs > 0))) if len(ours) else 0.0


def window_diff(
    reference: Sequence[int], found: Sequence[int], length: int, window: int | None = None
) -> float:
    """The share of windows whose numbers of boundaries differ (Pevzner and Hearst 2002)."""
    ours, theirs = _counts_in_windows(reference, found, length, window)
    return float(np.mean(ours != theirs)) if len(ours) else 0.0


def _counts_in_windows(
    reference: Sequence[int], found: Sequence[int], length: int, window: int | None
) -> tuple[Ints, Ints]:
    size = default_window(reference, length) if window is None else window
    if size < 1:
        raise ValueError("the window must be at least 1")

    def count(boundaries: Sequence[int]) -> Ints:
        seen = np.cumsum(np.bincount(np.asarray(boundaries, np.int64), minlength=length))[:length]
        return seen[size:] - seen[:-size]

    return count(reference), count(found)


def boundary_similarity(reference: Sequence[int], found: Sequence[int], span: int = 2) -> float:
    """Fournier's B (2013). A miss by d < `span` positions costs d / span, and any other miss 1."""
    matches = len(set(reference) & set(found))
    side = dict.fromkeys(set(reference) - set(found), 1)
    side |= dict.fromkeys(set(found) - set(reference), -1)
    near_misses, credit = 0, 0.0
    for distance in range(1, span):
        for position in sorted(side):
            if position in side and side.get(position + distance) == -side[position]:
                del side[position], side[position + distance]
                near_misses += 1
                credit += 1 - distance / span
    pairs = matches + near_misses + len(side)
    return (matches + credit) / pairs if pairs else 1.0
