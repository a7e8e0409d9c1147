"""LDA with 64 topics. Libraries differ in what an iteration is, so their fits are compared too."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import takewhile
from typing import Any

import numpy as np
from scipy import sparse

from storyseg.arrays import Floats
from storyseg.benchmarks.contests import Contest, Disagreement, Peer
from storyseg.benchmarks.plsa import TOPICS
from storyseg.benchmarks.timing import Work
from storyseg.benchmarks.workload import Workload
from storyseg.strings import counted
from storyseg.topics import LDA

_OUR_ITERATIONS = 30  # by which the topics have formed
# The iterations that a peer may take: up to scikit-learn's default, and more for a Gibbs sampler.
_VARIATIONAL, _SAMPLING = (1, 2, 4, 7, 10), (1, 3, 10, 20, 40, 70, 100)

Fit = Callable[[int], Floats]  # from a number of iterations to topics x terms


def contests(workload: Workload) -> Iterator[Contest]:
    counts = workload.counts(15, "words:400").to_scipy()
    model = LDA(TOPICS, max_iter=_OUR_ITERATIONS, tol=0, n_jobs=workload.threads)
    target = cache(lambda: perplexity(model.fit(counts).components_, counts))

    def peer(tried: Sequence[int], fit: Fit, setup: Callable[[], object] | None = None) -> Peer:
        """It is timed for the most iterations that fit no better than ours, and so is favoured."""
        fits = ((iterations, perplexity(fit(iterations), counts)) for iterations in tried)
        first = next(fits)
        if first[1] < 0.8 * target():
            raise Disagreement(
                f"one iteration gives it perplexity {first[1]:.0f}, and storyseg has {target():.0f}"
            )
        *_, (iterations, found) = first, *takewhile(lambda each: each[1] >= target(), fits)
        check = f"perplexity {found:.0f} after {counted(iterations, 'iteration')}, and ours {target():.0f}"
        return Peer(Work(partial(fit, iterations), setup), check)

    yield Contest(
        f"{_OUR_ITERATIONS} iterations",
        counts.nnz * _OUR_ITERATIONS,
        "nonzero",
        Work(lambda: model.fit(counts)),
        {
            "scikit-learn": lambda: peer(_VARIATIONAL, partial(_scikit_learn, counts)),
            "tomotopy": lambda: peer(_SAMPLING, *_tomotopy(counts, workload.threads)),
        },
        operations=_OUR_ITERATIONS * (4 * model.inner_iter + 6) * TOPICS * counts.nnz,
        traffic=_OUR_ITERATIONS * 8 * (counts.nnz + TOPICS * sum(counts.shape)),
    )


def perplexity(topics: Floats, counts: Any) -> float:
    """Of the documents, once each one's mixture is fitted. Only the topics differ by library."""
    entries = counts.tocoo()
    words = (topics / topics.sum(axis=1, keepdims=True)).T.astype(np.float32) + np.float32(1e-12)
    of_entries = words[entries.col]
    mixtures = np.full((counts.shape[0], len(topics)), 1 / len(topics), np.float32)
    for _ in range(15):
        chances = np.einsum("nk,nk->n", mixtures[entries.row], of_entries)
        ratios = sparse.csr_matrix(
            (counts.data / chances, counts.indices, counts.indptr), counts.shape
        )
        mixtures = 0.01 + mixtures * (ratios @ words)
        mixtures /= mixtures.sum(axis=1, keepdims=True)
    return float(np.exp(-np.average(np.log(chances), weights=entries.data)))


def _scikit_learn(counts: Any, iterations: int) -> Floats:
    from sklearn.decomposition import LatentDirichletAllocation

    model = LatentDirichletAllocation(TOPICS, max_iter=iterations, random_state=0)
    return model.fit(counts.astype(float)).components_


def _tomotopy(counts: Any, threads: int) -> tuple[Fit, Callable[[], object]]:
    """Its fit, and the same with no sampling, which is not held against it."""
    import tomotopy

    documents = [
        np.repeat(row.indices, row.data.astype(int)).astype(str).tolist() for row in counts
    ]

    def fit(iterations: int) -> Floats:
        model = tomotopy.LDAModel(k=TOPICS, seed=0)
        for words in filter(None, documents):
            model.add_doc(words)
        model.train(iterations, workers=threads)
        topics = np.zeros((TOPICS, counts.shape[1]))
        topics[:, list(map(int, model.used_vocabs))] = list(
            map(model.get_topic_word_dist, range(TOPICS))
        )
        return topics

    return fit, partial(fit, 0)
