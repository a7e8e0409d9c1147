import numpy as np
import pytest

import twins
from storyseg.arrays import Sparse
from storyseg.native import core
from storyseg.topics import LDA


def random_state(seed):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(0.8, (rng.integers(4, 20), 25)).astype(float)
    counts[1] = 0
    return counts, rng.dirichlet(np.ones(25), rng.integers(2, 20)).T


@pytest.mark.parametrize("seed", range(8))
def test_variational_em_matches_its_twin(isa, seed):
    counts, words = random_state(seed)
    alpha, gammas = 0.4, np.ones((len(counts), words.shape[1]))
    trainer = core.Lda(Sparse.from_matrix(counts), words, alpha, True, 0.05, 2)
    for _ in range(3):
        for _ in range(2):
            gammas = twins.lda_gammas(counts, gammas, words, alpha)
        assert trainer.step(1) == pytest.approx(
            twins.lda_bound(counts, gammas, words, alpha, 0.05), rel=2e-5
        )
        words, alpha = twins.lda_words(counts, gammas, words, 0.05), twins.lda_alpha(gammas)
    np.testing.assert_allclose(trainer.gammas(), gammas, rtol=1e-3)
    np.testing.assert_allclose(trainer.words(), words, atol=1e-4)
    assert trainer.alpha() == pytest.approx(alpha, rel=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_folding_in_matches_its_twin(isa, seed):
    counts, words = random_state(seed)
    gammas = np.ones((len(counts), words.shape[1]))
    for _ in range(5):
        gammas = twins.lda_gammas(counts, gammas, words, 0.2)
    found = core.fold_in(Sparse.from_matrix(counts), words, 5, 0.2, None, 0, 1)
    np.testing.assert_allclose(found, gammas / gammas.sum(axis=1, keepdims=True), atol=1e-4)


@pytest.mark.parametrize("alpha", [0.05, 0.25, 1.0])
def test_alpha_is_recovered(alpha):
    rng = np.random.default_rng(0)
    words = np.kron(np.eye(4), np.full(10, 0.1))
    counts = rng.poisson(200 * rng.dirichlet(np.full(4, alpha), 500) @ words)
    # The variational estimate is known to lean low.
    assert alpha / 2 < LDA(4, max_iter=300, tol=1e-7).fit(counts).alpha_ < 1.2 * alpha
    assert LDA(4, doc_topic_prior=0.25).fit(counts).alpha_ == 0.25


def test_estimating_alpha_does_not_keep_the_topics_from_forming():
    """Long documents in which common words outweigh the topical ones, as in real text."""
    rng = np.random.default_rng(0)
    common = 1 / np.arange(5, 2005)
    topics = rng.dirichlet(np.full(2000, 0.05), 32)
    rates = 0.7 * common / common.sum() + 0.3 * topics[rng.integers(32, size=200)]
    counts = rng.poisson(200 * rates)
    estimated, fixed = (LDA(64, doc_topic_prior=each).fit(counts) for each in (None, 1 / 64))
    assert estimated.alpha_ < 0.1
    assert estimated.objective_[-1] >= fixed.objective_[-1]
