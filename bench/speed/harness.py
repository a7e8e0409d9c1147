"""What every speed benchmark is given, and what it reports."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Setup:
    scale: float = 1.0  # of each benchmark's usual size
    threads: int = 1
    seconds: float = 1.0  # to spend on repeats of one measurement
    peers: bool = True

    def size(self, usual: int, least: int = 1) -> int:
        return max(least, round(usual * self.scale))

    def best_time(self, work: Callable[[], Any]) -> float:
        """The fastest of several runs, which is the one least disturbed by other processes."""
        return self.best_times(work)[0]

    def best_times(self, *rivals: Callable[[], Any]) -> list[float]:
        """The same for each, taking turns, so that a slow spell of the machine hits all alike."""
        rounds: list[list[float]] = []
        while not rounds or sum(map(sum, rounds)) < self.seconds * len(rivals):
            rounds.append([timed(work)[0] for work in rivals])
        return list(map(min, zip(*rounds)))


@dataclass(frozen=True)
class Result:
    name: str
    items: int  # nonzeros, blocks or words
    unit: str
    seconds: float
    peers: dict[str, float] = field(default_factory=dict)  # their seconds for the same items
    note: str = ""
    operations: float = 0  # the arithmetic that the work needs, as single-precision flops
    traffic: float = 0  # the bytes of its input and output, each counted once


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    value = work()
    return time.perf_counter() - began, value


def require_agreement(name: str, ours: float, theirs: float, tolerance: float) -> None:
    if not abs(ours - theirs) <= tolerance * max(abs(theirs), 1e-12):
        raise SystemExit(f"{name} disagrees: {theirs:.8g} against storyseg's {ours:.8g}")
