"""Laplacian eigenmaps of block vectors (Section IV-B of Chen et al.)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from storyseg import kernels
from storyseg.arrays import Floats, Sparse, owners, unit_rows
from storyseg.errors import InputError
from storyseg.methods.parts import Example, Features, Representation, Shapes, Training, Weights
from storyseg.settings import between, one_of, setting

_SLOTS = 3  # sets of columns that the windows take in turn; windows that share one never overlap
_LATENT_TERMS = 256  # the dimensions that term vectors are cut to, or the linear map would overfit


@dataclass(frozen=True)
class Eigenmaps(Representation):
    embedding: str = setting(
        "programme",
        "programme solves the eigenproblem for each programme; linear learns one map in training",
        one_of("programme", "linear"),
    )
    dimensions: int = setting(
        32,
        "the number of eigenvectors that a block is embedded in (the paper's Q)",
        between(1, 256),
    )
    decay: float = setting(
        0.97,
        "the factor by which two blocks' affinity falls per block of distance (the paper's μ)",
        between(0.01, 1),
    )
    floor: float = setting(
        0.0005,
        "a constant added to the cosine of two blocks, to keep the affinity graph connected",
        between(0, 1),
    )
    diffusion: float = setting(
        1.0,
        "each eigenvector is weighted by (1 - its eigenvalue) to this power; 0 weights all alike",
        between(0, 100),
    )
    window: int = setting(
        300,
        "the most blocks embedded together; a longer programme is split into overlapping windows",
        between(20, 4000),
    )

    def shapes(self, terms: int) -> Shapes:
        if self.embedding == "programme":
            return {}
        return {"projection": (None, self.dimensions), "projected_mean": (self.dimensions,)}

    def fit(self, training: Training) -> Weights:
        if self.embedding == "programme":
            return {}
        graph = Sparse.stack([self._story_graph(each) for each in training.examples], diagonal=True)
        if not len(graph.values):
            raise InputError("no two training blocks are alike, so there is no map to learn")
        parts: list[Any] = [_inputs(example.features) for example in training.examples]
        if isinstance(parts[0], Sparse):
            terms = Sparse.stack(parts).to_scipy()
            basis = _principal_terms(terms, training.seed)
            inputs = terms @ basis
        else:
            inputs = np.concatenate(parts)
            basis = np.eye(inputs.shape[1])
        solved = kernels.linear_eigenmap(inputs, graph, self.dimensions).vectors
        solved = np.pad(solved, ((0, 0), (0, self.dimensions - solved.shape[1])))
        mean = np.average(inputs, axis=0, weights=graph.row_sums()) @ solved
        return {
            "projection": (basis @ solved).astype(np.float32),
            "projected_mean": mean.astype(np.float32),
        }

    def transform(self, features: Features, weights: Weights) -> Floats:
        if self.embedding == "linear":
            inputs = _inputs(features)
            matrix = inputs.to_scipy() if isinstance(inputs, Sparse) else inputs
            return unit_rows(matrix @ weights["projection"] - weights["projected_mean"])
        vectors, size = features.vectors, len(features.blocks)
        assert vectors is not None, "another representation must come first"
        if size <= self.window:
            return self._embed(vectors)
        return self._embed_in_windows(vectors, size)

    def _story_graph(self, example: Example) -> Sparse:
        labels = owners(example.edges) if example.labelled else None
        return kernels.sparse_affinity(example.features.vectors, self.decay, self.floor, labels)

    def _embed(self, vectors: Floats | Sparse) -> Floats:
        graph = kernels.sparse_affinity(vectors, self.decay, self.floor)
        try:
            values, columns = kernels.eigenmaps(graph, self.dimensions)
        except kernels.NotConverged:  # a window is small enough for the dense solver
            values, columns = kernels.eigenmaps(graph, self.dimensions, solver="dense")
        if self.diffusion:
            # With the constant vector kept and the rough ones faded, one story alone stays whole.
            constant = np.full((len(columns), 1), 1 / math.sqrt(graph.values.sum() or 1))
            strengths = np.fmax(1 - values, 0) ** self.diffusion
            columns = np.hstack((constant, columns * strengths))
        return unit_rows(columns)

    def _embed_in_windows(self, vectors: Floats | Sparse, size: int) -> Floats:
        """Embed a long programme in overlapping windows, as Q dimensions separate only Q stories.

        Each window has axes of its own, and a block's vector fades from one window's into the next.
        """
        count = math.ceil((size - self.window) / (self.window / 2)) + 1
        fade = np.minimum(np.arange(self.window), np.arange(self.window)[::-1])[:, None] + 1.0
        width = self.dimensions + 1 if self.diffusion else self.dimensions
        joined = np.zeros((size, _SLOTS, width))
        for index, first in enumerate(np.linspace(0, size - self.window, count).astype(int)):
            end = first + self.window
            if isinstance(vectors, Sparse):
                embedded = self._embed(vectors.slice_rows(first, end))
            else:
                embedded = self._embed(vectors[first:end])
            joined[first:end, index % _SLOTS] += fade * embedded
        return unit_rows(joined.reshape(size, -1))


def _inputs(features: Features) -> Floats | Sparse:
    """The block vectors, with term columns renumbered by the vocabulary so that programmes agree."""
    vectors, vocabulary = features.vectors, features.vocabulary
    assert vectors is not None, "another representation must come first"
    if isinstance(vectors, Sparse):
        return vectors.renumber_columns(vocabulary.indices(features.terms), len(vocabulary))
    return vectors


def _principal_terms(terms: Any, seed: int) -> Floats:
    """The main singular directions of a blocks x terms matrix, as terms x directions."""
    if min(terms.shape) <= 2 * _LATENT_TERMS:
        return np.linalg.svd(terms.toarray(), full_matrices=False)[2][:_LATENT_TERMS].T
    from scipy.sparse.linalg import svds

    start = np.random.default_rng(seed).random(min(terms.shape))
    return svds(terms, _LATENT_TERMS, v0=start, return_singular_vectors="vh")[2].T
