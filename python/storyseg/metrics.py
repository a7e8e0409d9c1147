"""Measures of agreement between two segmentations of one text.

Each function takes `reference`, the true boundaries, and `found`, those to be scored. Both are
plain lists of ascending positions in any one unit, such as words or sentences. A boundary's position
is the number of units before it, and the start and the end of the text are left out.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storyseg.arrays import Ints

__all__ = ["Matches", "boundary_similarity", "default_window", "match", "pk", "window_diff"]


@dataclass(frozen=True)
class Matches:
    """The counts behind precision, recall and F1. Add them with `+` to pool several programmes.

    With nothing to find and nothing found, all three scores are 1.

    Attributes:
        hits: The number of found boundaries that were paired with a true one.
        reference: The number of true boundaries.
        found: The number of found boundaries.
    """

    hits: int = 0
    reference: int = 0
    found: int = 0

    def __add__(self, other: Matches) -> Matches:
        return Matches(
            self.hits + other.hits, self.reference + other.reference, self.found + other.found
        )

    @property
    def precision(self) -> float:
        """The share of the found boundaries that are right."""
        return self.hits / self.found if self.found else float(not self.reference)

    @property
    def recall(self) -> float:
        """The share of the true boundaries that were found."""
        return self.hits / self.reference if self.reference else float(not self.found)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        total = self.reference + self.found
        return 2 * self.hits / total if total else 1.0


def match(reference: Sequence[float], found: Sequence[float], tolerance: float = 0) -> Matches:
    """Count the found boundaries that can be paired, one to one, with a true one within `tolerance`."""
    # For points on a line, pairing greedily from the left gives the most pairs.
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
    """The usual window for Pk and WindowDiff: half the mean true story in a text of this `length`."""
    return max(1, round(length / (len(reference) + 1) / 2))


def pk(
    reference: Sequence[int], found: Sequence[int], length: int, window: int | None = None
) -> float:
    """The error rate Pk (Beeferman et al. 1999), from 0 to 1. Lower is better.

    A window slides over a text of `length` units. Pk is the share of its `length - window` places at
    which one segmentation has a boundary in it and the other has none. By default, `window` is half
    the mean length of a true story.
    """
    true, guessed = _counts_in_windows(reference, found, length, window)
    return float(np.mean((true > 0) != (guessed > 0))) if len(true) else 0.0


def window_diff(
    reference: Sequence[int], found: Sequence[int], length: int, window: int | None = None
) -> float:
    """The error rate WindowDiff (Pevzner and Hearst 2002), from 0 to 1. Lower is better.

    It takes the same `length` and `window` as `pk`, and is the share of the windows in which the two
    segmentations have different numbers of boundaries.
    """
    true, guessed = _counts_in_windows(reference, found, length, window)
    return float(np.mean(true != guessed)) if len(true) else 0.0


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
    """Boundary similarity B (Fournier 2013), from 0 to 1. Higher is better.

    An exact match earns 1. A boundary that is off by d positions, where d is less than `span`, earns
    1 - d / `span`. Any other boundary on either side earns 0. B is the mean of these.
    """
    matches = len(set(reference) & set(found))
    # Each boundary without an exact match: 1 if it is a true one, and -1 if it was found.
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
