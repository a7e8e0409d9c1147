"""Corpora, in whatever form `train` and `evaluate` are given them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TypeAlias

from storyseg.reading.paths import read_corpus
from storyseg.transcript import Transcript

Corpora: TypeAlias = "str | os.PathLike[str] | Transcript | Iterable[Corpora]"


def as_transcripts(corpora: Corpora) -> list[Transcript]:
    if isinstance(corpora, Transcript):
        return [corpora]
    if isinstance(corpora, (str, os.PathLike)):
        return list(read_corpus(corpora))
    return [transcript for corpus in corpora for transcript in as_transcripts(corpus)]
