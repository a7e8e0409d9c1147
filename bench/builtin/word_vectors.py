"""Term vectors whose sums tell whether two passages belong to one story.

A term starts with what MiniLM makes of it alone, and with the stories that it occurs in (latent
semantic analysis). One linear map then keeps the directions in which stories differ from each other
and not within themselves.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from scipy import linalg
from sklearn.utils.extmath import randomized_svd

from storyseg import Programme, Transcript
from storyseg.arrays import Floats, Ints, Sparse, offsets_of, owners, unit_rows
from storyseg.text import Analyzer, Blocks, Cutter, Vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_LATENT = 200
_WINDOW = 20  # blocks that stand in for a story where there are no labels


def term_vectors(
    programmes: list[Programme], language: str, terms: int, size: int, cache: Path
) -> tuple[Vocabulary, Floats]:
    blocks = [Cutter().cut(programme) for programme in programmes]
    analyzer = Analyzer(language).resolved(blocks)
    counted = [analyzer.count(each) for each in blocks]
    vocabulary = Vocabulary.commonest(counted, 5, terms)
    spellings = analyzer.spellings(blocks[::2]) if language == "en" else {}
    if language == "en":  # ordinary words that the news seldom uses
        extra = analyzer.spellings([common := _encoder_words()])
        new = [term for term in analyzer.count(common).terms if vocabulary(term) < 0]
        vocabulary, spellings = Vocabulary([*vocabulary.terms, *new][:terms]), extra | spellings

    counts = Sparse.stack([vocabulary.counts(each) for each in counted])
    offsets = offsets_of([len(each) for each in blocks])
    starts = [
        offset + _story_starts(p, len(b)) for offset, p, b in zip(offsets, programmes, blocks)
    ]
    edges = np.append(np.concatenate(starts), counts.rows)
    stories = counts.merge_rows(edges)
    rarities = np.log(stories.rows / (np.bincount(stories.indices, minlength=len(vocabulary)) + 3))
    vectors = _latent_vectors(stories, rarities)
    if language == "en":
        encoded = _encoded([spellings.get(term, term) for term in vocabulary.terms], cache)
        # The latent part suits the training stories better than any others, and the network would
        # come to trust it too much. So where there is an encoder, it has only a small share.
        vectors = np.hstack((vectors[:, :60] / 2, unit_rows(encoded - encoded.mean(axis=0))))
    vectors = vectors.astype(np.float32) * np.minimum(rarities, 6, dtype=np.float32)[:, None]
    return vocabulary, _discriminating(vectors, counts.to_scipy(), edges, size)


def _story_starts(programme: Programme, blocks: int) -> Ints:
    if programme.boundaries is None:
        return np.arange(0, blocks, _WINDOW)
    return np.array([0, *programme.boundaries])


def _latent_vectors(stories: Sparse, rarities: Floats) -> Floats:
    matrix = stories.with_values(np.log1p(stories.values) * rarities[stories.indices]).unit_rows()
    directions = randomized_svd(matrix.to_scipy(), _LATENT, n_iter=4, random_state=0)[2].T
    # A term that was seen in few stories would only recall those very stories.
    seen = np.bincount(stories.indices, minlength=stories.columns)[:, None]
    return unit_rows(directions) * seen / (seen + 10)


def _discriminating(vectors: Floats, counts: Any, edges: Ints, size: int) -> Floats:
    vectors = vectors - np.average(vectors, axis=0, weights=np.asarray(counts.sum(axis=0)).ravel())
    stories = owners(edges)
    pairs = np.flatnonzero(stories[:-3] == stories[3:])[::2]  # blocks three apart in one story
    first, second = (unit_rows(counts[rows] @ vectors) for rows in (pairs, pairs + 3))
    total, shared = first.T @ first, first.T @ second
    ridge = 0.3 * np.trace(total) / len(total) * np.eye(len(total))
    correlations, axes = linalg.eigh((shared + shared.T) / 2, total + ridge)
    return vectors @ (axes[:, ::-1][:, :size] * np.sqrt(correlations[::-1][:size]))


def _encoder_words() -> Blocks:
    from transformers import AutoTokenizer

    pieces = sorted(
        AutoTokenizer.from_pretrained(ENCODER).get_vocab().items(), key=lambda item: item[1]
    )
    words = [piece for piece, _ in pieces if piece.isascii() and piece.isalpha()]
    return Cutter().cut(Transcript.from_text(" ".join(words)))


def _encoded(words: list[str], cache: Path) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    path = cache / "encoded-words.npz"
    known = dict(zip(*np.load(path).values())) if path.exists() else {}
    if missing := sorted(set(words) - known.keys(), key=lambda word: (len(word), word)):
        tokenizer, encoder = (
            AutoTokenizer.from_pretrained(ENCODER),
            AutoModel.from_pretrained(ENCODER),
        )
        by_length: dict[int, list[tuple[str, list[int]]]] = {}
        for word, ids in zip(missing, tokenizer(missing)["input_ids"]):
            by_length.setdefault(len(ids), []).append((word, ids))
        for group in by_length.values():  # of equal length, so there is no padding to mask
            for first in range(0, len(group), 512):
                spelt, ids = zip(*group[first : first + 512])
                with torch.no_grad():
                    states = encoder(torch.tensor(ids)).last_hidden_state
                known.update(zip(spelt, unit_rows(states.mean(dim=1).numpy())))
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(path, np.array(list(known)), np.array(list(known.values())))
    return np.array([known[word] for word in words])
