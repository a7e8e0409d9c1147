"""One PLSA iteration with 64 topics, from the same start in every implementation."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from bench import data
from bench.speed.harness import Result, Setup, require_agreement
from storyseg.arrays import Floats, Sparse
from storyseg.native import core
from storyseg.topics import PLSA

TOPICS = 64
_LATE = 200  # iterations, by which most probabilities have all but vanished

# Given counts, P(z|d) and P(w|z), a peer returns a function that runs some iterations from there.
Run = Callable[[int], tuple[Floats, Floats]]


def random_start(counts: Sparse) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(0)
    mixtures = rng.dirichlet(np.ones(TOPICS), counts.rows).astype(np.float32)
    return mixtures, rng.dirichlet(np.ones(counts.columns), TOPICS).T.astype(np.float32)


def benchmark(setup: Setup) -> Iterator[Result]:
    counts = data.counts(setup.size(500), "words:400")
    trainer = core.Plsa(counts, *random_start(counts))
    yield _compare("plsa, early", counts, trainer.mixtures(), trainer.words(), setup)
    for _ in range(_LATE):
        trainer.step(setup.threads)
    yield _compare("plsa, late", counts, trainer.mixtures(), trainer.words(), setup)
    yield _to_a_likelihood(counts, setup)


def _to_a_likelihood(counts: Sparse, setup: Setup) -> Result:
    """That at which plain EM stops."""
    plain = PLSA(TOPICS, accelerate=False, n_jobs=setup.threads).fit(counts)
    course = PLSA(TOPICS, tol=0, n_jobs=setup.threads).fit(counts).objective_
    needed = next(
        (n for n, each in enumerate(course, 1) if each >= plain.objective_[-1]), len(course)
    )
    ours = PLSA(TOPICS, max_iter=needed, tol=0, n_jobs=setup.threads)
    seconds, theirs = setup.best_times(lambda: ours.fit(counts), lambda: plain.fit(counts))
    note = f"{needed} iterations against {plain.n_iter_}"
    return Result(
        "plsa, to a likelihood", len(counts.values), "nonzero", seconds, {"plain EM": theirs}, note
    )


def _compare(name: str, counts: Sparse, mixtures: Floats, words: Floats, setup: Setup) -> Result:
    trainer = core.Plsa(counts, mixtures, words)
    likelihood = [trainer.step(setup.threads) for _ in range(2)][-1]
    seconds = setup.best_time(lambda: trainer.step(setup.threads))
    peers = {}
    for peer, (prepare, tolerance) in _PEERS.items() if setup.peers else ():
        run = prepare(counts.to_scipy(), mixtures, words)
        require_agreement(peer, likelihood, core.Plsa(counts, *run(1)).step(1), tolerance)
        # The difference leaves out what a peer spends on setting up.
        peers[peer] = (
            setup.best_time(lambda run=run: run(4)) - setup.best_time(lambda run=run: run(1))
        ) / 3
    nonzeros = len(counts.values)
    return Result(
        name,
        nonzeros,
        "nonzero",
        seconds,
        peers,
        operations=6 * TOPICS * nonzeros,
        traffic=8 * (nonzeros + TOPICS * (counts.rows + counts.columns)),
    )


def _enstop(counts: Any, mixtures: Floats, words: Floats) -> Run:
    from enstop.plsa import plsa_e_step, plsa_m_step

    entries = counts.tocoo()
    arrays = (entries.row, entries.col, entries.data)
    posterior = np.zeros((counts.nnz, TOPICS), np.float32)
    norms = np.zeros(TOPICS, np.float32), np.zeros(counts.shape[0], np.float32)

    def run(iterations: int) -> tuple[Floats, Floats]:
        by_topic, by_document = words.T.copy(), mixtures.copy()
        for _ in range(iterations):
            plsa_e_step(*arrays, by_topic, by_document, posterior, 1e-32)
            plsa_m_step(*arrays, by_topic, by_document, posterior, *norms)
        return by_document, by_topic.T

    return run


def _numba(counts: Any, mixtures: Floats, words: Floats) -> Run:
    """The E-step and the M-step in one loop, with no stored posterior."""
    import numba

    @numba.njit(fastmath=True)
    def sweep(
        offsets: Any, indices: Any, values: Any, theta: Any, phi: Any
    ) -> tuple[Floats, Floats]:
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

    def run(iterations: int) -> tuple[Floats, Floats]:
        theta, phi = mixtures, words
        for _ in range(iterations):
            theta, phi = sweep(counts.indptr, counts.indices, counts.data, theta, phi)
            theta /= theta.sum(axis=1, keepdims=True) + 1e-30
            phi /= phi.sum(axis=0)
        return theta, phi

    return run


def _scikit_learn(counts: Any, mixtures: Floats, words: Floats) -> Run:
    from sklearn.decomposition import non_negative_factorization

    lengths = np.asarray(counts.sum(axis=1))

    def run(iterations: int) -> tuple[Floats, Floats]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it has not converged, and is not meant to
            left, right, _ = non_negative_factorization(
                counts, mixtures * lengths, words.T.copy(), TOPICS, init="custom", solver="mu",
                beta_loss="kullback-leibler", max_iter=iterations, tol=0,
            )  # fmt: skip
        totals = right.sum(axis=1) + 1e-30
        left = left * totals + 1e-30
        return left / left.sum(axis=1, keepdims=True), right.T / totals

    return run


# NMF updates one factor before the other, so its step is close to EM's but not the same.
_PEERS = {
    "enstop": (_enstop, 1e-4),
    "Numba": (_numba, 1e-4),
    "scikit-learn NMF": (_scikit_learn, 2e-2),
}
