"""Timing several pieces of work against each other. Every benchmark of the project uses this."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")

FEWEST_ROUNDS = 5
_MOST_ROUNDS = 100
_SHORTEST_TURN = 0.02  # seconds; quicker work is repeated within a turn


class Work(NamedTuple):
    """What is timed. Where the work cannot be run without setting up, `setup` alone is taken off."""

    run: Callable[[], object]
    setup: Callable[[], object] | None = None


def timed(run: Callable[[], Value]) -> tuple[float, Value]:
    """The seconds that one call takes, and its value."""
    began = time.perf_counter()
    value = run()
    return time.perf_counter() - began, value


def race(
    rivals: Sequence[Work | Callable[[], object]], seconds: float = 0, rounds: int = FEWEST_ROUNDS
) -> list[list[float]]:
    """For each rival, the seconds that one run took in each round.

    Each is first run once untimed. Then they take turns, so that a slow spell of the machine hits
    all alike, for at least this many `rounds` and this many `seconds`.
    """
    works = [each if isinstance(each, Work) else Work(each) for each in rivals]
    repeats = [_warmed_up(each) for each in works]
    times: list[list[float]] = [[] for _ in works]
    deadline = time.perf_counter() + seconds
    for number in range(max(rounds, _MOST_ROUNDS)):
        if number >= rounds and time.perf_counter() >= deadline:
            break
        for work, count, own in zip(works, repeats, times):
            own.append(_turn(work, count))
    return times


def ratio(theirs: Sequence[float], ours: Sequence[float]) -> float:
    """How many times as fast as theirs ours was, in the median round."""
    return median(their / our for their, our in zip(theirs, ours))


def quartiles(times: Sequence[float]) -> tuple[float, float]:
    """The range of the middle half of the rounds."""
    low, _, high = quantiles(times, n=4, method="inclusive")
    return low, high


def _warmed_up(work: Work) -> int:
    """Run it, and return how many runs make a turn."""
    seconds = timed(work.run)[0]
    if seconds < 10 * _SHORTEST_TURN:  # much of that may have been the first run's alone
        seconds = timed(work.run)[0]
    return math.ceil(_SHORTEST_TURN / max(seconds, 1e-6))


def _turn(work: Work, repeats: int) -> float:
    def each_run(run: Callable[[], object]) -> float:
        return sum(timed(run)[0] for _ in range(repeats)) / repeats

    whole = each_run(work.run)
    # A disturbance of the setup must not leave a time of zero or less.
    return max(whole - each_run(work.setup), whole / 20) if work.setup else whole
