"""Real corpora under STORYSEG_DATA, and generated text for when there are none."""

from __future__ import annotations

import csv
import os
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import storyseg
from storyseg import Programme, Transcript
from storyseg.benchmarks.workload import generated

GENRES = ("news", "podcasts", "talks", "meetings", "talk", "days")
_IN_BOTH = [("talks", "physics-asr"), ("talk", "talk"), ("days", "days")]
_AS_SHOWS = {
    "dev": [*_IN_BOTH, ("meetings", "ami"), ("meetings", "committee")],
    "test": [*_IN_BOTH, ("news", "student-news"), ("meetings", "icsi")],
}


def has_corpora() -> bool:
    return bool(os.environ.get("STORYSEG_DATA"))


def corpus_path(name: str) -> Path:
    """`name` is a path, or a name such as bbc.test under STORYSEG_DATA/corpora."""
    if os.path.exists(name):
        return Path(name)
    if not has_corpora():
        raise SystemExit(f"skipped: {name} is not a file, and STORYSEG_DATA is not set")
    return Path(os.environ["STORYSEG_DATA"], "corpora", f"{name}.jsonl.gz")


@cache
def corpus(name: str) -> list[Programme]:
    return storyseg.read_corpus(corpus_path(name))


class Show(NamedTuple):
    genre: str
    name: str
    language: str
    role: str
    is_model_labelled: bool

    @property
    def programmes(self) -> list[Programme]:
        return corpus(f"shows/{self.genre}/{self.name}.{self.role}")


def shows(role: str) -> list[Show]:
    """A show is wholly train, dev or test."""
    with corpus_path("shows/SHOWS").with_name("SHOWS.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["role"] == role]
    return [
        Show(
            row["genre"],
            row["show"],
            row["language"],
            role,
            row["boundaries_by"] == "model-labelled",
        )
        for row in rows
    ]


def by_genre(role: str) -> dict[str, list[list[Programme]]]:
    """The programmes of each dev or test show, and of the corpora that count as one."""
    found: dict[str, list[list[Programme]]] = {genre: [] for genre in GENRES}
    for show in shows(role):
        found[show.genre].append(show.programmes)
    for genre, name in _AS_SHOWS[role]:
        found[genre].append(corpus(f"{name}.{role}"))
    return found


@cache
def archive(programmes: int) -> list[Transcript]:
    """Unlabelled programmes, as a recogniser cut them. Past the archive's end, it starts again."""
    if not has_corpora():
        return list(map(generated, range(programmes)))
    found = list(islice(storyseg.read_all(corpus_path("bbc.archive.whisper")), programmes))
    return list(islice(cycle(found), programmes))
