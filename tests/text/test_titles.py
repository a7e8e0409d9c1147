import pytest
from hypothesis import given
from hypothesis import strategies as st

import planted
import storyseg
from storyseg import Transcript
from storyseg.text.titles import title_table

BULLETIN = storyseg.read(planted.BULLETIN)
SUBJECTS = ["river", "nurses", "wreck", "tram", "rovers", "penguin"]


def stories(transcript, **options):
    return storyseg.segment(transcript, "bayesseg", **options).stories


@pytest.mark.parametrize("case", [str, str.upper])
def test_each_story_is_named_for_its_subject(case):
    units = storyseg.segment(Transcript.from_text(case(BULLETIN.text)), stories=6).stories
    named = [unit for unit in units if unit.kind == "story"]
    for story, subject in zip(named, SUBJECTS, strict=True):
        assert (
            subject in [keyword.lower() for keyword in story.keywords] and len(story.keywords) == 5
        )
        assert (
            story.title[0].isupper() and not story.title.isupper() and len(story.title.split()) <= 8
        )
    assert sum(subject in story.title.lower() for story, subject in zip(named, SUBJECTS)) >= 5


def test_capitals_become_readable():
    (story,) = stories(
        Transcript.from_text("THE FBI BUDGET IN TEXAS IS THE NEWS. THE FBI BUDGET IN TEXAS GROWS.")
    )
    assert story.title.startswith("FBI budget in Texas")


@pytest.mark.parametrize(
    "phrase",
    ["White House attack", "Jeb Bush's families", "50th trial in New York", "UN and Kim Jong-un"],
)
def test_the_usual_case_is_restored(phrase):
    assert title_table().recased(phrase.upper()) == phrase


def test_a_few_small_letters_do_not_keep_capitals_but_an_acronym_does():
    shouted = "Reporter: HARBOUR 75th FESTIVAL IS ON. THEY ARE ALL AT THE HARBOUR 75th FESTIVAL."
    assert stories(Transcript.from_text(shouted))[0].title == "Harbour 75th festival"
    spoken = "They are all at the SHAPE. We were at the SHAPE with them."
    assert stories(Transcript.from_text(spoken))[0].title == "SHAPE"


def test_like_stories_get_distinct_titles():
    text = "The penguin escaped from the zoo. We know nothing more of it, as we said to you. But they do, or so it is."
    twice = Transcript.from_cues([text, text], given_blocks=True)
    assert len({story.title for story in stories(twice, stories=2)}) == 2


def test_labels_and_loops_name_nothing():
    text = "JOHN SMITH: [Applause] The harbour is closed. " + "Subtitles by the community. " * 20
    (story,) = stories(Transcript.from_text(text))
    assert {keyword.lower() for keyword in story.keywords} == {"harbour", "closed"}
    assert stories(Transcript.from_text("[Music]"))[0].title is None


def test_chinese_is_quoted_without_gaps():
    text = "今天，全国铁路迎来返程客流高峰。铁路部门加开列车，应对返程客流。"
    (story,) = stories(Transcript.from_text(text))
    assert "返程客流" in story.title and all(part in text for part in story.title.split("，"))


@given(
    st.lists(
        st.sampled_from([*BULLETIN.text.split()[:80], "of", "U.S.", "a-b-c", "新闻", "http://x.y"]),
        max_size=60,
    )
)
def test_titles_are_short_and_from_the_storys_own_text(words):
    for story in stories(Transcript.from_text(" ".join(words)), granularity=3):
        assert len((story.title or "").split()) <= 9  # with a number, where two are alike
        assert all(keyword.lower() in story.text.lower() for keyword in story.keywords)
