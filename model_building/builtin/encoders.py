"""What a pretrained sentence encoder makes of words and short phrases, each alone."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from storyseg.arrays import Floats, unit_rows

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CACHE = Path("build/builtin")
_BATCH = 512


def encoded(texts: list[str], encoder: str) -> Floats:
    """Unit vectors. They are kept on disk, as this is the slowest step of a build."""
    path = CACHE / f"{encoder.rpartition('/')[2]}.npz"
    known = dict(zip(*np.load(path).values())) if path.exists() else {}
    if missing := sorted(set(texts) - known.keys()):
        known |= _encode(missing, encoder)
        CACHE.mkdir(parents=True, exist_ok=True)
        np.savez(path, np.array(list(known)), np.array(list(known.values())))
    return np.array([known[text] for text in texts], np.float32)


@cache
def _loaded(encoder: str) -> tuple[Any, Any]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(
        encoder, dtype=torch.bfloat16
    )


def _encode(texts: list[str], encoder: str) -> dict[str, Floats]:
    import torch

    tokenizer, network = _loaded(encoder)
    by_length: dict[int, list[tuple[str, list[int]]]] = {}
    for text, ids in zip(texts, tokenizer(texts)["input_ids"]):
        by_length.setdefault(len(ids), []).append((text, ids))
    vectors = {}
    for group in by_length.values():  # of equal length, so there is no padding to mask
        for first in range(0, len(group), _BATCH):
            spelt, ids = zip(*group[first : first + _BATCH])
            with torch.no_grad():
                states = network(torch.tensor(ids)).last_hidden_state.float()
            vectors.update(zip(spelt, unit_rows(states.mean(dim=1).numpy()).astype(np.float16)))
    return vectors


def english_words() -> list[str]:
    """Those that the English encoder has whole, the commonest first."""
    from transformers import AutoTokenizer

    pieces = AutoTokenizer.from_pretrained(ENGLISH).get_vocab()
    return [
        piece for piece in sorted(pieces, key=pieces.get) if piece.isascii() and piece.isalpha()
    ]
