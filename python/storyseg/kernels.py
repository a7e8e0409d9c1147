"""Python wrappers of the C++ kernels, for segmenting with your own vectors.

Vectors are the rows of a NumPy array or of a SciPy sparse matrix, in the order of the text: one for
each sentence, say. Bad input raises `ValueError`.

`affinity` joins similar rows in a graph, and `eigenmaps` turns a graph into new vectors. The
functions that end in `_cost` make a `SpanCost`, which says how poor a story each run of rows would
be. `partition` then finds the stories with the least total cost.

```python
import numpy as np
from storyseg import kernels

rng = np.random.default_rng(0)
vectors = np.repeat(np.eye(3), 20, axis=0) + rng.normal(0, 0.1, (60, 3))
embedding = kernels.eigenmaps(kernels.affinity(vectors, decay=0.9), dimensions=2)
print(kernels.partition(kernels.vector_cost(embedding.vectors), stories=3).boundaries)  # [20 40]
```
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
"""The cost of making any run of rows one story. The `_cost` functions make one for `partition`."""
NotConverged = core.NotConverged
"""The `RuntimeError` that `eigenmaps` raises if its iterative solver does not converge."""
VECTOR_COSTS = ("norm", "scatter", "pairwise")
_NEGLIGIBLE_DECAY = 1e-3


class Embedding(NamedTuple):
    """The solutions of an eigenproblem.

    Attributes:
        values: The eigenvalues, ascending.
        vectors: The eigenvectors, with one column for each value.
    """

    values: Floats
    vectors: Floats


class Partition(NamedTuple):
    """A division of the rows into stories.

    Attributes:
        boundaries: The rows that start a story, without 0.
        objective: The sum of the stories' costs and the boundaries' penalties.
    """

    boundaries: Ints
    objective: float


def affinity(
    vectors: Any,
    *,
    decay: float = 0.9,
    floor: float = 0.0,
    labels: Any = None,
    band: int | None = None,
    threads: int | None = 1,
) -> Any:
    """Build a graph that joins rows by how similar and how near they are (Eq. 8 of Chen et al.).

    The weight between the rows i and j is `(max(cosine, 0) + floor) * decay ** |i - j|`, and the
    diagonal is 0. The graph may have at most 250 million pairs.

    Args:
        vectors: A dense or sparse matrix, with a row for each node.
        decay: The factor by which a weight falls with each step of distance. 1 ignores distance.
        floor: It is added to each cosine, so that neighbours are joined even if they are unalike.
        labels: A label for each row, such as its story. Only rows with the same label are joined.
        band: The greatest distance that is kept. By default, the last at which `decay ** |i - j|` is
            0.001 or more.
        threads: The number of CPU threads, or `None` for one on each core.

    Returns:
        The weights, as a square SciPy CSR matrix.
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
    """The graph of `affinity` as storyseg's own matrix type, which spares importing SciPy."""
    if band is None:
        band = int(math.log(_NEGLIGIBLE_DECAY) / math.log(decay)) if 0 < decay < 1 else 2**31
    stories = np.zeros(0, np.int64) if labels is None else np.unique(labels, return_inverse=True)[1]
    options = (decay, floor, min(band, 2**31), stories, threads)
    if _is_sparse(vectors):
        return Sparse(*core.sparse_affinity(Sparse.from_matrix(vectors), *options))
    return Sparse(*core.dense_affinity(np.asarray(vectors, np.float32), *options))


def eigenmaps(
    graph: Any, dimensions: int = 32, *, solver: str = "auto", max_restarts: int = 300
) -> Embedding:
    """Compute Laplacian eigenmaps: a vector for each node, close to those of its neighbours.

    They are the smallest solutions of L v = λ C v except the constant one, scaled so that
    Vᵀ C V = I. C is the diagonal matrix of the nodes' degrees, and L is C minus the graph.

    Args:
        graph: A symmetric matrix of weights, dense or sparse, such as `affinity` gives.
        dimensions: The number of solutions.
        solver: `"dense"`, `"iterative"`, or `"auto"` to have one of them chosen.
        max_restarts: The number of restarts after which the iterative solver gives up.

    Returns:
        The values, and the vectors with a row for each node. A node without edges gets a row of
            zeros. A graph in c parts has c - 1 solutions of value 0, which tell the largest parts
            apart. With too few nodes, the last columns are zeros and their values NaN.

    Raises:
        NotConverged: The iterative solver gave up. storyseg's own methods then use the dense one.
    """
    return Embedding(*core.eigenmaps(Sparse.from_matrix(graph), dimensions, solver, max_restarts))


def linear_eigenmap(vectors: Any, graph: Any, dimensions: int = 32) -> Embedding:
    """Compute a linear map that does the work of `eigenmaps`, and can be applied to new vectors.

    Its columns are the smallest solutions of Xᵀ L X a = λ Xᵀ C X a, with L and C as in `eigenmaps`.

    Args:
        vectors: The dense matrix X, with a row for each node. It is centred first, on its mean
            weighted by the nodes' degrees, which leaves out the constant solution.
        graph: A symmetric matrix of weights, dense or sparse.
        dimensions: The number of solutions. There are at most as many as X has columns.

    Returns:
        The values, and as `vectors` the map A, with a row for each column of X. The centred X times
            A is the embedding.
    """
    data, edges = np.asarray(vectors, np.float64), Sparse.from_matrix(graph)
    degrees = edges.row_sums()
    if data.ndim != 2 or not len(data) == edges.rows == edges.columns or dimensions < 1:
        raise ValueError("give one vector for each node of a square graph, and 1 dimension or more")
    if not degrees.any():
        raise ValueError("the graph has no edges")
    data = data - np.average(data, axis=0, weights=degrees)
    # These products use einsum, since the sums of BLAS would depend on its number of CPU threads.
    spread = np.einsum("ni,nj->ij", data * degrees[:, None], data)
    roughness = spread - np.einsum("ni,nj->ij", edges.to_scipy() @ data, data)
    # On both sides, the ridge gives a direction in which X never varies the harmless value 1.
    ridge = (1e-6 * np.trace(spread) / len(spread) + 1e-12) * np.eye(len(spread))
    values, rows = core.generalized_pairs(roughness + ridge, spread + ridge)
    return Embedding(values[:dimensions], rows[:dimensions].T)


def vector_cost(vectors: Any, kind: str = "scatter", *, weights: Any = None) -> SpanCost:
    """Make a span cost that is low where the vectors in a span are alike.

    | `kind` | The cost of a span of vectors `u` with weights `w` |
    |---|---|
    | `"pairwise"` | The sum over i and j of `w[i] * w[j] * ‖u[i] - u[j]‖²` (Eq. 14 of Chen et al.) |
    | `"scatter"` | The sum of `w[i] * ‖u[i] - m‖²`, where `m` is the span's weighted mean |
    | `"norm"` | Minus the length of the sum of `w[i] * u[i]` |

    Args:
        vectors: A dense or sparse matrix, with a vector in each row.
        kind: One of the three costs above.
        weights: A weight for each row. By default, all are 1.
    """
    if _is_sparse(vectors):
        rows = Sparse.from_matrix(vectors)
        return core.sparse_cost(kind, rows, _weights(weights, rows.rows))
    dense = np.atleast_1d(np.asarray(vectors, np.float64))
    return core.dense_cost(kind, dense, _weights(weights, len(dense)))


def bayes_cost(counts: Any, *, alpha: float = 0.5, mass: float = 550.0) -> SpanCost:
    """Make BayesSeg's span cost, which is low where a span keeps using the same terms.

    It is minus the sum, over the span's tokens, of `log((n_w + alpha) / (n + mass))`. `n` counts the
    span's tokens before this one, and `n_w` those of them that are the same term.

    Args:
        counts: A dense or sparse matrix of term counts, with a column for each term.
        alpha: The prior count of each term.
        mass: The prior count of all terms together.
    """
    return core.bayes_cost(Sparse.from_matrix(counts), alpha, mass)


def band_cost(costs: Any) -> SpanCost:
    """Make a span cost from your own numbers, for spans up to some length.

    Args:
        costs: `costs[i, k]` is the cost of the rows i to i + k, both included, so no span is longer
            than this matrix is wide. Infinity forbids a span. Entries that reach past the last row
            are not read.
    """
    return core.band_cost(np.asarray(costs, np.float64))


def matrix_cost(costs: Any) -> SpanCost:
    """Make a span cost from your own numbers, for spans of any length.

    Args:
        costs: A square matrix. `costs[i, j]` is the cost of the rows i to j, both included. Infinity
            forbids a span. Entries below the diagonal are not read.
    """
    square = np.asarray(costs, np.float64)
    if square.ndim != 2 or square.shape[0] != square.shape[1]:
        raise ValueError(
            f"the costs must be a square matrix, not of shape {square.shape}; for a band, use band_cost"
        )
    # If the same numbers are cut into rows that are one longer, each row begins on the diagonal.
    size = len(square)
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
    """Find the division into stories that has the least total cost, exactly.

    Give a `penalty`, a number of `stories`, or both. With a penalty, the search is pruned where that
    is exact, which is for the costs of `vector_cost`. Its time is linear in the number of rows if
    the stories' lengths are bounded, by the data or by `max_length`. So for `bayes_cost`, give a
    `max_length`.

    Args:
        cost: A `SpanCost`, or a square matrix as `matrix_cost` takes it.
        penalty: The price of starting a new story: a number, or one for each row. A higher penalty
            gives fewer stories.
        stories: The exact number of stories.
        min_length: The least length of a story.
        max_length: The greatest length of a story. Only a single row may be longer.
        lengths: The length of each row as a whole number, such as its words. By default each is 1,
            so that the limits count rows.
    """
    cost = cost if isinstance(cost, SpanCost) else matrix_cost(cost)
    if penalty is None and stories is None:
        raise ValueError("give a penalty or a number of stories")
    given = np.ones(cost.blocks) if lengths is None else np.asarray(lengths, np.float64)
    with np.errstate(invalid="ignore"):  # NaN and infinity are refused below
        sizes = given.astype(np.int64)
    if sizes.shape != (cost.blocks,) or (sizes < 0).any() or (sizes != given).any():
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
