"""Teaching goes on from the built-in model only where that helps, and says which."""

from dataclasses import replace

import numpy as np
import pytest

import planted
import storyseg
from storyseg import Programme
from storyseg.training.teaching import with_others_marked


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


def test_chapters_that_mark_no_adverts_get_those_of_the_starting_model():
    cues = [cue.text for cue in storyseg.read(planted.BULLETIN).cues]
    second, third = (
        next(at for at, text in enumerate(cues) if text.startswith(opening))
        for opening in ("Nurses at Avery", "Divers have found")
    )
    advert = [
        "This episode is brought to you by Dozy.",
        "Do you ever wish that you could sleep better at night?",
        "A Dozy mattress comes with free shipping and a free trial of a hundred nights.",
        "Thousands of customers have given it five stars, and you can cancel any time.",
        "Go to dozy.com and use the code HARBOUR to get 20% off your first order.",
        "That's dozy.com, and the code is HARBOUR. Terms apply.",
    ]
    texts, chapters = [*cues[:third], *advert, *cues[third:]], (second, third + len(advert))
    published = Programme(texts, given_blocks=True, boundaries=chapters)
    marked = with_others_marked(published, storyseg.load())
    assert {*chapters, third} <= set(marked.boundaries)
    assert marked.kinds[marked.boundaries.index(third) + 1] == "other"


def test_info_shows_the_settings_that_teaching_starts_from(cli):
    with pytest.warns(UserWarning, match="Kept the starting weights"):
        settings = storyseg.train("fusion", planted.corpus(1)).settings
    shown = cli("info", "fusion")[1]
    for name in ("too_short", "too_long", "cohesion_weight", "kind_weight", "penalty", "epochs"):
        assert f" {name}={settings[name]:g} " in shown
