import random
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, pairwise

import pytest

import planted
import storyseg
from storyseg import InputError, Transcript, UsageError

BULLETIN = storyseg.read(planted.BULLETIN)
PROGRAMME = planted.programme(0, stories=25)


def streamed(cues, model=None, **options):
    stream = storyseg.load(model).stream(**options)
    return [story for cue in cues for story in stream.push(cue)] + stream.close()


@pytest.mark.parametrize("model", ["builtin", "bayesseg", "texttiling"])
@pytest.mark.parametrize("delay", [0, 5, 30, 60, 600])
@pytest.mark.parametrize("is_timed", [True, False])
def test_every_word_is_in_one_story(model, delay, is_timed):
    stories = streamed(
        (cue if is_timed else cue.text for cue in PROGRAMME.cues), model, delay=delay
    )
    text = " ".join(story.text for story in stories)
    assert text == PROGRAMME.text and all(
        text[s.start_char : s.end_char] == s.text for s in stories
    )
    assert [s.first_word for s in stories] == [0, *accumulate(s.word_count for s in stories[:-1])]
    assert all(
        a.first_block < b.first_block and (a.end or 0) <= (b.start or 0)
        for a, b in pairwise(stories)
    )


def test_it_finds_the_stories_of_the_whole_file():
    live, whole = streamed(BULLETIN.cues), storyseg.segment(BULLETIN).stories
    assert [(s.first_block, s.start, s.end, s.kind) for s in live] == [
        (s.first_block, s.start, s.end, s.kind) for s in whole
    ]
    assert all(story.title and story.confidence > 0.5 for story in live)
    assert streamed(BULLETIN.cues, delay=None) == whole


@pytest.mark.parametrize("delay", [10, 30, 60])
@pytest.mark.parametrize("is_timed", [True, False])
def test_a_story_comes_within_the_delay(delay, is_timed):
    stream, words, before, waits = storyseg.load().stream(delay), 0, 0, []
    for cue in BULLETIN.cues:
        for story in stream.push(cue if is_timed else cue.text):
            waits.append(
                before - story.end
                if is_timed
                else (words - story.first_word - story.word_count) / 2.5
            )
        words, before = words + len(cue.text.split()), cue.end
    assert len(waits) >= 4 and max(waits) <= delay


@pytest.mark.parametrize(
    "text", [BULLETIN.text, BULLETIN.text.lower().replace(".", "")], ids=["sentences", "bare"]
)
def test_how_text_is_split_changes_nothing(text):
    words, rng = text.split(), random.Random(0)
    edges = [0, *sorted(rng.sample(range(1, len(words)), 40)), None]
    pieces = [" ".join(words[a:b]) for a, b in pairwise(edges)]
    assert streamed([text], delay=30) == streamed(words, delay=30) == streamed(pieces, delay=30)


def test_silence_ends_a_story_and_the_stream_goes_on():
    stream, cues = storyseg.load().stream(30), BULLETIN.cues[:12]
    early = [story for cue in cues for story in stream.push(cue)] + stream.tick(cues[-1].end + 5)
    late = stream.tick(cues[-1].end + 30)
    assert late[-1].end == cues[-1].end and stream.tick(999) == []
    assert stream.push(("More news.", 1000, 1001)) == []
    assert [story.text for story in stream.push(("Hours later.", 9000, 9001))] == ["More news."]
    assert stream.close()[0].first_word == sum(story.word_count for story in early + late) + 2


def test_a_feed_that_stalls_and_catches_up_is_not_cut_at_every_cue():
    stream, cues = storyseg.load().stream(), BULLETIN.cues
    stories = [story for cue in cues[:13] for story in stream.push(cue)] + stream.fall_silent(600)
    stories += [story for cue in cues[13:] for story in stream.push(cue)] + stream.close()
    assert len(stories) <= len(streamed(cues)) + 1


def test_a_clock_that_starts_again_is_moved_on():
    stories = streamed([*BULLETIN.cues, *BULLETIN.cues])
    assert stories[-1].end == pytest.approx(2 * BULLETIN.cues[-1].end, abs=1) and len(stories) >= 12


@pytest.mark.parametrize("model", ["builtin", "bayesseg"])
@pytest.mark.parametrize("delay", [5, 60])
def test_limits_and_granularity(model, delay):
    def run(**options):
        return streamed(PROGRAMME.cues, model, delay=delay, **options)

    assert max(story.word_count for story in run(max_words=50)) <= 50
    assert max(story.word_count for story in run(max_words=7)) <= 7
    assert max(story.end - story.start for story in run(max_seconds=40)) <= 40
    assert min(story.word_count for story in run(min_words=400)[:-1]) >= 400
    assert min(story.end - story.start for story in run(min_seconds=200)[:-1]) >= 200
    assert len(run(granularity=0.2)) < len(run()) < len(run(granularity=5))


def test_streams_share_a_model_between_threads():
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(streamed, [PROGRAMME.cues] * 3)) == [streamed(PROGRAMME.cues)] * 3


def test_wrong_use():
    model = storyseg.load()
    for options in ({"stories": 3}, {"delay": -1}, {"delay": float("nan")}, {"colour": 1}):
        with pytest.raises(UsageError):
            model.stream(**options)
    stream = model.stream()
    with pytest.raises(InputError, match="not in seconds"):
        stream.push(("Text.", "soon"))
    assert stream.push(" ") == stream.close() == stream.close() == []
    with pytest.raises(UsageError, match="closed"):
        stream.push("Late.")


def test_marks_and_labels_are_read_as_in_a_file():
    cues = [("ANN: Hello there. >> Hi.", 0, 2), (">>>", 2, 2), ("Now the weather.", 2, 4)]
    assert streamed(cues, delay=None) == storyseg.segment(Transcript.from_cues(cues)).stories
