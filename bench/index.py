"""The time and memory of `storyseg index` as a whole process, and the time of a search."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path
from statistics import median

import click

import storyseg
from bench import data
from bench.archive import Timing, run_command
from bench.speed.harness import timed
from storyseg import Segmentation
from storyseg.indexing import database

_QUERIES = (
    "election",
    "ceasefire talks",
    '"prime minister"',
    "earthquake",
    "climate change",
    "people",
)


def _process(*arguments: object) -> Timing:
    return run_command([sys.executable, "-m", "storyseg", *map(str, arguments)])


def _repeated(results: list[Segmentation]) -> Iterator[Segmentation]:
    """Over and over, with two programmes for each new day."""
    for number in count():
        day = date(1900, 1, 1) + timedelta(number // 2)
        yield replace(results[number % len(results)], id=str(number), date=str(day))


def _write(path: Path, results: Iterator[Segmentation], size: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(each.render("jsonl") for each in islice(results, size))
    return path


def _grow(path: Path, stories: int) -> None:
    """By copying rows, since a search reads neither signatures nor threads."""
    with database.for_writing(path, False, print) as transaction:
        db = transaction.db
        while (size := db.execute("SELECT max(number) FROM stories").fetchone()[0]) < stories:
            values = size, stories - size
            db.execute(
                "INSERT INTO texts (rowid, title, text) SELECT rowid + ?, title, text FROM texts WHERE rowid <= ?",
                values,
            )
            db.execute(
                "INSERT INTO stories SELECT number + ?, programme, first_block, start, end, kind, day, thread FROM stories WHERE number <= ?",
                values,
            )


@click.command(help=__doc__)
@click.option("--scale", default=1.0, help="Of the usual sizes.")
def main(scale: float) -> None:
    size, stories = max(round(647 * scale), 2), round(1e6 * scale**2)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        lines = (
            {"id": each.id, "segments": [cue._asdict() for cue in each.cues]}
            for each in data.archive(size)
        )
        (scratch / "in.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
        cutting, _ = _process("segment", scratch / "in.jsonl", "-o", scratch / "out.jsonl")
        results = list(storyseg.export(scratch / "out.jsonl"))
        for times in (1, 10):
            saved = _write(scratch / "results.jsonl", _repeated(results), times * size)
            seconds, peak = _process("index", saved, "-o", index := scratch / f"{times}.db")
            click.echo(
                f"{times * size:,} programmes: {seconds:.1f} s, {seconds / cutting / times:.1f} times the time to segment;"
                f" peak {peak:.0f} MB; file {os.path.getsize(index) / 2**20:.0f} MB"
            )
        _grow(index, stories)
        for query in _QUERIES:
            seconds = median(
                timed(lambda query=query: storyseg.search(index, query))[0] for _ in range(5)
            )
            click.echo(f"{query} among {stories:,} stories: {seconds * 1000:.0f} ms")


if __name__ == "__main__":
    main()
