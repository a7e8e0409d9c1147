"""The affinity of a long recording's sentences, against SciPy's sparse product and masking."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from storyseg import kernels
from storyseg.benchmarks.contests import Contest, Peer, require_close
from storyseg.benchmarks.timing import Work
from storyseg.benchmarks.workload import Workload

_DECAY, _BAND = 0.9, 65


def contests(workload: Workload) -> Iterator[Contest]:
    counts = workload.sentences(3000)
    ours = partial(kernels.affinity, counts, decay=_DECAY, band=_BAND, threads=workload.threads)
    graph, blocks = ours(), counts.shape[0]

    def scipy() -> Peer:
        check = require_close("total weight", graph.sum(), _scipy(counts).sum(), 1e-4)
        return Peer(Work(partial(_scipy, counts)), check)

    yield Contest(
        "sparse counts",
        blocks,
        "block",
        Work(ours),
        {"SciPy": scipy},
        operations=3 * _BAND * blocks + graph.nnz,
        traffic=8 * (counts.nnz + graph.nnz),
    )


def _scipy(counts: Any) -> Any:
    lengths = np.sqrt(np.asarray(counts.multiply(counts).sum(axis=1)).ravel())
    units = sparse.diags(1 / np.maximum(lengths, 1e-12)) @ counts
    cosines = (units @ units.T).tocoo()
    distances = abs(cosines.row - cosines.col)
    kept = (distances > 0) & (distances <= _BAND)
    weights = cosines.data[kept] * _DECAY ** distances[kept]
    return sparse.csr_matrix((weights, (cosines.row[kept], cosines.col[kept])), cosines.shape)
