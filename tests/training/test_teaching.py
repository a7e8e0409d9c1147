"""Teaching goes on from the built-in model only where that helps, and says which."""

from dataclasses import replace

import numpy as np
import pytest

import planted
import storyseg


def has_starting_weights(model):
    return all(
        np.array_equal(model.weights[name], array)
        for name, array in storyseg.load().weights.items()
    )


def test_one_programme_is_too_few_however_often_it_is_given():
    with pytest.warns(UserWarning, match="Kept the starting weights.*has 1"):
        model = storyseg.train("fusion", planted.corpus(1) * 4, penalty=2)
    assert has_starting_weights(model) and model.settings["penalty"] == 2


def test_labels_that_mislead_are_not_learnt(cli, write, tmp_path):
    shifted = [
        replace(
            each, boundaries=tuple(b + 4 for b in each.boundaries[:-1]), kinds=None, titles=None
        )
        for each in planted.corpus(4)
    ]
    wrong, right = (
        write("wrong.jsonl", planted.corpus_lines(shifted)),
        write("dev.jsonl", planted.corpus_lines(planted.corpus(4, 50))),
    )
    status, _, stderr = cli(
        "train",
        wrong,
        "--dev",
        right,
        "--method",
        "fusion",
        "--set",
        "epochs=1",
        "--set",
        "learning_rate=0.5",
        "-o",
        tmp_path / "model",
    )
    assert (
        status == 0 and "Kept the starting weights, since teaching did not clearly help" in stderr
    )
    model = storyseg.load(tmp_path / "model")
    assert has_starting_weights(model) and "a difference of -" in model.provenance["teaching"]


def test_two_models_are_compared_in_pairs(cli, write):
    corpus = write("corpus.jsonl", planted.corpus_lines(planted.corpus(5)))
    stdout = cli("evaluate", corpus, "-m", "bayesseg", "-m", "bayesseg", "--predictions", corpus)[1]
    assert "bayesseg less bayesseg, is +0.000 (95% interval +0.000 to +0.000)" in stdout
    gain = 1 - storyseg.evaluate("bayesseg", corpus).f1
    assert f"corpus.jsonl less bayesseg, is {gain:+.3f}" in stdout
