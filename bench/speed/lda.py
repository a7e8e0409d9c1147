"""The time that LDA needs to reach the held-out perplexity of scikit-learn's ten iterations."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

import numpy as np
from scipy import sparse

from bench import data
from bench.speed.harness import Result, Setup, timed
from storyseg import Programme
from storyseg.arrays import Floats, Sparse
from storyseg.text import Analyzer, Cutter, Vocabulary
from storyseg.topics import LDA

TOPICS = 64
_ITERATIONS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)


def story_counts(setup: Setup) -> tuple[Any, Any]:
    """stories x terms, to train on and held out."""
    sizes = setup.size(106, 4), setup.size(20, 2)
    if data.has_corpora():
        train, dev = (
            list(islice(cycle(data.corpus(f"bbc.{part}")), n))
            for part, n in zip(("train", "dev"), sizes)
        )
    else:
        train, dev = ([data.generated(1000 * n + seed) for seed in range(n)] for n in sizes)
    counted = {each.id: Analyzer().count(Cutter().cut(each)) for each in train + dev}
    vocabulary = Vocabulary.commonest((counted[each.id] for each in train), 2, 50_000)

    def stories(programme: Programme) -> Sparse:
        edges = np.array([0, *(programme.boundaries or ()), len(programme.cues)])
        return vocabulary.counts(counted[programme.id]).merge_rows(edges)

    return tuple(Sparse.stack([*map(stories, part)]).to_scipy() for part in (train, dev))


def completion_perplexity(topics: Floats, held_out: Any) -> float:
    """Fit each document's mixture to half of its tokens, and predict the other half.

    Only the topics differ between libraries: this routine, and its prior of 0.1, serve for all.
    """
    entries = held_out.tocoo()
    seen = np.random.default_rng(0).binomial(entries.data.astype(int), 0.5)
    words = (topics / topics.sum(axis=1, keepdims=True)).T.astype(float)
    mixtures = np.full((entries.shape[0], len(topics)), 1 / len(topics))

    def probabilities() -> Floats:
        return np.einsum("nk,nk->n", mixtures[entries.row], words[entries.col])

    for _ in range(30):
        ratios = sparse.csr_matrix(
            (seen / probabilities(), (entries.row, entries.col)), entries.shape
        )
        mixtures = 0.1 + mixtures * (ratios @ words)
        mixtures /= mixtures.sum(axis=1, keepdims=True)
    return float(np.exp(-np.average(np.log(probabilities()), weights=entries.data - seen)))


def benchmark(setup: Setup) -> Iterator[Result]:
    train, held_out = story_counts(setup)
    short = LDA(TOPICS, max_iter=10, tol=0, n_jobs=setup.threads)
    operations = 10 * (4 * short.inner_iter + 6) * TOPICS * train.nnz
    traffic = 10 * 8 * (train.nnz + TOPICS * sum(train.shape))
    seconds = setup.best_time(lambda: short.fit(train))
    yield Result("lda, 10 iterations", train.nnz, "nonzero", seconds, {}, "", operations, traffic)
    if not setup.peers:
        return
    from sklearn.decomposition import LatentDirichletAllocation

    peer = LatentDirichletAllocation(TOPICS, max_iter=10, random_state=0)
    peer_seconds, _ = timed(lambda: peer.fit(train.astype(float)))
    target = completion_perplexity(peer.components_, held_out)
    for iterations in _ITERATIONS:
        model = LDA(TOPICS, max_iter=iterations, tol=0, n_jobs=setup.threads).fit(train)
        if (ours := completion_perplexity(model.components_, held_out)) <= target:
            break
    gibbs_seconds, gibbs = _tomotopy(train, held_out, target, setup.threads)
    final = completion_perplexity(LDA(TOPICS).fit(train).components_, held_out)
    yield Result(
        "lda, to scikit-learn's perplexity",
        train.nnz,
        "nonzero",
        setup.best_time(lambda: model.fit(train)),
        {"scikit-learn": peer_seconds, "tomotopy": gibbs_seconds},
        f"perplexity: scikit-learn {target:.0f}, tomotopy {gibbs:.0f}, storyseg {ours:.0f}"
        f" after {iterations} iterations and {final:.0f} by default",
    )


def _tomotopy(train: Any, held_out: Any, target: float, threads: int) -> tuple[float, float]:
    """Its sampling time alone, without that of loading the documents."""
    import tomotopy

    model = tomotopy.LDAModel(k=TOPICS, seed=0)
    for row in train:
        model.add_doc(np.repeat(row.indices, row.data.astype(int)).astype(str).tolist())
    seconds = 0.0
    for step in np.diff(_ITERATIONS, prepend=0).tolist():
        seconds += timed(lambda step=step: model.train(step, workers=threads))[0]
        topics = np.full((TOPICS, train.shape[1]), 1e-12)
        topics[:, [int(term) for term in model.used_vocabs]] = [
            model.get_topic_word_dist(k) for k in range(TOPICS)
        ]
        if (perplexity := completion_perplexity(topics, held_out)) <= target:
            break
    return seconds, perplexity
