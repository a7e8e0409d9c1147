import numpy as np
import pytest
from scipy import sparse

import twins
from storyseg import kernels


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("as_input", [np.asarray, sparse.csr_matrix])
def test_matches_its_twin(isa, seed, as_input):
    rng = np.random.default_rng(seed)
    size, width = rng.integers(1, 40 if seed < 8 else 400), rng.integers(1, 30)
    vectors = rng.normal(size=(size, width)) * (rng.random((size, width)) < 0.3)
    settings = {
        "decay": rng.choice([0.5, 0.9, 1]),
        "floor": rng.choice([0, 0.01]),
        "labels": rng.integers(3, size=size) if seed % 2 else None,
        "band": int(rng.integers(45)),
    }
    found = kernels.affinity(as_input(vectors), **settings)
    assert found.has_canonical_format and found.data.all()
    np.testing.assert_allclose(found.toarray(), twins.affinity(vectors, **settings), atol=1e-6)


def test_default_band_ends_where_the_decay_is_negligible():
    row = kernels.affinity(np.ones((100, 1)), decay=0.9)[0]
    assert row.data.min() >= 1e-3 > row.data.min() * 0.9


def test_threads_change_nothing(isa):
    vectors = sparse.random(3000, 200, 0.03, random_state=0)
    assert (kernels.affinity(vectors, threads=1) != kernels.affinity(vectors, threads=3)).nnz == 0


def test_a_dense_graph_of_a_long_input_is_refused():
    with pytest.raises(ValueError, match="lower the decay"):
        kernels.affinity(np.ones((40_000, 1)), decay=1)


@pytest.mark.parametrize(
    ("indices", "is_valid"), [([1, 0, 2], True), ([1, 1, 2], True), ([0, 1, 3], False)]
)
def test_a_sparse_matrix_is_repaired_or_refused_and_never_changed(indices, is_valid):
    matrix = sparse.csr_matrix(np.ones((2, 3), np.float32))
    matrix.indices, matrix.indptr = np.int32([*indices, 0, 1, 2]), np.int32([0, 3, 6])
    if is_valid:
        expected = kernels.affinity(matrix.toarray()).toarray()
        np.testing.assert_allclose(kernels.affinity(matrix).toarray(), expected, rtol=1e-6)
    else:
        with pytest.raises(ValueError):
            kernels.affinity(matrix)
    assert matrix.indices[:3].tolist() == indices
