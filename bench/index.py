"""The time and memory of `storyseg index` as a whole process, and the times of `search` and `airtime`."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median

import click
import numpy as np

import storyseg
from bench import data
from bench.archive import Timing, run_command
from storyseg import Segmentation
from storyseg.benchmarks.timing import race
from storyseg.indexing import database
from storyseg.indexing.lexicon import Lexicon

_QUERIES = (
    "election",
    "ceasefire talks",
    '"prime minister"',
    "earthquake",
    "climate change",
    "people",
)

_COPYING = (
    """INSERT INTO programmes (number, id, date, metadata, identity, story_count, story_seconds)
        SELECT number + {copy} * {programmes}, id || '+{copy}', date(date, '+' || ({copy} * {days} / 10) || ' days'),
        metadata, identity, story_count, story_seconds FROM programmes WHERE number <= {programmes}""",
    """INSERT INTO stories SELECT number + {copy} * {size}, programme + {copy} * {programmes}, first_block,
        start, end, kind, day + {copy} * {days} / 10, thread, 0 FROM stories WHERE number <= {size}""",
    "INSERT INTO texts SELECT story + {copy} * {size}, title, text FROM texts WHERE story <= {size}",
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
    """By copying programmes to later days, less their signatures, which no search reads."""
    with database.for_writing(path, False, print) as transaction:
        db, lexicon = transaction.db, Lexicon(transaction.db)
        size, programmes, days = db.execute(
            "SELECT max(number), max(programme), max(day) - min(day) + 1 FROM stories"
        ).fetchone()
        texts = db.execute(
            "SELECT story, kind, title, text FROM texts JOIN stories ON number = story"
        ).fetchall()
        for copy in range(1, -(-stories // size)):
            for statement in _COPYING:
                db.execute(statement.format(copy=copy, size=size, programmes=programmes, days=days))
            for number, *rest in texts:
                lexicon.add(number + copy * size, *rest)


def _report_repeats(results: list[Segmentation], scratch: Path) -> None:
    """The archive, and then the same as another channel, misheard and cut again."""
    rng = np.random.default_rng(0)

    def copy_of(result: Segmentation) -> Segmentation:
        words = " ".join(story.text for story in result.stories).split()
        heard = [rng.choice(words[:200]) if rng.random() < 1 / 25 else word for word in words]
        again = storyseg.segment([" ".join(heard)])
        return replace(again, id=f"copy {result.id}", date=result.date, metadata={"channel": "2"})

    storyseg.index([*results, *map(copy_of, results)], scratch / "twice.db")
    query = """SELECT id LIKE 'copy %', avg(repeat_of > 0) FROM stories JOIN programmes p
        ON p.number = programme WHERE kind = 'story' GROUP BY 1"""
    with database.for_reading(scratch / "twice.db") as db:
        (_, firsts), (_, copies) = db.execute(query)
    click.echo(
        f"Marked as repeats: {copies:.1%} of the copies, and {firsts:.1%} of the archive itself"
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
        _report_repeats(results, scratch)
        for times in (1, 10):
            saved = _write(scratch / "results.jsonl", _repeated(results), times * size)
            seconds, peak = _process("index", saved, "-o", index := scratch / f"{times}.db")
            click.echo(
                f"{times * size:,} programmes: {seconds:.1f} s, {seconds / cutting / times:.1f} times the time to segment;"
                f" peak {peak:.0f} MB; file {os.path.getsize(index) / 2**20:.0f} MB"
            )
        _grow(index, stories)
        for query in _QUERIES:
            searching, summing = (
                1000 * median(*race([partial(ask, index, query)]))
                for ask in (storyseg.search, partial(storyseg.airtime, by="month"))
            )
            click.echo(
                f"{query} among {stories:,} stories: {searching:.0f} ms; its airtime: {summing:.0f} ms"
            )


if __name__ == "__main__":
    main()
