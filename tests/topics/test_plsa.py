import numpy as np
import pytest

import twins
from storyseg.arrays import Sparse
from storyseg.native import core


def random_state(seed):
    """Counts with an empty document and an unused term, and a start for EM."""
    rng = np.random.default_rng(seed)
    documents, terms = rng.integers(6, 60), rng.integers(5, 40)
    topics = rng.integers(1, 20) + 95 * (seed % 3 == 0)  # for strips of every width
    counts = rng.poisson(0.7, (documents, terms)).astype(float)
    counts[2], counts[:, 1], counts[0, 0] = 0, 0, 1
    return (
        counts,
        rng.dirichlet(np.ones(topics), documents),
        rng.dirichlet(np.ones(terms), topics).T,
    )


@pytest.mark.parametrize("seed", range(10))
def test_em_matches_its_twin(isa, seed):
    counts, mixtures, words = random_state(seed)
    trainer = core.Plsa(Sparse.from_matrix(counts), mixtures, words)
    for _ in range(4):
        assert trainer.step(1) == pytest.approx(
            twins.log_likelihood(counts, mixtures, words), rel=1e-5
        )
        mixtures, words = twins.plsa_step(counts, mixtures, words)
    np.testing.assert_allclose(trainer.mixtures(), mixtures, atol=1e-5)
    np.testing.assert_allclose(trainer.words(), words, atol=1e-5)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("with_graph", [False, True])
def test_folding_in_matches_its_twin(isa, seed, with_graph):
    counts, _, words = random_state(seed)
    graph = twins.affinity(counts, 0.8, 0.01 * (seed % 2), None, 5) if with_graph else None
    edges = Sparse.from_matrix(graph) if with_graph else None
    found = core.fold_in(Sparse.from_matrix(counts), words, 6, 0, edges, 0.3, 1)
    np.testing.assert_allclose(found, twins.fold_in(counts, words, 6, graph, 0.3), atol=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_generalized_em_matches_its_twin(isa, seed):
    counts, mixtures, words = random_state(seed)
    stories = np.arange(len(counts)) // 5
    graph = twins.affinity(counts, 0.9, 0.05, stories, 99)
    strength = [0.5, 30, 500][seed % 3]
    trainer = core.LapPlsa(
        Sparse.from_matrix(counts), mixtures, words, Sparse.from_matrix(graph), strength, 0.2, 8
    )
    for _ in range(3):
        objective = twins.log_likelihood(counts, mixtures, words) - strength * twins.roughness(
            mixtures, graph
        )
        assert trainer.step(1) == pytest.approx(objective, rel=1e-4)
        expected = twins.expected_counts(counts, mixtures, words).sum(axis=1)
        words = twins.plsa_step(counts, mixtures, words)[1]
        for story in np.unique(stories):
            rows = stories == story
            own_graph = graph[rows][:, rows]
            mixtures[rows] = twins.lapplsa_mixtures(
                expected[rows], mixtures[rows], own_graph, strength, 0.2, 8
            )
        np.testing.assert_allclose(trainer.mixtures(), mixtures, atol=1e-4)
        np.testing.assert_allclose(trainer.words(), words, atol=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_over_relaxed_em_matches_its_twin(isa, seed):
    counts, mixtures, words = random_state(seed)
    trainer = core.Plsa(Sparse.from_matrix(counts), mixtures, words, accelerate=True)
    for _ in range(3):
        likelihood = twins.log_likelihood(counts, mixtures, words)
        assert trainer.step(1) == pytest.approx(likelihood, rel=1e-4)
        plain = twins.plsa_step(counts, mixtures, words)
        further = [new**2 / np.maximum(old, 1e-12) for new, old in zip(plain, (mixtures, words))]
        further = further[0] / further[0].sum(1, keepdims=True), further[1] / further[1].sum(0)
        mixtures, words = further if twins.log_likelihood(counts, *further) >= likelihood else plain
