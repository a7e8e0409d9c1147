"""The compiled kernels on plain arrays, for people who bring their own vectors.

Vectors are the rows of a NumPy array or of a SciPy sparse matrix. Bad input raises ValueError.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from storyseg.arrays import Floats, Ints, Sparse, offsets_of
from storyseg.native import core, thread_count

__all__ = [
    "Embedding",
    "NotConverged",
    "Partition",
    "SpanCost",
    "affinity",
    "band_cost",
    "bayes_cost",
    "eigenmaps",
    "linear_eigenmap",
    "matrix_cost",
    "partition",
    "vector_cost",
]

SpanCost = core.SpanCost
NotConverged = core.NotConverged
VECTOR_COSTS = ("norm", "scatter", "pairwise")
NEGLIGIBLE_DECAY = 1e-3


class Embedding(NamedTuple):
    values: Floats  # ascending
    vectors: Floats  # one column for each value


class Partition(NamedTuple):
    boundaries: Ints  # the rows that start a story; 0 is left out
    objective: float  # the stories' costs, plus the penalty of each boundary


def affinity(
    vectors: Any,
    *,
    decay: float = 0.9,
    floor: float = 0.0,
    labels: Any = None,
    band: int | None = None,
    threads: int | None = 1,
) -> Any:
    """Eq. 8 of Chen et al., (max(cosine, 0) + floor) * decay ** |i - j|, as a SciPy CSR matrix.

    The diagonal is 0. With `labels`, only rows with the same label are joined. `band` is the
    largest |i - j| that is kept; by default, the last at which the decay is 0.001 or more.
    """
    return sparse_affinity(vectors, decay, floor, labels, band, thread_count(threads)).to_scipy()


def sparse_affinity(
    vectors: Any,
    decay: float,
    floor: float = 0.0,
    labels: Any = None,
    band: int | None = None,
    threads: int = 1,
) -> Sparse:
    """`affinity` without SciPy."""
    if band is None:
        band = int(math.log(NEGLIGIBLE_DECAY) / math.log(decay)) if 0 < decay < 1 else 2**31
    stories = np.zeros(0, np.int64) if labels is None else np.unique(labels, return_inverse=True)[1]
    options = (decay, floor, min(band, 2**31), stories, threads)
    if _is_sparse(vectors):
        return Sparse(*core.sparse_affinity(Sparse.from_matrix(vectors), *options))
    return Sparse(*core.dense_affinity(np.asarray(vectors, np.float32), *options))


def eigenmaps(
    graph: Any, dimensions: int = 32, *, solver: str = "auto", max_restarts: int = 300
) -> Embedding:
    """The smallest solutions of L v = λ C v but the constant one, scaled so that Vᵀ C V = I.

    A node without edges gets a row of zeros. A graph in c parts has c - 1 solutions of value 0.
    With too few nodes, the last columns are zeros and their values NaN. `solver` is auto, dense or
    iterative; the iterative one raises NotConverged after `max_restarts`.
    """
    return Embedding(*core.eigenmaps(Sparse.from_matrix(graph), dimensions, solver, max_restarts))


def linear_eigenmap(vectors: Any, graph: Any, dimensions: int = 32) -> Embedding:
    """The linear map A whose image X A best keeps the graph: Xᵀ L X a = λ Xᵀ C X a.

    `vectors` is X, dense, and is centred first, which leaves out the constant solution. The result
    has one row for each of its columns, and at most as many columns.
    """
    data, edges = np.asarray(vectors, np.float64), Sparse.from_matrix(graph)
    degrees = edges.row_sums()
    if data.ndim != 2 or not len(data) == edges.rows == edges.columns or dimensions < 1:
        raise ValueError("give one vector for each node of a square graph, and 1 dimension or more")
    if not degrees.any():
        raise ValueError("the graph has no edges")
    data = data - np.average(data, axis=0, weights=degrees)
    # einsum, since the sums of a threaded BLAS depend on its number of threads.
    spread = np.einsum("ni,nj->ij", data * degrees[:, None], data)
    roughness = spread - np.einsum("ni,nj->ij", edges.to_scipy() @ data, data)
    # On both sides, the ridge gives a direction in which X never varies the harmless value 1.
    ridge = (1e-6 * np.trace(spread) / len(spread) + 1e-12) * np.eye(len(spread))
    values, rows = core.generalized_pairs(roughness + ridge, spread + ridge)
    return Embedding(values[:dimensions], rows[:dimensions].T)


def vector_cost(vectors: Any, kind: str = "scatter", *, weights: Any = None) -> SpanCost:
    """The cost of a span of vectors u with weights w (1 by default).

    pairwise  the sum over i, j of w_i w_j |u_i - u_j|², which is Eq. 14 of Chen et al.
    scatter   the sum of w_i |u_i - weighted mean|²
    norm      -|sum of w_i u_i|
    """
    if _is_sparse(vectors):
        rows = Sparse.from_matrix(vectors)
        return core.sparse_cost(kind, rows, _weights(weights, rows.rows))
    dense = np.atleast_1d(np.asarray(vectors, np.float64))
    return core.dense_cost(kind, dense, _weights(weights, len(dense)))


def bayes_cost(counts: Any, *, alpha: float = 0.5, mass: float = 550.0) -> SpanCost:
    """BayesSeg's cost: minus the sum over a span's tokens of log((n_w + alpha) / (n + mass))."""
    return core.bayes_cost(Sparse.from_matrix(counts), alpha, mass)


def band_cost(costs: Any) -> SpanCost:
    """Your own costs: costs[i, k] is that of the span of rows i to i + k. Infinity forbids a span.

    No span is longer than the band is wide. Entries that reach past the last row are not read.
    """
    return core.band_cost(np.asarray(costs, np.float64))


def matrix_cost(costs: Any) -> SpanCost:
    """The same as a square: costs[i, j] is that of rows i to j, both included, for j from i."""
    square = np.asarray(costs, np.float64)
    if square.ndim != 2 or square.shape[0] != square.shape[1]:
        raise ValueError(
            f"the costs must be a square matrix, not of shape {square.shape}; for a band, use band_cost"
        )
    size = len(square)  # read with rows one longer, each begins on the diagonal
    return band_cost(np.append(square, np.zeros(size)).reshape(size, size + 1))


def partition(
    cost: SpanCost | Floats,
    *,
    penalty: Any = None,
    stories: int | None = None,
    min_length: float = 0,
    max_length: float | None = None,
    lengths: Any = None,
) -> Partition:
    """The exact best partition, with a `penalty` per boundary, into `stories` spans, or both.

    `penalty` is a number, or one for each row: the price of starting a story there. Limits count
    rows, or add up `lengths`. Only a single row may be longer than `max_length`.
    An array as `cost` goes through `matrix_cost`.
    """
    cost = cost if isinstance(cost, SpanCost) else matrix_cost(cost)
    if penalty is None and stories is None:
        raise ValueError("give a penalty or a number of stories")
    sizes = np.ones(cost.blocks, np.int64) if lengths is None else np.asarray(lengths, np.int64)
    if sizes.shape != (cost.blocks,) or (sizes < 0).any():
        raise ValueError("lengths must hold one whole number, from 0, for each row")
    if cost.blocks == 0 and not stories:
        return Partition(np.zeros(0, np.int64), 0.0)
    longest = math.inf if max_length is None else max_length
    earliest, latest = core.allowed_starts(offsets_of(sizes), min_length, longest)
    if cost.longest < cost.blocks:
        earliest = np.maximum(earliest, np.arange(cost.blocks) + 1 - cost.longest)
    penalties = np.full(sizes.shape, 0.0 if penalty is None else penalty, float)
    best = core.partition(cost, penalties, earliest, latest, stories)
    if best is None:
        raise ValueError("no partition has these lengths and this number of stories")
    return Partition(*best)


def _is_sparse(matrix: Any) -> bool:
    return isinstance(matrix, Sparse) or hasattr(matrix, "tocsr")


def _weights(weights: Any, rows: int) -> Any:
    return np.ones(rows) if weights is None else np.asarray(weights, np.float64)
