"""One contract for every topic model."""

import pickle

import numpy as np
import pytest
from scipy import sparse

import twins
from storyseg import kernels, topics

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=topics.__all__)
def estimator(request):
    return getattr(topics, request.param)


def planted_counts(documents=60):
    """Three runs of documents, each with ten terms of its own."""
    subjects = np.arange(documents) * 3 // documents
    rates = np.where(np.arange(30) // 10 == subjects[:, None], 2.0, 0.02)
    return sparse.csr_matrix(np.random.default_rng(0).poisson(rates)), subjects


def test_finds_planted_topics(isa, estimator):
    counts, subjects = planted_counts()
    model = estimator(n_components=3).fit(counts)
    assert model.components_.shape == (3, 30)
    np.testing.assert_allclose(model.components_.sum(axis=1), 1, atol=1e-4)
    found = model.transform(counts).argmax(axis=1)
    assert len(set(zip(found, subjects))) == len(set(found)) == 3


def test_the_seed_decides_and_threads_do_not(isa, estimator):
    counts, _ = planted_counts(3000)
    one, three, other = (
        estimator(5, max_iter=4, n_jobs=jobs, random_state=seed).fit(counts)
        for jobs, seed in ((1, 7), (3, 7), (1, 8))
    )
    assert one.objective_ == three.objective_ != other.objective_
    np.testing.assert_array_equal(one.components_, three.components_)
    np.testing.assert_array_equal(one.transform(counts), three.transform(counts))


def test_the_objective_never_falls(isa, estimator):
    objective = np.array(estimator(5, max_iter=60, tol=0).fit(planted_counts()[0]).objective_)
    assert len(objective) == 60
    assert (np.diff(objective) >= 1e-6 * objective[1:]).all()  # single-precision rounding


def test_an_empty_document_gets_the_uniform_mixture(estimator):
    model = estimator(4).fit(planted_counts()[0])
    np.testing.assert_allclose(model.transform(np.zeros((1, 30))), 0.25, atol=1e-6)


def test_parameters_and_pickling(estimator):
    counts, _ = planted_counts()
    model = estimator(**estimator(3).set_params(max_iter=5).get_params()).fit(counts)
    assert model.n_iter_ == 5
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(model)).transform(counts), model.transform(counts)
    )


def test_mistakes_are_named(estimator):
    counts, _ = planted_counts()
    for message, call in {
        "not fitted": lambda: estimator().transform(counts),
        "from 0": lambda: estimator().fit(-counts),
        "nothing to fit": lambda: estimator().fit(counts * 0),
        "positive": lambda: estimator(0).fit(counts),
        "expecting 30 features": lambda: estimator(2).fit(counts).transform(counts[:, :5]),
        "no parameter": lambda: estimator().set_params(topics=3),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize("strength", [1, 1e3, 1e6])
def test_lapplsa_is_smoother_than_plsa_and_still_never_falls(strength):
    counts, subjects = planted_counts()
    graph = kernels.affinity(counts, labels=subjects).toarray()
    plain = topics.PLSA(6, max_iter=40, tol=0).fit(counts)
    smooth = topics.LapPLSA(6, max_iter=40, tol=0, regularization=strength).fit(
        counts, stories=subjects
    )
    assert twins.roughness(smooth.embedding_, graph) < twins.roughness(plain.embedding_, graph)
    assert (np.diff(smooth.objective_) >= 1e-6 * np.array(smooth.objective_[1:])).all()


def test_lapplsa_ignores_class_labels_and_takes_stories_by_name():
    counts, subjects = planted_counts()
    plain, labelled, by_story = (
        topics.LapPLSA(3, max_iter=5).fit(counts, **given).objective_
        for given in ({}, {"y": subjects}, {"stories": subjects})
    )
    assert plain == labelled != by_story


def test_the_score_is_that_of_the_half_which_was_not_seen(estimator):
    counts, _ = planted_counts()
    flat = estimator(1).fit(np.ones((2, 30)))
    assert flat.score(counts) == pytest.approx(counts.sum() / 2 * np.log(1 / 30), rel=0.1)
