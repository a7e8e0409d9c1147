"""A given number of stories leaves adverts out of the count."""

import pytest

import planted
import storyseg
from storyseg import Transcript

BULLETIN = storyseg.read(planted.BULLETIN).text
ADVERT = (
    " This episode is brought to you by Lanterna. Lanterna is the app that helps small shops get paid."
    " I have used it for years, and I love it. Go to lanterna.com and start your free trial today."
    " Use the code HARBOUR for twenty per cent off. That's lanterna.com. "
)
WITH_ADVERT = Transcript.from_text(
    BULLETIN.replace(" The city council", ADVERT + "The city council", 1)
)


def told(transcript, **options):
    return [
        each for each in storyseg.segment(transcript, **options).stories if each.kind == "story"
    ]


@pytest.mark.parametrize("count", [1, 2, 3, 6, 9, 30])
def test_there_are_as_many_stories_as_were_asked_for(count):
    assert len(told(WITH_ADVERT, stories=count)) == count


def test_the_advert_stays_apart_where_there_is_room():
    assert not any("Lanterna" in story.text for story in told(WITH_ADVERT, stories=6))
    opening, story = storyseg.segment(WITH_ADVERT, stories=1).stories
    assert opening.kind == "other" and "Lanterna" in story.text


def test_limits_that_the_breaks_rule_out_are_met_without_them():
    stories = storyseg.segment(WITH_ADVERT, stories=5, min_words=140).stories
    assert [story.kind for story in stories] == ["story"] * 5
    assert min(story.word_count for story in stories) >= 140


def test_stories_are_of_a_like_length():
    lengths = [story.word_count for story in told(planted.programme(1, 24), stories=4)]
    assert max(lengths) < 2.5 * min(lengths)
