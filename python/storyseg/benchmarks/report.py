"""A run of the benchmarks as text."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

from msgspec.structs import asdict

from storyseg.benchmarks.contests import PeerResult, Result
from storyseg.benchmarks.run import Limits, Run
from storyseg.benchmarks.timing import quartiles, ratio
from storyseg.strings import counted

# Two runs differ by more than their own rounds do, as the machine's load and memory layout change.
_DRIFT = 1.1


def heading(run: Run, earlier: Run | None) -> Iterator[str]:
    own, limits = run.conditions, run.limits
    yield (
        f"storyseg {own.version} on {own.machine}: {own.instruction_set},"
        f" {counted(own.threads, 'thread')}, scale {own.scale:g}, text: {own.text}"
    )
    yield (
        f"The machine's limits: {limits.flops / 1e9:,.0f} GFLOP/s of arithmetic,"
        f" and {limits.bytes_per_second / 1e9:,.1f} GB/s of memory."
    )
    yield "A time is the median of the rounds, ± half the range of their middle half."
    if earlier:
        now, then = asdict(own), asdict(earlier.conditions)
        changes = [f"{key.replace('_', ' ')} {then[key]}" for key in now if now[key] != then[key]]
        yield f"The earlier run had {', '.join(changes) or 'the same conditions'}."


def described(result: Result, run: Run, earlier: Run | None) -> Iterator[str]:
    seconds, (low, high) = median(result.seconds), quartiles(result.seconds)
    yield f"{result.kernel}: {result.name} ({counted(result.items, result.unit)})"
    yield (
        f"  {_duration(seconds)} ±{(high - low) / 2 / seconds:.1%} in {len(result.seconds)} rounds;"
        f" {_duration(seconds / result.items)} a {result.unit}, {result.items / seconds:,.0f} a second;"
        f" {run.conditions.instruction_set}, {_share(result, run.limits)}"
    )
    yield from (f"  {_against(peer, result)}" for peer in result.peers)
    if earlier:
        yield f"  {change(result, earlier)}"


def change(result: Result, earlier: Run) -> str:
    """By the time for each item, so that runs of different sizes can be compared."""
    same = (
        each for each in earlier.results if (each.kernel, each.name) == (result.kernel, result.name)
    )
    if (before := next(same, None)) is None:
        return "not in the earlier run"
    now, then = ([seconds / each.items for seconds in each.seconds] for each in (result, before))
    (now_low, now_high), (then_low, then_high) = quartiles(now), quartiles(then)
    verdict = "within the noise"
    if now_high * _DRIFT < then_low:
        verdict = "FASTER, beyond the noise"
    elif then_high * _DRIFT < now_low:
        verdict = "SLOWER, beyond the noise"
    return f"{median(then) / median(now):.2f} times as fast as the earlier run: {verdict}"


def _against(peer: PeerResult, result: Result) -> str:
    if peer.disagrees:
        return f"{peer.name} DISAGREES: {peer.note}"
    if not peer.seconds:
        return f"{peer.name} is skipped: {peer.note}"
    return (
        f"{ratio(peer.seconds, result.seconds):,.2f} times as fast as {peer.name}"
        f" ({_duration(median(peer.seconds))}; {peer.note})"
    )


def _share(result: Result, limits: Limits) -> str:
    """Of the limit that it comes nearer to."""
    least, limit = max(
        (result.operations / limits.flops, "arithmetic"),
        (result.traffic / limits.bytes_per_second, "memory"),
    )
    return f"{least / median(result.seconds):.0%} of the {limit} limit"


def _duration(seconds: float) -> str:
    for unit, size in (("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"
