"""LapPLSA with 64 topics, against the same algorithm in SciPy's sparse matrices."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from storyseg import kernels
from storyseg.arrays import Floats, Ints, Sparse
from storyseg.benchmarks.contests import Contest, Peer, require_close
from storyseg.benchmarks.plsa import TOPICS, Parameters, random_start
from storyseg.benchmarks.timing import Work
from storyseg.benchmarks.workload import Workload
from storyseg.native import core

_STORY_BLOCKS = 25
_STRENGTH, _STEP, _MOST_STEPS = 1000.0, 0.1, 20


def contests(workload: Workload) -> Iterator[Contest]:
    counts = workload.counts(25)
    stories = np.arange(counts.rows) // _STORY_BLOCKS
    graph = kernels.affinity(counts, floor=0.05, labels=stories)
    start, nonzeros = random_start(counts), len(counts.values)

    def trainer(parameters: Parameters = start) -> core.LapPlsa:
        edges = Sparse.from_matrix(graph)
        return core.LapPlsa(counts, *parameters, edges, _STRENGTH, _STEP, _MOST_STEPS)

    def scipy() -> Peer:
        def step() -> Parameters:
            return _scipy_step(counts.to_scipy(), graph, stories, *start)

        (ours := trainer()).step(1)
        check = require_close("objective", ours.step(1), trainer(step()).step(1), 1e-4)
        return Peer(Work(step), check)

    # Each smoothing step multiplies by the graph, and takes a logarithm (20 flops) of each entry.
    smoothing = (_MOST_STEPS + 2) * (2 * graph.nnz + 28 * counts.rows)
    yield Contest(
        f"the first iteration, with up to {_MOST_STEPS} smoothing steps",  # later ones take fewer
        nonzeros,
        "nonzero",
        Work(lambda: trainer().step(workload.threads), trainer),
        {"SciPy": scipy},
        operations=TOPICS * (6 * nonzeros + smoothing),
        traffic=8 * (nonzeros + graph.nnz + TOPICS * (counts.rows + counts.columns)),
    )


def _scipy_step(
    counts: Any, graph: Any, stories: Ints, mixtures: Floats, words: Floats
) -> Parameters:
    entries = counts.tocoo()
    probabilities = np.einsum("nk,nk->n", mixtures[entries.row], words[entries.col])
    ratios = sparse.csr_matrix(
        (entries.data / probabilities, counts.indices, counts.indptr), counts.shape
    )
    expected, by_term = mixtures * (ratios @ words), words * (ratios.T @ mixtures)
    degrees = np.asarray(graph.sum(axis=1))

    def score(theta: Floats) -> tuple[Floats, Floats]:
        """Each story's expected objective, and each block's sum over its neighbours."""
        sums = graph @ theta
        terms = expected * np.log(np.maximum(theta, 1e-12)) - _STRENGTH * theta * (
            degrees * theta - sums
        )
        return np.bincount(stories, terms.sum(axis=1)).astype(float), sums

    lengths = expected.sum(axis=1, keepdims=True)
    best = np.where(lengths > 0, expected / np.maximum(lengths, 1e-30), mixtures)
    totals, sums = score(best)
    rising = np.ones(len(totals), bool)
    for _ in range(_MOST_STEPS):
        trial = np.where(
            degrees > 0, (1 - _STEP) * best + _STEP * sums / np.maximum(degrees, 1e-30), best
        )
        trial_totals, sums = score(trial)
        rising &= trial_totals > totals
        best, totals = (
            np.where(rising[stories, None], trial, best),
            np.where(rising, trial_totals, totals),
        )
        if not rising.any():
            break
    accepted = totals >= score(mixtures)[0]
    return np.where(accepted[stories, None], best, mixtures), by_term / by_term.sum(axis=0)
