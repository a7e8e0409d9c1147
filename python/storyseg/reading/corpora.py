"""Corpora, in whatever form `train` and `evaluate` are given them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from storyseg.errors import UsageError
from storyseg.reading.paths import read_corpus
from storyseg.transcript import Transcript

Corpora: TypeAlias = "str | os.PathLike[str] | Transcript | Iterable[Corpora]"


def as_transcripts(corpora: Corpora) -> list[Transcript]:
    if isinstance(corpora, Transcript):
        return [corpora]
    if isinstance(corpora, (str, os.PathLike)):
        return list(read_corpus(corpora))
    if (
        isinstance(corpora, (bytes, Mapping))
        or not isinstance(corpora, Iterable)
        or hasattr(corpora, "columns")
    ):
        raise UsageError(
            f"a corpus is a path, a Programme or a list of those, not a {type(corpora).__name__}"
        )
    return [transcript for corpus in corpora for transcript in as_transcripts(corpus)]
