"""Cutting by the user's own vectors for the blocks."""

from __future__ import annotations

from typing import Any

import numpy as np

from storyseg import kernels
from storyseg.arrays import Floats, unit_rows
from storyseg.errors import UsageError
from storyseg.native import core
from storyseg.text import Blocks

PENALTY = 12.0  # the best for all-MiniLM-L6-v2 on ten programmes of bbc.dev
_SURROUNDINGS = 300  # blocks on either side


def embedding_scorer(embeddings: Any) -> core.Scorer:
    """`embeddings` is a function from the blocks' texts to a row for each, or those rows."""

    def score(blocks: Blocks, _: core.Terms) -> core.Scores:
        texts = (blocks.text(at, at + 1) for at in range(len(blocks)))
        vectors = _checked(
            embeddings(list(texts)) if callable(embeddings) else embeddings, len(blocks)
        )
        weights = np.sqrt(np.diff(blocks.word_offsets))
        return core.Scores(kernels.vector_cost(_centred(vectors), "norm", weights=weights))

    return core.Scorer(score)


def _checked(given: Any, rows: int) -> Floats:
    try:
        vectors = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        raise UsageError("the embeddings must be rows of numbers, all of one length") from None
    if vectors.ndim != 2 or len(vectors) != rows or not vectors.size:
        raise UsageError(
            f"the embeddings must have a row for each of {rows} texts, not the shape {vectors.shape}"
        )
    if not np.isfinite(vectors).all():
        raise UsageError("the embeddings must be finite")
    return vectors


def _centred(vectors: Floats) -> Floats:
    """Unit vectors less the mean of those nearby, since an encoder's all point much the same way."""
    units, at = unit_rows(vectors), np.arange(len(vectors))
    sums = np.cumsum(np.vstack([np.zeros_like(units[0]), units]), axis=0)
    first, end = np.maximum(at - _SURROUNDINGS, 0), np.minimum(at + _SURROUNDINGS + 1, len(units))
    centred = units - (sums[end] - sums[first]) / (end - first)[:, None]
    return unit_rows(np.where(np.abs(centred) > 1e-9, centred, 0))
