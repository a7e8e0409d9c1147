"""No array crashes the process, and Ctrl-C stops a long call."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

import storyseg
from storyseg import Transcript, kernels
from storyseg.native import core
from storyseg.options import Options
from storyseg.recipes import DEFAULT_FUSION
from storyseg.text import Cutter

BLOCKS = Cutter().cut(Transcript.from_text("One here. Two there."))
GOOD = ([0, 1, 2], [0, 1], [1.0, 2.0], 2)
NO_LABELS = np.zeros(0, int)
HALVES = np.full((2, 2), 0.5)
BAD_MATRICES = [
    ([], [], [], 2),
    ([1, 1, 2], [0, 1], [1.0, 2.0], 2),
    ([0, 9, 2], [0, 1], [1.0, 2.0], 2),
    ([0, 1, 3], [0, 1], [1.0, 2.0], 2),
    ([0, 1, 2], [0, 2], [1.0, 2.0], 2),
    ([0, 1, 2], [-1, 1], [1.0, 2.0], 2),
    ([0, 2, 2], [1, 1], [1.0, 2.0], 2),
    ([0, 1, 2], [0, 1], [1.0], 2),
    ([0, 1, 2], [0, 1], [1.0, np.nan], 2),
    ([0, 1, 2], [0, 1], [1.0, 2.0], -2),
    ([0, 1, 2], [0, 1], [1.0, 2.0], 2**40),
    ([[0, 1, 2]], [0, 1], [1.0, 2.0], 2),
]
SPARSE_ENTRY_POINTS = {
    "affinity": lambda m: core.sparse_affinity(m, 0.9, 0, 5, NO_LABELS, 1),
    "plsa": lambda m: core.Plsa(m, HALVES, HALVES).step(1),
    "lapplsa": lambda m: core.LapPlsa(GOOD, HALVES, HALVES, m, 1, 0.1, 5).step(1),
    "fold_in": lambda m: core.fold_in(m, HALVES, 2, 0, None, 0, 1),
    "fold_in graph": lambda m: core.fold_in(GOOD, HALVES, 2, 0, m, 0.3, 1),
    "lda": lambda m: core.Lda(m, HALVES, 0.5, True, 0.01, 2).step(1),
    "eigenmaps": lambda m: core.eigenmaps(m, 1, "auto", 10),
    "ddcrp": lambda m: core.ddcrp_gaps(m, 2, 1, 1, 1, 2, 0),
    "windows": lambda m: core.sparse_window_cosines(m, [(1, 1)]),
    "nearby": lambda m: core.rows_nearby(m, 1),
    "recurrence": lambda m: core.recurrence_shares(m, [1]),
    "sparse_cost": lambda m: core.sparse_cost("norm", m, [1, 1]),
    "bayes_cost": lambda m: core.bayes_cost(m, 1, 1),
}


@pytest.mark.parametrize("name", SPARSE_ENTRY_POINTS)
def test_malformed_sparse_matrices_are_refused(name):
    SPARSE_ENTRY_POINTS[name](GOOD)
    for matrix in BAD_MATRICES:
        with pytest.raises(ValueError):
            SPARSE_ENTRY_POINTS[name](matrix)


def search(*arguments):
    return core.partition(core.bayes_cost(GOOD, 1, 1), *arguments)


@pytest.mark.parametrize(
    "call",
    [
        lambda: core.Plsa(GOOD, HALVES[:1], HALVES),
        lambda: core.Plsa(GOOD, HALVES, HALVES[:, :1]),
        lambda: core.Plsa(GOOD, HALVES[0], HALVES),
        lambda: core.Plsa(GOOD, HALVES, HALVES).step(0),
        lambda: core.LapPlsa(GOOD, HALVES, HALVES, ([0, 1, 1], [1], [1.0], 2), 1, 0.1, 5),
        lambda: core.fold_in(GOOD, HALVES[:1], 2, 0, None, 0, 1),
        lambda: core.fold_in(GOOD, HALVES, 2, 0, ([0, 0], [], [], 1), 0.3, 1),
        lambda: core.Lda(GOOD, HALVES[:1], 0.5, True, 0.01, 2),
        lambda: core.generalized_pairs(HALVES, np.eye(3)),
        lambda: core.generalized_pairs(HALVES, -np.eye(2)),
        lambda: kernels.eigenmaps(HALVES, 0),
        lambda: core.dense_window_cosines(HALVES, [(1, 0)]),
        lambda: core.weighted_cost(
            [(1, core.state_cost(HALVES)), (1, core.state_cost(HALVES[:1]))]
        ),
        lambda: core.weighted_cost([]),
        lambda: core.Network(HALVES, HALVES, [1], [1], HALVES, 8),
        lambda: core.Network(np.ones((3, 2)), np.ones((7, 2)), [-1], [1], np.ones((3, 2)), 8),
        lambda: core.Network(np.ones((3, 2)), np.ones((7, 2)), [1], [1], np.ones((3, 2)), 8).run(
            [[1]]
        ),
        lambda: core.Network(np.ones((3, 2)), np.ones((7, 2)), [1], [], np.ones((3, 2)), 8),
        lambda: core.claims([1, 1], [0], 1, 1),
        lambda: core.Evidence(DEFAULT_FUSION.evidence, core.StringIndex("a\nb\nc\n"), HALVES),
        lambda: core.known_phrases(BLOCKS, DEFAULT_FUSION.phrases, []),
        lambda: core.Search(core.Scores(core.state_cost(HALVES[:1])), BLOCKS, Options(), 9),
        lambda: core.Search(core.Scores(core.state_cost(HALVES), [1]), BLOCKS, Options(), 9),
        lambda: storyseg.load().describe(storyseg.Transcript(["a", "b"]), [2]),
        lambda: BLOCKS.text(0, 3),
        lambda: core.Cues(["a"], "cue", 1).with_marks([1, 1]),
        lambda: core.cut_margins(core.state_cost(HALVES), [1], 0),
        lambda: core.length_cost([], 1, 1),
        lambda: core.ddcrp_gaps(GOOD, 2, 1, -1, 1, 2, 0),
        lambda: kernels.affinity(HALVES, labels=[1]),
        lambda: kernels.affinity(HALVES, band=-1),
        lambda: kernels.affinity(HALVES, decay=np.nan),
        lambda: kernels.affinity(np.zeros((3, 0))),
        lambda: kernels.vector_cost(HALVES, weights=[1]),
        lambda: kernels.vector_cost(HALVES, weights=[1, -1]),
        lambda: kernels.vector_cost([[np.inf]]),
        lambda: kernels.vector_cost([[1e200], [0]]),
        lambda: kernels.vector_cost(HALVES, "other"),
        lambda: kernels.bayes_cost(HALVES),
        lambda: kernels.bayes_cost([[1e30]]),
        lambda: search([0], [0, 0], [0, 1], None),
        lambda: search([0, np.nan], [0, 0], [0, 1], None),
        lambda: search([0, 0], [-1, 0], [0, 1], None),
        lambda: search([0, 0], [0, 0], [0, 2], 1),
        lambda: search([0, 0], [0, 0], [0, -1], None),
        lambda: search([0, 0], [0, 0], [0, 1], 0),
    ],
)
def test_mismatched_arguments_are_refused(call):
    with pytest.raises(ValueError):
        call()


def test_a_corrupted_scipy_matrix_is_refused():
    matrix = sparse.csc_matrix(np.eye(3))
    matrix.indices[1] = 10**9
    with pytest.raises(ValueError):
        kernels.affinity(matrix)


def test_any_layout_and_type_of_array_is_taken():
    vectors = np.arange(60).reshape(10, 6)
    expected = kernels.affinity(vectors[::-1, ::2].astype(float)).toarray()
    for awkward in (vectors[::-1, ::2], np.asfortranarray(vectors[::-1, ::2], ">f8")):
        np.testing.assert_array_equal(kernels.affinity(awkward).toarray(), expected)


@pytest.mark.skipif(os.name == "nt", reason="os.kill cannot send SIGINT there")
@pytest.mark.parametrize(
    "endless_call",
    [
        "PLSA(8, max_iter=10**9, tol=0, n_jobs=2).fit(counts)",
        "PLSA(8, max_iter=1, fold_in_iter=10**12, n_jobs=2).fit(counts).transform(counts)",
        "kernels.partition(kernels.vector_cost(np.ones((10**6, 8))), stories=3)",
    ],
)
def test_ctrl_c_stops_a_long_call(endless_call):
    script = f"""
import os, signal, threading, numpy as np, scipy.sparse
from storyseg import kernels
from storyseg.topics import PLSA
counts = np.random.default_rng(0).poisson(1, (600, 50))
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
{endless_call}
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert finished.returncode == -signal.SIGINT
    assert b"KeyboardInterrupt" in finished.stderr
