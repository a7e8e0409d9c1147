"""Corpora, in whatever form `train` and `evaluate` are given them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TypeAlias

from storyseg.reading.paths import read_corpus
from storyseg.sequences import flattened
from storyseg.transcript import Transcript

Corpora: TypeAlias = "str | os.PathLike[str] | Transcript | Iterable[Corpora]"


def as_transcripts(corpora: Corpora) -> list[Transcript]:
    given = flattened(corpora, (Transcript,), "a corpus is a path, a Programme or a list of those")
    return [
        transcript
        for each in given
        for transcript in (read_corpus(each) if isinstance(each, str) else [each])
    ]
