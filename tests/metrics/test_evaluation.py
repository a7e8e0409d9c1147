import json

import pytest

import planted
import storyseg
from storyseg.evaluation.scoring import evaluate_predictions

BLOCKS = [{"text": "word " * 30, "start": 10.0 * i, "end": 10.0 * i + 9} for i in range(10)]
REFERENCE = {
    "id": "a",
    "blocks": BLOCKS,
    "boundaries": [2, 6],
    "kinds": ["other", "story", "story"],
}


@pytest.fixture
def score(write):
    def score_stories(stories, name="a"):
        predictions = write("out.jsonl", json.dumps({"id": name, "stories": stories}))
        return evaluate_predictions(predictions, write("reference.jsonl", json.dumps(REFERENCE)))

    return score_stories


def test_a_worked_example(score):
    kinds = {0: "other", 3: "story", 6: "story", 9: "story"}
    report = score(
        [{"first_block": b, "start": 10.0 * b, "kind": kind} for b, kind in kinds.items()]
    )
    assert (report.f1, report.f1_exact, report.f1_15s) == (0.8, 0.4, 0.8)
    assert (report.other_f1, report.ratio, report.window_words) == (0.8, 1.5, 50)


def test_results_with_blocks_of_their_own_go_by_time_alone(score):
    report = score(
        [
            {"first_block": 0, "first_word": 0, "start": 0},
            {"first_block": 2, "first_word": 71, "start": 24},
        ]
    )
    assert "f1" not in report
    assert report["f1_15s"] == pytest.approx(2 / 3)


def test_faults_in_the_predictions_are_named(score):
    with pytest.raises(storyseg.InputError, match="no result for the programme 'a'"):
        score([], name="b")
    with pytest.raises(storyseg.InputError, match="neither blocks nor times"):
        score([{"first_block": 0}, {"first_block": 99}])


def test_a_known_count_is_passed_on():
    assert storyseg.evaluate("tf-dp", planted.corpus(2), known_count=True).ratio == 1


def test_an_unlabelled_corpus_cannot_be_scored():
    with pytest.raises(storyseg.InputError, match="no `boundaries`"):
        storyseg.evaluate("tf-dp", planted.unlabelled(planted.corpus(1)))
