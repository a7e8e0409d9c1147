import math
import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

import planted
import storyseg
from storyseg.indexing import linking
from storyseg.native import core

BULLETIN = storyseg.segment(planted.BULLETIN)


def on_day(day, *numbers):
    """A programme with the second halves of some of the bulletin's stories, on odd days."""
    stories = [BULLETIN.stories[n] for n in numbers]
    stories = [replace(each, text=each.text[len(each.text) // 3 * (day % 2) :]) for each in stories]
    return replace(
        BULLETIN, id=f"day {day}", date=str(date(2024, 1, 1) + timedelta(day)), stories=stories
    )


def members(index):
    return {
        each["thread"]: [story["id"] for story in each["stories"]]
        for each in storyseg.threads(index)
    }


DAYS = [
    on_day(0, 1, 2),
    on_day(1, 2, 3),
    on_day(3, 1, 2),
    on_day(20, 2),
    on_day(40, 2, 4),
    on_day(70, 2),
]


def test_reports_of_one_event_are_linked_within_the_window(tmp_path):
    storyseg.index(DAYS[::-1], tmp_path / "a.db")
    assert members(tmp_path / "a.db") == {
        1: ["day 0", "day 3"],
        2: ["day 0", "day 1", "day 3", "day 20", "day 40"],
        3: ["day 1"],
        4: ["day 40"],
        5: ["day 70"],
    }


def test_day_by_day_is_the_same_and_nothing_is_renumbered(tmp_path):
    storyseg.index(DAYS, tmp_path / "whole.db")
    for day in DAYS:
        storyseg.index(day, tmp_path / "a.db")
    before = members(tmp_path / "a.db")
    assert before == members(tmp_path / "whole.db")
    storyseg.index([replace(DAYS[1], metadata={"a": "b"}), on_day(-2, 3)], tmp_path / "a.db")
    assert members(tmp_path / "a.db") == before | {3: ["day -2", "day 1"]}


def unpacked(signature):
    terms = np.frombuffer(signature[64:], "<u4,<u2,<u2").tolist()
    return np.frombuffer(signature[:64], np.int8) / 127, Counter(
        {h: w / 32768 for h, w, _ in terms}
    )


def slow_candidates(story, day, window):
    meaning, terms = unpacked(story)
    for thread in {thread for *_, thread in window}:
        own = [(*unpacked(each), when) for each, when, number in window if number == thread]
        centroid = sum((each[1] for each in own), Counter())
        cosine = sum(terms[h] * w for h, w in centroid.items()) / math.hypot(*centroid.values())
        if cosine >= 0.05:
            gap = min(abs(day - each[2]) for each in own)
            yield thread, [cosine, np.mean([meaning @ each[0] for each in own]), math.log1p(gap)]


@pytest.mark.parametrize("seed", range(3))
def test_the_linker_against_its_twin(seed):
    rng, linker, window, compared = random.Random(seed), core.Linker(), [], 0
    texts = [" ".join(rng.sample(planted.subject_words(rng.randrange(4)), 9)) for _ in range(60)]
    for day, signature in enumerate(linking.signed(texts).signatures):
        linker.forget_before(day - 9)
        window = [each for each in window if each[1] >= day - 9]
        story = linker.weighted(signature)
        expected = dict(slow_candidates(story, day, window))
        assert linker.candidates(story, day) == {t: pytest.approx(f) for t, f in expected.items()}
        compared += len(expected)
        window.append((story, day + rng.randrange(-3, 4), day // 6 + rng.randrange(3)))
        linker.add(*window[-1])
    assert compared > 50
