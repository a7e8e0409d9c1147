"""The fastest other way from sentences to stories: model2vec's embeddings, cut by ruptures."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from storyseg.arrays import Floats, unit_rows
from storyseg.benchmarks.contests import Unavailable

NAME = "model2vec with ruptures"
_TEACHER, _DIMENSIONS = "sentence-transformers/all-MiniLM-L6-v2", 128

Embedder = Callable[[list[str]], Floats]


def change_points(vectors: Floats, penalty: float) -> list[int]:
    """The rows that start a story, less the first."""
    import ruptures

    if len(vectors) < 4:  # it refuses what is too short for two stories
        return []
    return ruptures.KernelCPD("linear").fit(vectors).predict(pen=penalty)[:-1]


def embedder() -> Embedder:
    """It gives centred unit vectors, from MiniLM distilled to 128 dimensions."""
    from model2vec import StaticModel

    folder = user_cache_path("storyseg", appauthor=False) / f"model2vec-{_DIMENSIONS}"
    if not folder.is_dir():
        _distil(folder)
    model = StaticModel.from_pretrained(folder)

    def embed(sentences: list[str]) -> Floats:
        vectors = model.encode(sentences, use_multiprocessing=False)
        return unit_rows(vectors - vectors.mean(axis=0))

    return embed


def _distil(folder: Path) -> None:
    try:
        from model2vec.distill import distill
    except ImportError:
        raise Unavailable("model2vec[distill] is not installed") from None
    print(f"storyseg: fetching {_TEACHER} and distilling it into {folder}, once", file=sys.stderr)
    model = distill(_TEACHER, pca_dims=_DIMENSIONS, quantize_to="float32")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:  # so that it is whole or absent
        model.save_pretrained(Path(scratch, "model"))
        with suppress(OSError):  # another run was quicker
            Path(scratch, "model").rename(folder)
