import numpy as np
import pytest
from scipy import linalg, sparse

from storyseg import kernels


def banded_graph(size, seed=0, band=12):
    vectors = np.random.default_rng(seed).random((size, 6)) ** 4
    return kernels.affinity(vectors, floor=0.003, band=band)


def laplacian_and_degrees(graph):
    matrix = graph.toarray().astype(float)
    degrees = np.diag(matrix.sum(axis=1))
    return degrees - matrix, degrees


def assert_solves(graph, embedding):
    laplacian, degrees = laplacian_and_degrees(graph)
    values, vectors = embedding
    np.testing.assert_allclose(laplacian @ vectors, degrees @ vectors * values, atol=1e-6)
    np.testing.assert_allclose(vectors.T @ degrees @ vectors, np.eye(len(values)), atol=1e-6)
    np.testing.assert_allclose(degrees.diagonal() @ vectors, 0, atol=1e-6)
    linked = np.ix_(*[degrees.diagonal() > 0] * 2)
    expected = linalg.eigh(laplacian[linked], degrees[linked], eigvals_only=True)
    np.testing.assert_allclose(values, expected[1 : len(values) + 1], atol=1e-7)


@pytest.mark.parametrize("solver", ["auto", "dense", "iterative"])
@pytest.mark.parametrize(
    ("size", "dimensions", "band"),
    [(2, 1, 1), (30, 5, 3), (90, 32, 200), (260, 16, 21), (101, 4, 1), (77, 4, 8)],
)
def test_residuals_and_scipys_values(isa, solver, size, dimensions, band):
    graph = banded_graph(size, band=band)
    assert_solves(graph, kernels.eigenmaps(graph, dimensions, solver=solver))


@pytest.mark.parametrize("dimensions", [2, 3, 14])
def test_equal_disconnected_parts_and_lone_nodes(dimensions):
    parts = [
        banded_graph(70),
        np.zeros((2, 2)),
        banded_graph(70),
        banded_graph(70),
        banded_graph(2),
    ]
    graph = sparse.block_diag(parts, "csr")
    embedding = kernels.eigenmaps(graph, dimensions)
    assert_solves(graph, embedding)
    assert not embedding.values[:3].any() and not embedding.vectors[70:72].any()


def test_parts_that_interleave():
    graph = kernels.affinity(np.ones((200, 1)), labels=np.arange(200) % 2, band=9)
    assert_solves(graph, kernels.eigenmaps(graph, 7))


@pytest.mark.parametrize(("size", "solutions"), [(0, 0), (1, 0), (4, 3)])
def test_too_few_nodes_leave_columns_of_zeros(size, solutions):
    values, vectors = kernels.eigenmaps(banded_graph(size), 8)
    assert vectors.shape == (size, 8)
    assert np.isfinite(values).sum() == vectors.any(axis=0).sum() == solutions


def test_non_convergence_raises():
    with pytest.raises(kernels.NotConverged):
        kernels.eigenmaps(banded_graph(300), 32, solver="iterative", max_restarts=0)


@pytest.mark.parametrize(
    "graph", [np.ones((2, 3)), [[0, 1], [2, 0]], [[0, -1], [-1, 0]], [[0, 1], [0, 0]]]
)
def test_other_matrices_are_refused(graph):
    with pytest.raises(ValueError):
        kernels.eigenmaps(graph, 1)


def test_the_linear_map_matches_scipy():
    graph, data = banded_graph(80), np.random.default_rng(0).random((80, 7))
    laplacian, degrees = laplacian_and_degrees(graph)
    centred = data - np.average(data, axis=0, weights=degrees.diagonal())
    left, right = centred.T @ laplacian @ centred, centred.T @ degrees @ centred
    values, vectors = kernels.linear_eigenmap(data, graph, 4)
    np.testing.assert_allclose(values, linalg.eigh(left, right, eigvals_only=True)[:4], atol=1e-5)
    np.testing.assert_allclose(left @ vectors, right @ vectors * values, atol=1e-4)
