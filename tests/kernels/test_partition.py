from functools import cache

import numpy as np
import pytest
from scipy import sparse

import twins
from storyseg import kernels

COSTS = [
    "bayes",
    *(f"{kind} {form}" for kind in kernels.VECTOR_COSTS for form in ("dense", "sparse")),
]


def random_problem(name, rng, size):
    """A compiled cost and its twin, over data with some structure."""
    rates = rng.random((6, 11)) ** 3 * 2
    data = rng.poisson(rates[np.sort(rng.integers(6, size=size))]).astype(float)
    if name == "bayes":
        cost = kernels.bayes_cost(data, alpha=0.4, mass=6)
        return cost, cache(lambda start, end: twins.bayes_cost(data[start:end], 0.4, 6))
    kind, form = name.split()
    weights = rng.integers(4, size=size).astype(float)
    cost = kernels.vector_cost(
        sparse.csr_matrix(data) if form == "sparse" else data, kind, weights=weights
    )
    return cost, cache(
        lambda start, end: twins.vector_cost(kind, data[start:end], weights[start:end])
    )


@pytest.mark.parametrize("name", COSTS)
@pytest.mark.parametrize("fixed_count", [False, True])
def test_finds_the_best_of_all_partitions(isa, name, fixed_count):
    rng = np.random.default_rng(1)
    feasible = 0
    for _ in range(40):
        size = int(rng.integers(1, 9))
        cost, span_cost = random_problem(name, rng, size)
        lengths, penalties = rng.integers(0, 6, size), rng.normal(1, 2, size)
        shortest, longest = rng.integers(0, 6), rng.integers(4, 25)
        stories = int(rng.integers(1, 5)) if fixed_count else None
        totals = {
            cuts: twins.objective(span_cost, cuts, size, penalties)
            for cuts in twins.every_partition(lengths, shortest, longest)
            if stories in (None, len(cuts) + 1)
        }
        limits = {"min_length": shortest, "max_length": longest, "lengths": lengths}
        if not totals:
            with pytest.raises(ValueError, match="no partition"):
                kernels.partition(cost, penalty=penalties, stories=stories, **limits)
            continue
        feasible += 1
        found = kernels.partition(cost, penalty=penalties, stories=stories, **limits)
        assert totals[tuple(found.boundaries)] == pytest.approx(min(totals.values()), abs=1e-6)
        assert found.objective == pytest.approx(min(totals.values()), abs=1e-6)
    assert feasible >= 10


@pytest.mark.parametrize("name", COSTS)
@pytest.mark.parametrize("shortest", [0, 7, 20])
def test_pruning_is_exact(isa, name, shortest):
    rng = np.random.default_rng(shortest)
    cost, span_cost = random_problem(name, rng, 70)
    lengths = rng.integers(1, 5, 70)
    for penalty in (0.3, 3, 30):
        found = kernels.partition(
            cost, penalty=penalty, min_length=shortest, max_length=120, lengths=lengths
        )
        optimum = twins.unpruned_optimum(span_cost, lengths, penalty, shortest, 120)
        assert found.objective == pytest.approx(optimum, abs=1e-6)


def test_a_fixed_count_agrees_with_the_penalty_that_gives_it(isa):
    cost, _ = random_problem("scatter dense", np.random.default_rng(0), 400)
    penalised = kernels.partition(cost, penalty=40)
    counted = kernels.partition(cost, penalty=40, stories=len(penalised.boundaries) + 1)
    assert len(penalised.boundaries) > 2
    assert counted.objective == pytest.approx(penalised.objective)


@pytest.mark.parametrize("kind", ["scatter", "pairwise"])
def test_ties_go_to_the_fewest_stories(kind):
    vectors = np.repeat([[0.1, 0.7], [0.9, 0.3]], 20, axis=0)
    assert kernels.partition(kernels.vector_cost(vectors, kind), penalty=0).boundaries.tolist() == [
        20
    ]


def test_no_rows_give_no_boundaries():
    assert len(kernels.partition(kernels.vector_cost(np.zeros((0, 3))), penalty=1).boundaries) == 0


@pytest.mark.parametrize("stories", [None, 3])
@pytest.mark.parametrize("seed", range(8))
def test_own_costs_as_a_matrix_and_as_a_band(isa, seed, stories):
    rng, size, width = np.random.default_rng(seed), 9, 4
    band = np.where(rng.random((size, width)) < 0.1, np.inf, rng.normal(size=(size, width)))
    matrix = np.where(np.tri(size, k=-1), np.nan, np.inf)
    for start, length in np.ndindex(band.shape):
        if start + length < size:
            matrix[start, start + length] = band[start, length]
        else:
            band[start, length] = np.nan
    best = min(
        twins.objective(lambda start, end: matrix[start, end - 1], cuts, size, np.full(size, 0.5))
        for cuts in twins.every_partition(np.ones(size), 0, size)
        if stories in (None, len(cuts) + 1)
    )
    for cost in (matrix, kernels.band_cost(band)):
        assert kernels.partition(cost, penalty=0.5, stories=stories).objective == pytest.approx(
            best
        )
    with pytest.raises(ValueError, match="NaN"):
        kernels.matrix_cost(matrix.T)


@pytest.mark.parametrize("name", ["scatter dense", "norm sparse"])
@pytest.mark.parametrize("shortest", [0, 3])
def test_pruning_is_exact_for_a_fixed_count(isa, name, shortest):
    cost, span_cost = random_problem(name, np.random.default_rng(shortest), 60)
    unpruned = [[span_cost(i, j + 1) if j >= i else 0 for j in range(60)] for i in range(60)]
    for stories in (2, 7, 15):
        found, best = (
            kernels.partition(each, stories=stories, penalty=np.sin(range(60)), min_length=shortest)
            for each in (cost, unpruned)
        )
        assert found.objective == pytest.approx(best.objective)


@pytest.mark.parametrize("name", ["scatter dense", "pairwise sparse", "norm dense"])
@pytest.mark.parametrize("shortest", [1, 2])
def test_many_stories_are_exact_whether_or_not_a_penalty_gives_them(isa, name, shortest):
    rng, size = np.random.default_rng(shortest), 130
    cost, span_cost = random_problem(name, rng, size)
    penalties = rng.normal(size=size)
    best = twins.best_totals_by_count(span_cost, size, penalties, shortest)
    for stories in range(38, size // shortest + 1):
        found = kernels.partition(cost, stories=stories, penalty=penalties, min_length=shortest)
        assert len(found.boundaries) == stories - 1
        own = twins.objective(span_cost, tuple(found.boundaries), size, penalties)
        assert (found.objective, own) == pytest.approx((best[stories - 1],) * 2, abs=1e-6)
    with pytest.raises(ValueError, match="no partition"):
        kernels.partition(cost, stories=size // shortest + 1, min_length=shortest)


@pytest.mark.parametrize("kind", kernels.VECTOR_COSTS)
def test_a_long_drifting_signal_keeps_its_precision(isa, kind):
    rng = np.random.default_rng(0)
    vectors = 50 + rng.normal(size=(20_003, 5)) + np.repeat(rng.normal(size=(83, 5)), 241, axis=0)
    found = kernels.partition(kernels.vector_cost(vectors, kind), penalty=20, max_length=500)
    spans = np.split(vectors, found.boundaries)
    total = sum(twins.vector_cost(kind, each, np.ones(len(each))) for each in spans)
    assert found.objective == pytest.approx(total + 20 * len(found.boundaries), rel=1e-8)


@pytest.mark.parametrize("row", [0, 150, 299])
def test_one_outlier_costs_the_other_rows_no_precision(isa, row):
    vectors = np.arange(300)[:, None] // 20 % 2 + np.random.default_rng(0).normal(0, 0.1, (300, 1))
    vectors[row] = 1e7
    found = kernels.partition(kernels.vector_cost(vectors), penalty=1).boundaries
    assert set(found) == {*range(20, 300, 20), row, row + 1} - {0, 300}
