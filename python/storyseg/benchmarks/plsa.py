"""Iterations of PLSA with 64 topics, from the same start in every implementation."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from storyseg.arrays import Floats, Sparse
from storyseg.benchmarks.contests import Contest, Peer, require_close
from storyseg.benchmarks.timing import Work
from storyseg.benchmarks.workload import Workload
from storyseg.native import core

TOPICS = 64
_ITERATIONS = 3  # in each run

Parameters = tuple[Floats, Floats]  # P(z|d) as documents x topics, and P(w|z) as terms x topics
Iterate = Callable[[int], Parameters]  # runs that many iterations from the start


def random_start(counts: Sparse) -> Parameters:
    rng = np.random.default_rng(0)
    mixtures = rng.dirichlet(np.ones(TOPICS), counts.rows).astype(np.float32)
    return mixtures, rng.dirichlet(np.ones(counts.columns), TOPICS).T.astype(np.float32)


def contests(workload: Workload) -> Iterator[Contest]:
    counts = workload.counts(100, "words:400")
    start, nonzeros = random_start(counts), len(counts.values)
    trainer = core.Plsa(counts, *start)
    trainer.step(workload.threads)
    likelihood = trainer.step(workload.threads)  # after the first iteration

    def peer(prepare: Callable[[Any, Floats, Floats], Iterate], tolerance: float) -> Peer:
        iterate = prepare(counts.to_scipy(), *start)
        theirs = core.Plsa(counts, *iterate(1)).step(1)
        check = require_close("likelihood", likelihood, theirs, tolerance)
        return Peer(Work(partial(iterate, 1 + _ITERATIONS), partial(iterate, 1)), check)

    yield Contest(
        f"{_ITERATIONS} iterations",
        nonzeros * _ITERATIONS,
        "nonzero",
        Work(lambda: [trainer.step(workload.threads) for _ in range(_ITERATIONS)]),
        {
            # NMF updates one factor before the other, so its step is only close to EM's.
            "scikit-learn NMF": partial(peer, _scikit_learn, 2e-2),
            "enstop": partial(peer, _enstop, 1e-4),
            "a fused Numba loop": partial(peer, _numba, 1e-4),
        },
        operations=_ITERATIONS * 6 * TOPICS * nonzeros,
        traffic=_ITERATIONS * 8 * (nonzeros + TOPICS * (counts.rows + counts.columns)),
    )


def _scikit_learn(counts: Any, mixtures: Floats, words: Floats) -> Iterate:
    from sklearn.decomposition import non_negative_factorization

    lengths = np.asarray(counts.sum(axis=1))

    def iterate(iterations: int) -> Parameters:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it has not converged, and is not meant to
            left, right, _ = non_negative_factorization(
                counts, mixtures * lengths, words.T.copy(), TOPICS, init="custom", solver="mu",
                beta_loss="kullback-leibler", max_iter=iterations, tol=0,
            )  # fmt: skip
        totals = right.sum(axis=1) + 1e-30
        left = left * totals + 1e-30
        return left / left.sum(axis=1, keepdims=True), right.T / totals

    return iterate


def _enstop(counts: Any, mixtures: Floats, words: Floats) -> Iterate:
    from enstop.plsa import plsa_e_step, plsa_m_step

    entries = counts.tocoo()
    arrays = (entries.row, entries.col, entries.data)
    posterior = np.zeros((counts.nnz, TOPICS), np.float32)
    norms = np.zeros(TOPICS, np.float32), np.zeros(counts.shape[0], np.float32)

    def iterate(iterations: int) -> Parameters:
        by_topic, by_document = words.T.copy(), mixtures.copy()
        for _ in range(iterations):
            plsa_e_step(*arrays, by_topic, by_document, posterior, 1e-32)
            plsa_m_step(*arrays, by_topic, by_document, posterior, *norms)
        return by_document, by_topic.T

    return iterate


def _numba(counts: Any, mixtures: Floats, words: Floats) -> Iterate:
    """What an expert would write by hand. It runs on one thread."""
    import numba

    sweep = numba.njit(fastmath=True)(_sweep)

    def iterate(iterations: int) -> Parameters:
        theta, phi = mixtures, np.ascontiguousarray(words)
        for _ in range(iterations):
            theta, phi = sweep(counts.indptr, counts.indices, counts.data, theta, phi)
            theta /= theta.sum(axis=1, keepdims=True) + 1e-30
            phi /= phi.sum(axis=0)
        return theta, phi

    return iterate


def _sweep(offsets: Any, indices: Any, values: Any, theta: Any, phi: Any) -> Parameters:
    """The E-step and the M-step in one loop, with no stored posterior."""
    by_document, by_term = np.zeros_like(theta), np.zeros_like(phi)
    for document in range(len(theta)):
        for at in range(offsets[document], offsets[document + 1]):
            term, total = indices[at], np.float32(1e-30)
            for k in range(theta.shape[1]):
                total += theta[document, k] * phi[term, k]
            ratio = values[at] / total
            for k in range(theta.shape[1]):
                share = ratio * theta[document, k] * phi[term, k]
                by_document[document, k] += share
                by_term[term, k] += share
    return by_document, by_term
