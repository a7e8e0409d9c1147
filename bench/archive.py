"""Throughput, growth and resumption of `storyseg batch`, as whole processes."""

from __future__ import annotations

import hashlib
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

import storyseg
from bench import data
from storyseg.benchmarks.timing import FEWEST_ROUNDS, race, ratio


class Timing(NamedTuple):
    seconds: float
    peak_megabytes: float  # of the main process


def batch_command(archive: Path, output: Path, *options: str) -> list[str]:
    return [sys.executable, "-m", "storyseg", "batch", str(archive), "-o", str(output), *options]


def run_command(command: list[str]) -> Timing:
    began = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        peak = 0
        while process.poll() is None:
            peak = max(peak, peak_kilobytes(process.pid))
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{command[3]} failed with status {process.returncode}")
    return Timing(time.perf_counter() - began, peak / 1024)


def run_batch(archive: Path, output: Path, *options: str, resume: bool = False) -> Timing:
    if not resume:
        shutil.rmtree(output, ignore_errors=True)
    return run_command(batch_command(archive, output, *options))


def peak_kilobytes(pid: int) -> int:
    try:
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
    except (OSError, IndexError):  # it has just ended, or this is not Linux
        return 0


def fingerprint(output: Path) -> str:
    lines = (
        line for shard in (output / "stories").iterdir() for line in shard.read_bytes().splitlines()
    )
    return hashlib.sha256(
        b"".join(sorted(hashlib.sha256(line).digest() for line in lines))
    ).hexdigest()


def write_archive(folder: Path, files: int, cues: int | None = None) -> int:
    """Whisper JSON files, a thousand to a folder. Returns the number of words."""
    segments = [
        [{"start": c.start, "end": c.end, "text": c.text} for c in each.cues[:cues]]
        for each in data.archive(min(files, 647))
    ]
    documents = [
        (json.dumps({"segments": s}), sum(len(c["text"].split()) for c in s)) for s in segments
    ]
    for number in range(files):
        path = folder / f"{number // 1000:03}" / f"{number}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(documents[number % len(documents)][0])
    return sum(documents[number % len(documents)][1] for number in range(files))


@contextmanager
def local_cluster(scratch: Path, workers: int) -> Iterator[str]:
    import distributed

    def start(*arguments: str) -> None:
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *local], stderr=subprocess.DEVNULL
        )
        stack.enter_context(process)
        stack.callback(process.terminate)

    with ExitStack() as stack:
        details = str(scratch / "scheduler.json")
        start("scheduler", "--port", "0", "--scheduler-file", details)
        for _ in range(workers):
            start("worker", "--scheduler-file", details, "--nthreads", "1", "--no-nanny")
        with distributed.Client(scheduler_file=details) as client:
            client.wait_for_workers(workers, timeout=60)
            address = client.scheduler.address
        yield address


def scaling(scratch: Path, scale: float) -> None:
    archive = scratch / "archive"
    words = write_archive(archive, round(647 * 8 * scale))
    with local_cluster(scratch, 2) as address:
        ways = {
            "1 worker": ("--workers", "1"),
            "2 workers": ("--workers", "2"),
            "Dask, 2 workers": ("--scheduler", address),
        }
        outputs = [scratch / f"out-{number}" for number in range(len(ways))]
        runs = [partial(run_batch, archive, out, *way) for out, way in zip(outputs, ways.values())]
        times = race(runs, rounds=FEWEST_ROUNDS if scale >= 1 else 1)
    if len(set(map(fingerprint, outputs))) != 1:
        raise SystemExit("the runs gave different records")
    for name, own in zip(ways, times):
        print(
            f"{name}: {words / median(own):,.0f} words/s in {median(own):.1f} s, {ratio(times[0], own):.2f} times one worker"
        )


def growth(scratch: Path, scale: float) -> None:
    for files in (round(10_000 * scale), round(100_000 * scale)):
        archive, output = scratch / f"small-{files}", scratch / "out"
        write_archive(archive, files, cues=20)
        first, again = run_batch(archive, output), run_batch(archive, output, resume=True)
        print(
            f"{files:,} small files: {first.seconds / files * 1000:.2f} ms each, peak {first.peak_megabytes:.0f} MB;"
            f" resuming takes {again.seconds / first.seconds:.1%} of that time"
        )


def kills(scratch: Path, scale: float) -> None:
    archive, output, rng = scratch / "killed", scratch / "out", random.Random(0)
    write_archive(archive, round(600 * scale))
    seconds, expected = run_batch(archive, output).seconds, fingerprint(output)
    runs, same = max(2, round(20 * scale)), 0
    for _ in range(runs):
        shutil.rmtree(output)
        with subprocess.Popen(batch_command(archive, output), stderr=subprocess.DEVNULL) as process:
            time.sleep(rng.uniform(0, seconds))
            process.kill()
        run_batch(archive, output, resume=True)
        same += fingerprint(output) == expected
    print(
        f"{same} of {runs} runs, killed at random and resumed, gave the records of an undisturbed run"
    )
    if same != runs:
        raise SystemExit(1)


def coordinator(scratch: Path, scale: float) -> None:
    """The main process's own time for each file, which bounds the workers that it can feed."""
    files = round(647 * 8 * scale)
    write_archive(scratch / "fed", files)
    storyseg.load()
    began, own = time.perf_counter(), time.process_time()
    storyseg.batch(scratch / "fed", scratch / "fed-out", workers=1)
    own, whole = time.process_time() - own, time.perf_counter() - began
    print(
        f"the main process takes {own / files * 1e6:.0f} µs for each file, and so can feed {whole / own:.0f} workers"
    )


PARTS = {part.__name__: part for part in (scaling, coordinator, growth, kills)}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--scale", default=1.0, help="Of the usual sizes.")
def main(names: tuple[str, ...], scale: float) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or PARTS:
            PARTS[name](Path(scratch), scale)


if __name__ == "__main__":
    main()
