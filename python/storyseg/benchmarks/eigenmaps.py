"""32 Laplacian eigenvectors of the affinity of sentences, against SciPy's two solvers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import eigsh

from storyseg import kernels
from storyseg.arrays import Floats
from storyseg.benchmarks.contests import Contest, Peer, require_close
from storyseg.benchmarks.timing import Work
from storyseg.benchmarks.workload import Workload

_DIMENSIONS = 32
_LARGEST_DENSE = 1000  # beyond this, the dense solver is hopelessly slow


def contests(workload: Workload) -> Iterator[Contest]:
    for name, usual in (("one programme", 300), ("a long recording", 3000)):
        yield _contest(name, kernels.affinity(workload.sentences(usual), floor=0.003))


def _contest(name: str, graph: Any) -> Contest:
    blocks = graph.shape[0]
    ours = partial(kernels.eigenmaps, graph, _DIMENSIONS)

    def peer(solve: Callable[[Any], Floats]) -> Peer:
        theirs = np.sort(solve(graph))[1:].sum()
        check = require_close("sum of eigenvalues", ours().values.sum(), theirs, 1e-5)
        return Peer(Work(partial(solve, graph)), check)

    peers = {"SciPy eigsh": partial(peer, _shift_invert)}
    if blocks <= _LARGEST_DENSE:
        peers["SciPy eigh"] = partial(peer, _dense)
    # About 100 Lanczos steps in double precision: two banded solves and two passes over the basis.
    operations = 2 * 100 * 4 * (graph.nnz / 2 + 50 * blocks)
    traffic = 8 * (graph.nnz + _DIMENSIONS * blocks)
    return Contest(name, blocks, "block", Work(ours), peers, operations, traffic)


def _normalised_laplacian(graph: Any) -> Any:
    """The standard form, which SciPy solves faster than the generalized one."""
    graph = graph.astype(float)
    scale = sparse.diags(np.asarray(graph.sum(axis=1)).ravel() ** -0.5)
    return sparse.identity(graph.shape[0]) - scale @ graph @ scale


def _shift_invert(graph: Any) -> Floats:
    return eigsh(_normalised_laplacian(graph).tocsc(), _DIMENSIONS + 1, sigma=-1e-6, tol=1e-8)[0]


def _dense(graph: Any) -> Floats:
    return linalg.eigh(_normalised_laplacian(graph).toarray(), subset_by_index=(0, _DIMENSIONS))[0]
