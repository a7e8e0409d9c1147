"""What every method must do."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import planted
import storyseg
from storyseg import Transcript
from storyseg.methods.table import all_methods
from trained import small_model, train_small

UNSEEN = planted.corpus(8, 200)


@pytest.fixture(params=all_methods())
def model(request):
    return small_model(request.param)


def test_finds_planted_stories(model):
    assert planted.f1(model, UNSEEN) >= 0.9


def test_empty_input_gives_no_stories(model):
    assert model.segment(Transcript.from_text(" \n")).stories == []
    assert model.segment(Transcript.from_cues(["", ""], given_blocks=True)).stories == []


@pytest.mark.parametrize("text", ["One sentence about nothing known.", "The", "…"])
def test_one_sentence_gives_one_story(model, text):
    assert [story.text for story in model.segment(Transcript.from_text(text)).stories] == [text]


@pytest.mark.parametrize("stories", [1, 3, 20])
def test_a_fixed_count(model, stories):
    assert len(model.segment(UNSEEN[0], stories=stories).stories) == stories


def test_length_limits_hold_for_every_story(model):
    for story in model.segment(UNSEEN[0], min_words=40, max_words=90).stories:
        assert 40 <= story.word_count <= 90
    for story in model.segment(UNSEEN[0], min_seconds=80, max_seconds=200).stories:
        assert 80 <= story.end - story.start <= 200


def test_labels_are_not_looked_at(model):
    mislabelled = replace(UNSEEN[0], boundaries=(1, 2), marks=(3, 7))
    assert model.segment(mislabelled) == model.segment(UNSEEN[0])


def test_threads_change_no_result(model):
    assert train_small(model.name, threads=3).digest == model.digest
    assert model.segment(UNSEEN[0], threads=3) == model.segment(UNSEEN[0])


def test_the_seed_decides_what_is_learnt(model):
    start = {}
    if model.method.start:  # with no network yet, since one that teaching does not better is kept
        start = {"start": replace(model, weights={"vectors": model.weights["vectors"]})}
        model = train_small(model.name, **start)
    other = train_small(model.name, seed=1, **start).weights
    differs = any((other[name] != array).any() for name, array in model.weights.items())
    assert differs == model.method.needs_training


def test_threads_may_share_a_model(model):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.segment, UNSEEN * 2)) == [
            model.segment(each) for each in UNSEEN * 2
        ]


def test_save_and_load(model, tmp_path):
    model.save(tmp_path / f"{model.name}.storyseg")
    loaded = storyseg.load(tmp_path / f"{model.name}.storyseg")
    assert (loaded.settings, loaded.provenance) == (model.settings, model.provenance)
    assert loaded.segment(UNSEEN[0]) == model.segment(UNSEEN[0])
