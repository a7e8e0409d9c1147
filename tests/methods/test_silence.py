"""Five minutes of silence end a story, whatever the method, unless a count or a limit forbids it."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import planted
import storyseg
from storyseg import Cue

CUES = list(planted.programme(0).cues)
STORED = Path(__file__).parents[1] / "released"


def with_silence(seconds, *places):
    """Before each of those cues, which are inside stories."""
    shifts = [seconds * sum(at >= place for place in places) for at in range(len(CUES))]
    return [cue._replace(start=cue.start + by, end=cue.end + by) for cue, by in zip(CUES, shifts)]


def cuts_at(result, cue):
    return any(story.start == pytest.approx(cue.start, abs=0.01) for story in result.stories)


def in_fixed_blocks():
    model = storyseg.load("bayesseg")
    return replace(model, method=model.method.configured({"blocks": "words:20"}))


MODELS = {
    "builtin": storyseg.load,
    "bayesseg": lambda: storyseg.load("bayesseg"),
    "texttiling": lambda: storyseg.load("texttiling"),
    "blocks of a fixed size": in_fixed_blocks,
    "stored": lambda: storyseg.load(STORED / "0.1.0/taught.storyseg"),
}


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("options", [{}, {"granularity": 0.1}, {"stories": 3}, {"max_words": 900}])
def test_it_ends_a_story(name, options):
    cues = with_silence(300, 1, 3)
    result = MODELS[name]().segment(cues, **options)
    assert cuts_at(result, cues[1]) and cuts_at(result, cues[3])


def test_a_shorter_one_is_left_to_the_method():
    cues = with_silence(290, 1)
    assert not cuts_at(storyseg.segment(cues, "bayesseg"), cues[1])


def test_a_count_keeps_the_longest_and_a_limit_holds():
    cues = with_silence(400, 1, 3, 3)
    counted = storyseg.segment(cues, "bayesseg", stories=2)
    assert len(counted.stories) == 2 and cuts_at(counted, cues[3])
    assert storyseg.segment(cues).stories[1].confidence == 1
    assert min(story.word_count for story in storyseg.segment(cues, min_words=60).stories) >= 60


def test_music_alone_in_the_night_joins_no_story():
    cues = with_silence(8 * 3600, 5)
    cues.insert(5, Cue("[MUSIC]", 4 * 3600, 4 * 3600 + 5))
    assert max(story.end - story.start for story in storyseg.segment(cues).stories) < 600


def test_stamps_without_ends_show_it_too():
    text = "".join(f"[{hour:02}:00:00] {cue.text}\n" for hour, cue in enumerate(CUES[:4]))
    stories = storyseg.segment(storyseg.Transcript.from_text(text)).stories
    assert [b.start - a.end > 3000 for a, b in pairwise(stories)] == [True] * 3


@pytest.mark.parametrize("delay", [60, 1000, None])
def test_a_stream_agrees(delay):
    cues, stream = with_silence(300, 1), storyseg.load().stream(delay)
    stories = [story for cue in cues for story in stream.push(cue)] + stream.close()
    assert stories[1].start == pytest.approx(cues[1].start)
