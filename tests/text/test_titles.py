import pytest
from hypothesis import given
from hypothesis import strategies as st

import planted
import storyseg
from storyseg import Transcript
from storyseg.text.titles import title_model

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
            story.title[0].isupper()
            and not story.title.isupper()
            and 3 <= len(story.title.split()) <= 10
        )
    assert sum(subject in story.title.lower() for story, subject in zip(named, SUBJECTS)) >= 5


def test_capitals_become_readable():
    (story,) = stories(
        Transcript.from_text("THE FBI BUDGET IN TEXAS IS THE NEWS. THE FBI BUDGET IN TEXAS GROWS.")
    )
    assert "FBI budget in Texas" in story.title


@pytest.mark.parametrize(
    "phrase",
    ["White House attack", "Jeb Bush's families", "50th trial in New York", "UN and Kim Jong-un"],
)
def test_the_usual_case_is_restored(phrase):
    assert title_model().casing.recased(phrase.upper()) == phrase


def test_a_few_small_letters_do_not_keep_capitals_but_an_acronym_does():
    shouted = "Reporter: HARBOUR 75th FESTIVAL IS ON. THEY ARE ALL AT THE HARBOUR 75th FESTIVAL."
    assert (
        stories(Transcript.from_text(shouted))[0].title.lower().count("harbour 75th festival") == 1
        and "HARBOUR" not in stories(Transcript.from_text(shouted))[0].title
    )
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
    assert "返程客流" in story.title and story.title in text


@given(
    st.lists(
        st.sampled_from([*BULLETIN.text.split()[:80], "of", "U.S.", "a-b-c", "新闻", "http://x.y"]),
        max_size=60,
    )
)
def test_titles_are_short_and_from_the_storys_own_text(words):
    for story in stories(Transcript.from_text(" ".join(words)), granularity=3):
        assert len((story.title or "").split()) <= 11  # with a number, where two are alike
        assert all(keyword.lower() in story.text.lower() for keyword in story.keywords)


def title_of(text):
    return stories(Transcript.from_text(text), stories=1)[0].title


def test_a_title_is_a_run_of_one_sentence():
    for story in storyseg.segment(BULLETIN).stories:
        assert story.title.lower() in story.text.lower() and ". " not in story.title


@pytest.mark.parametrize(
    ("text", "claim", "needed"),
    [
        ("There is no risk of flooding in the harbour district.", "risk of flooding", "no risk"),
        ("Allegedly, the mayor stole the harbour funds.", "stole", "allegedly"),
        ("The mayor will close the old harbour bridge, if the council agrees.", "will close", "if"),
        ("Avery Rovers have not won the cup, since the great flood.", "not won", "since"),
    ],
)
def test_what_qualifies_a_statement_is_not_dropped(text, claim, needed):
    title = title_of(text).lower()
    assert claim not in title or needed in title


def test_fillers_and_stutters_go():
    assert (
        "plan for the harbour bridge"
        in title_of("So, um, the the plan for uh the the harbour um bridge.").lower()
    )


def test_a_presenter_is_not_named():
    text = "Zelda Quimby of Radio Avery spoke. Zelda Quimby saw the harbour. Zelda Quimby liked it."
    assert "Quimby" in title_of(text) and "Quimby" not in title_of(f"I'm Zelda Quimby. {text}")


@pytest.mark.parametrize(
    "sentence, whole",
    [
        ("At least 14 people were killed.", "At least 14 people"),
        ("More than 300 miners were trapped.", "More than 300 miners"),
        ("Up to 500 dockyard jobs will go.", "Up to 500 dockyard jobs"),
        ("The former mayor Tilda Brandt was arrested.", "ormer mayor"),
    ],
)
def test_a_title_keeps_the_words_that_bound_its_sense(sentence, whole):
    text = f"{sentence} We will have more on that as we get it. {sentence}"
    assert whole in stories(Transcript.from_text(text), stories=1)[0].title


@pytest.mark.parametrize("word", ["fucking", "FUCKING", "f***ing", "bullshit", "goddamn"])
def test_no_obscenity_is_quoted(word):
    text = (
        f"The {word} harbour tax is back. It is the {word} harbour tax again, as we said. {word}."
    )
    (story,) = stories(Transcript.from_text(text), stories=1)
    assert "arbour tax" in story.title
    assert word.lower() not in " ".join([story.title, *story.keywords]).lower()


def test_only_an_advert_is_titled_as_one():
    texts = [
        "Coming up, the harbour tax and the weather.",
        "Sleep well on a Dozy mattress. Use code HARBOUR for 20% off.",
        "Shops are giving 20% off as the harbour tax bites.",
    ]
    kinds = ("other", "other", "story")
    programme = storyseg.Programme(texts, given_blocks=True, boundaries=(1, 2), kinds=kinds)
    for titler in (None, lambda text: "A headline"):
        titles = [story.title for story in next(storyseg.export(programme, titler=titler)).stories]
        assert [title.startswith("Advert: ") for title in titles] == [False, True, False]
