"""What is particular to the seven systems of Chen et al."""

import pytest

import planted
import storyseg
from storyseg import kernels
from storyseg.methods.eigenmaps import Eigenmaps
from storyseg.methods.table import all_methods
from storyseg.settings import settings_of
from trained import small_model, train_small

SYSTEMS = ["tf-dp", "plsa-dp", "lda-dp", "tf-le-dp", "plsa-le-dp", "lda-le-dp", "lapplsa-dp"]
UNSEEN = planted.corpus(8, 200)


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_papers_preset_trains_saves_and_works(name, tmp_path):
    alike = range(10, 16)  # Eq. 14 favours stories of equal length
    storyseg.train(name, planted.corpus(16, lengths=alike), preset="paper").save(tmp_path / "model")
    model = storyseg.load(tmp_path / "model")
    paper = {"blocks": "pause", "cost": "pairwise", "idf": False}
    if name != "tf-dp":
        paper["decay"] = 0.9
    if "-le-" in name:
        paper |= {"dimensions": 32, "embedding": "linear"}
    if not name.startswith("tf-"):
        paper["topics"] = 32 if name == "lapplsa-dp" else 64
    assert {key: model.settings[key] for key in paper} == paper
    assert storyseg.evaluate(model, planted.corpus(8, 200, lengths=alike)).f1 >= 0.7


@pytest.mark.parametrize("name", SYSTEMS)
def test_training_without_labels(name):
    small = {"topics": 16} if all_methods()[name].needs_training else {}
    model = storyseg.train(name, planted.unlabelled(planted.corpus(20)), story_words=210, **small)
    assert model.provenance["tuning_f1"] is None
    assert planted.f1(model, UNSEEN) >= 0.8


def test_the_typical_length_sets_the_penalty():
    archive = planted.unlabelled(planted.corpus(10))
    model = storyseg.train("bayesseg", archive, story_words=60)
    lengths = [story.word_count for each in archive for story in model.segment(each).stories]
    assert sum(lengths) / len(lengths) == pytest.approx(60, rel=0.1)


def test_a_long_programme_is_embedded_in_windows():
    long = planted.programme(1, stories=70)
    assert len(long.cues) > 2 * Eigenmaps().window
    assert planted.f1(small_model("plsa-le-dp"), long) >= 0.95


def test_non_convergence_falls_back_to_the_dense_solver(monkeypatch):
    programme, solve, asked = planted.programme(1, stories=16), kernels.eigenmaps, []
    expected = storyseg.segment(programme, "tf-le-dp").boundaries

    def only_densely(graph, dimensions, solver="auto"):
        asked.append(solver)
        if solver != "dense":
            raise kernels.NotConverged
        return solve(graph, dimensions, solver=solver)

    monkeypatch.setattr(kernels, "eigenmaps", only_densely)
    assert storyseg.segment(programme, "tf-le-dp").boundaries == expected
    assert asked[:2] == ["auto", "dense"]


def test_top_words_show_the_planted_subjects():
    topics = train_small("lda-dp", topics=8).top_words(5)
    subjects = [set(planted.subject_words(subject)) for subject in range(planted.SUBJECTS)]
    assert sum(any(set(words) <= subject for subject in subjects) for words in topics) >= 6


@pytest.mark.parametrize("method", all_methods().values(), ids=all_methods())
def test_parts_that_share_a_setting_agree_on_it(method):
    assert all(settings_of(part).items() <= method.settings().items() for part in method.parts)
