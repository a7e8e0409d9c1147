"""A contest is one task for storyseg and its peers. Holding it gives a Result."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from storyseg.benchmarks.timing import Work, race


class Disagreement(Exception):
    """A peer's answer is not ours, so the times are not those of the same task."""


class Unavailable(Exception):
    """A peer cannot take part, for the reason that is given."""


class Peer(NamedTuple):
    work: Work
    check: str  # how its answer was found to agree with ours


@dataclass(frozen=True)
class Contest:
    name: str
    items: int
    unit: str  # of the items: word, block or nonzero
    ours: Work
    # Each function imports its peer, runs it, and checks its answer.
    peers: Mapping[str, Callable[[], Peer]] = field(default_factory=dict)
    operations: float = 0  # the arithmetic that the task needs, as single-precision flops
    traffic: float = 0  # the bytes of its input and output, each counted once


class PeerResult(msgspec.Struct):
    name: str
    seconds: list[float] = []  # of each round; none if it did not take part
    note: str = ""
    disagrees: bool = False


class Result(msgspec.Struct):
    kernel: str
    name: str
    items: int
    unit: str
    seconds: list[float]  # of each round
    operations: float
    traffic: float
    peers: list[PeerResult]


def require_close(what: str, ours: float, theirs: float, tolerance: float) -> str:
    """Raise a Disagreement unless they are within this relative tolerance. Returns a Peer's check."""
    if not abs(ours - theirs) <= tolerance * max(abs(theirs), 1e-12):
        raise Disagreement(f"its {what} is {theirs:.8g}, and storyseg's is {ours:.8g}")
    return f"the same {what}"


def hold(kernel: str, contest: Contest, seconds: float, with_peers: bool) -> Result:
    peers = contest.peers.items() if with_peers else ()
    entered = [_entered(name, prepare) for name, prepare in peers]
    racing = [(result, work) for result, work in entered if work]
    ours, *theirs = race([contest.ours, *(work for _, work in racing)], seconds)
    for (result, _), times in zip(racing, theirs):
        result.seconds = times
    sizes = contest.name, contest.items, contest.unit
    costs = contest.operations, contest.traffic
    return Result(kernel, *sizes, ours, *costs, [result for result, _ in entered])


def _entered(name: str, prepare: Callable[[], Peer]) -> tuple[PeerResult, Work | None]:
    try:
        peer = prepare()
    except Disagreement as error:
        return PeerResult(name, note=str(error), disagrees=True), None
    except ModuleNotFoundError as error:
        return PeerResult(name, note=f"{str(error.name).split('.')[0]} is not installed"), None
    except Unavailable as error:
        return PeerResult(name, note=str(error)), None
    except Exception as error:  # a broken peer must not cost the other figures
        cause = str(error).strip().partition("\n")[0][:200]
        return PeerResult(name, note=f"it failed with {type(error).__name__}: {cause}"), None
    return PeerResult(name, note=peer.check), peer.work
