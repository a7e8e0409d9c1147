import numpy as np
import pytest

import twins
from storyseg import kernels
from storyseg.arrays import Sparse
from storyseg.native import core


def random_counts(seed, rows):
    return np.random.default_rng(seed).poisson(0.4, (rows, 9)).astype(float)


@pytest.mark.parametrize(("size", "horizon"), [(1, 2), (2, 2), (9, 3), (10, 50)])
def test_margins_are_differences_of_best_partitions(isa, size, horizon):
    counts = random_counts(size, size)
    expected = [
        twins.cut_margins(
            lambda a, b: twins.bayes_cost(counts[a:b], 0.3, 4), size, penalty, horizon
        )
        for penalty in (0.5, 2)
    ]
    found = core.cut_margins(kernels.bayes_cost(counts, alpha=0.3, mass=4), (0.5, 2), horizon)
    np.testing.assert_allclose(found, expected, atol=1e-9)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("too_short", [0, 30, 300])
def test_the_length_prior_is_searched_exactly(too_short, seed):
    rng = np.random.default_rng(seed)
    lengths, too_long, penalty = rng.integers(0, 20, 60), rng.uniform(20, 90), rng.uniform(-2, 1)

    def span_cost(start, end):
        words = lengths[start:end].sum()
        return too_short / (words + 1) + (words / too_long) ** 2

    cost = core.length_cost([0, *lengths.cumsum()], too_short, too_long)
    assert kernels.partition(cost, penalty=penalty).objective == pytest.approx(
        twins.unpruned_optimum(span_cost, lengths, penalty, 0, 10**6)
    )


@pytest.mark.parametrize("seed", range(5))
def test_recurrence_matches_its_twin(seed):
    counts = random_counts(seed, 25)
    shares = core.recurrence_shares(Sparse.from_matrix(counts), [1, 4])
    np.testing.assert_allclose(shares, twins.recurrence_shares(counts, [1, 4]), atol=1e-6)
    nearby = [
        np.count_nonzero(counts[max(r - seed, 0) : r + seed + 1, c])
        for r, c in zip(*counts.nonzero())
    ]
    assert core.rows_nearby(Sparse.from_matrix(counts), seed).tolist() == nearby


@pytest.mark.parametrize("bits", [7, 8])
@pytest.mark.parametrize(("rows", "channels"), [(1, 3), (13, 8), (40, 21), (25, 48)])
def test_the_convolutions_match_their_twin(isa, rows, channels, bits):
    rng, dilations = np.random.default_rng(rows), [1, 16, 2]
    spans = [1, 1, 5]
    inputs, entry, last = (
        rng.normal(size=(rows, 5)),
        rng.normal(size=(6, channels)),
        rng.normal(size=(channels + 1, 2)),
    )
    layers = rng.normal(size=(3, 3 * channels + 1, channels)) / channels
    hidden = inputs @ entry[:-1] + entry[-1]
    for step, span, layer in zip(dilations, spans, layers):
        active = np.maximum(hidden, 0)
        sides = [means(active, -step - span + 1, span), active, means(active, step, span)]
        taps = [as_bytes(each, 127, axis=0) for each in np.split(layer[:-1], 3)]
        hidden = (
            hidden
            + layer[-1]
            + sum(as_bytes(side, 2**bits - 1, axis=1) @ tap for side, tap in zip(sides, taps))
        )
    found = core.Network(entry, np.vstack(layers), dilations, spans, last, bits).run(inputs)
    np.testing.assert_allclose(found, np.maximum(hidden, 0) @ last[:-1] + last[-1], atol=1e-3)


def means(values, shift, span):
    windows = (
        values[max(row + shift, 0) : max(row + shift + span, 0)] for row in range(len(values))
    )
    return np.array([each.sum(axis=0) / max(len(each), 1) for each in windows])


def as_bytes(values, most, axis):
    scales = np.maximum(abs(values).max(axis, keepdims=True), 1e-10) / most
    return np.round(values / scales) * scales
