import pytest

import planted
import storyseg
from storyseg import InputError, Transcript, UsageError
from storyseg.recipes import DEFAULT


def segment(transcript, **options):
    return storyseg.segment(transcript, "bayesseg", **options).stories


@pytest.mark.parametrize(("granularity", "expected"), [(0.5, 6), (1, 12), (2, 24)])
def test_granularity_scales_the_number_of_stories(granularity, expected):
    assert len(segment(planted.programme(1, stories=12), granularity=granularity)) == pytest.approx(
        expected, rel=0.15
    )


def test_tight_limits_cut_inside_sentences():
    stories = segment(Transcript.from_text(planted.programme(1).text), min_words=20, max_words=21)
    assert {story.word_count for story in stories} <= {20, 21}


def test_only_a_single_given_block_may_be_too_long():
    transcript = Transcript.from_cues(["a " * 6, "b " * 50, "c " * 3, "d " * 3], given_blocks=True)
    assert [story.word_count for story in segment(transcript, min_words=5, max_words=10)] == [
        6,
        50,
        6,
    ]


def test_only_a_whole_input_may_be_too_short():
    assert len(segment(planted.programme(1), min_words=10**6, min_seconds=1e6)) == 1


def test_empty_blocks_make_no_story_of_their_own():
    transcript = Transcript.from_cues(["", "a b", "", "", "c d", ""], given_blocks=True)
    assert [story.word_count for story in segment(transcript, granularity=5)] == [2, 2]


def test_the_longest_span_gives_way_to_the_users_wishes():
    transcript = planted.programme(1, stories=200)
    assert len(transcript.text.split()) > 2 * DEFAULT.longest_span
    assert len(segment(transcript, stories=1)) == 1
    assert min(story.word_count for story in segment(transcript, min_words=20_000)) >= 20_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stories": 3}, "2 blocks cannot make 3 stories"),
        ({"stories": 2, "min_words": 5}, "2 stories of at least 5 words"),
        ({"min_words": 4, "max_words": 5}, "at least 4 words and at most 5 words"),
        ({"min_seconds": 5}, "no times"),
    ],
)
def test_what_cannot_be_done_is_named(options, message):
    with pytest.raises(InputError, match=f"^talk: .*{message}"):
        segment(Transcript.from_text("One two three. Four five six.", id="talk"), **options)


@pytest.mark.parametrize(
    "options",
    [
        {"stories": 0},
        {"stories": 2.5},
        {"granularity": float("nan")},
        {"min_seconds": -1},
        {"min_words": 9, "max_words": 8},
        {"stories": 2, "granularity": 2},
    ],
)
def test_senseless_options_are_refused(options):
    with pytest.raises(UsageError):
        segment(Transcript.from_text(""), **options)
