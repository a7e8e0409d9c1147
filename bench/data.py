"""Real corpora under STORYSEG_DATA, and generated text for when there are none."""

from __future__ import annotations

import csv
import os
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import storyseg
from storyseg import Cue, Programme, Transcript
from storyseg.arrays import Sparse
from storyseg.text import Analyzer, Cutter, Vocabulary

GENRES = ("news", "podcasts", "talks", "meetings", "talk", "days")
_IN_BOTH = [("talks", "physics-asr"), ("talk", "talk"), ("days", "days")]
_AS_SHOWS = {
    "dev": [*_IN_BOTH, ("meetings", "ami"), ("meetings", "committee")],
    "test": [*_IN_BOTH, ("news", "student-news"), ("meetings", "icsi")],
}
_COMMON_WORDS = "the of and to in a is that for it on was with as he they at but we this".split()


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


def generated(seed: int, stories: int = 12) -> Programme:
    """A programme with Zipfian words, and the sizes of a half-hour bulletin."""
    rng = np.random.default_rng(seed)
    cues: list[Cue] = []
    starts = []
    for _ in range(stories):
        starts.append(len(cues))
        subject = rng.integers(200) * 100
        for length in rng.integers(4, 14, rng.integers(10, 40)):
            ranks = rng.zipf(1.3, length) % 20_000 + subject * (rng.random(length) < 0.5)
            words = [*(f"w{rank}x" for rank in ranks), *rng.choice(_COMMON_WORDS, length)]
            time = cues[-1].end or 0.0 if cues else 0.0
            text = " ".join(rng.permutation(words)).capitalize() + "."
            cues.append(Cue(text, time, round(time + 0.35 * len(words), 2)))
    return Programme(
        tuple(cues), f"generated-{seed}", given_blocks=True, boundaries=tuple(starts[1:])
    )


@cache
def archive(programmes: int) -> list[Transcript]:
    """Unlabelled programmes, as a recogniser cut them. Past the archive's end, it starts again."""
    if not has_corpora():
        return [Transcript(generated(seed).cues, f"generated-{seed}") for seed in range(programmes)]
    found = list(islice(storyseg.read_all(corpus_path("bbc.archive.whisper")), programmes))
    return list(islice(cycle(found), programmes))


@cache
def counts(programmes: int, blocks: str = "sentence", terms: int = 10_000) -> Sparse:
    """blocks x terms, over the archive's first programmes."""
    counted = [Analyzer().count(Cutter(blocks).cut(each)) for each in archive(programmes)]
    vocabulary = Vocabulary.commonest(counted, 1, terms)
    return Sparse.stack([vocabulary.counts(each) for each in counted])
