"""The large network's odds on a fixed sample of each show. It is slow, so they are kept on disk."""

from __future__ import annotations

from functools import cache
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

import numpy as np

from storyseg import Programme
from storyseg.arrays import Floats
from storyseg.models.loading import LARGE_WEIGHTS
from storyseg.pretrained.boundaries import BoundaryRater
from storyseg.text import Blocks

_CACHE = Path("build/large")
_FEWEST_PROGRAMMES = 2


def sample(show: list[Programme], words: int) -> list[Programme]:
    """Programmes in an order that their text fixes, until they have that many words."""
    shuffled = sorted(show, key=lambda each: sha256(each.text.encode()).digest())
    before = accumulate((each.cues.columns.bytes() / 5.5 for each in shuffled), initial=0)
    return [
        each
        for number, (each, total) in enumerate(zip(shuffled, before))
        if total < words or number < _FEWEST_PROGRAMMES
    ]


def odds_of(blocks: Blocks) -> Floats:
    known_by = sha256(blocks.text(0, len(blocks)).encode() + blocks.word_offsets.tobytes())
    path = _CACHE / _weights_digest() / f"{known_by.hexdigest()[:16]}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, _rater().odds(blocks))
    return np.load(path)


@cache
def _weights_digest() -> str:
    return sha256(LARGE_WEIGHTS.read_bytes()).hexdigest()[:8]


@cache
def _rater() -> BoundaryRater:
    return BoundaryRater(LARGE_WEIGHTS.read_bytes())
