"""Time storyseg and its peers on the same data. With no NAME, run every benchmark."""

from __future__ import annotations

import json
import os
import platform
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from typing import Any

import click

BENCHMARKS = ("pipeline", "plsa", "lapplsa", "lda", "affinity", "dp", "eigenmaps", "threads")
_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
)


@click.command(help=__doc__)
@click.argument(
    "names", nargs=-1, type=click.Choice(BENCHMARKS), metavar=f"[{'|'.join(BENCHMARKS)}]..."
)
@click.option("--scale", default=1.0, help="Of each benchmark's usual size.")
@click.option("--threads", default=1, help="For storyseg and for its peers.")
@click.option("--isa", metavar="NAME", help="The instruction set; `storyseg info` lists them.")
@click.option("--seconds", default=1.0, help="To spend on repeats of each measurement.")
@click.option("--peers/--no-peers", default=True)
@click.option("--growth", is_flag=True, help="Also run storyseg at ten times the size.")
@click.option(
    "--json", "json_path", type=click.Path(path_type=Path), help="Write the results here."
)
@click.option(
    "--compare", type=click.File(), metavar="JSON", help="Show the change from this earlier run."
)
def main(
    names: tuple[str, ...],
    isa: str | None,
    growth: bool,
    json_path: Path | None,
    compare: Any,
    **options: Any,
) -> None:
    # The libraries read these when they are first imported.
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, str(options["threads"])))
    os.environ.update({"STORYSEG_ISA": isa} if isa else {})
    from bench import data
    from bench.speed import machine
    from bench.speed.harness import Setup
    from storyseg.native import core

    setup = Setup(**options)
    facts = {
        "cpu": platform.machine(),
        "isa": core.instruction_set(),
        "real_text": data.has_corpora(),
    }
    facts |= asdict(setup) | machine.limits(setup)
    click.echo(
        ", ".join(
            f"{k}: {v:.3g}" if isinstance(v, float) else f"{k}: {v}" for k, v in facts.items()
        )
    )
    earlier = {each["name"]: each for each in json.load(compare)["results"]} if compare else {}
    results = []
    for name in names or BENCHMARKS:
        benchmark = import_module(f"bench.speed.{name}").benchmark
        grows = growth and name not in ("pipeline", "threads")
        larger = (
            benchmark(replace(setup, scale=10 * setup.scale, peers=False)) if grows else iter(())
        )
        for result in benchmark(setup):
            record = asdict(result)
            if big := next(larger, None):
                record["growth"] = (big.seconds / big.items) / (result.seconds / result.items)
            click.echo(_described(record, facts, earlier.get(result.name)))
            results.append(record)
    if json_path:
        json_path.write_text(json.dumps({"setup": facts, "results": results}, indent=1) + "\n")


def _described(
    result: dict[str, Any], facts: dict[str, Any], earlier: dict[str, Any] | None
) -> str:
    seconds, each = result["seconds"], 1e9 / result["items"]
    lines = [
        f"{result['name']}: {seconds * 1000:,.2f} ms, {seconds * each:,.1f} ns per {result['unit']} ({result['items']:,})"
    ]
    lines += [
        f"{peer}: {theirs * each:,.1f} ns, {theirs / seconds:,.2f} times ours"
        for peer, theirs in result["peers"].items()
    ]
    if result["operations"]:
        arithmetic, memory = (
            result["operations"] / seconds / facts["flops"],
            result["traffic"] / seconds / facts["bytes_per_second"],
        )
        lines.append(f"{arithmetic:.0%} of the arithmetic limit, {memory:.0%} of the memory limit")
    if "growth" in result:
        lines.append(
            f"at ten times the size, {result['growth']:.2f} times the time per {result['unit']}"
        )
    if earlier:
        lines.append(
            f"{earlier['seconds'] / earlier['items'] * 1e9 / (seconds * each):.2f} times as fast as the earlier run"
        )
    return "\n  ".join([*lines, *filter(None, [result["note"]])])


if __name__ == "__main__":
    main()
