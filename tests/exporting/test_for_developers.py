import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import planted
import storyseg
from storyseg import Transcript, UsageError

WORDS = storyseg.read(planted.BULLETIN).text.split()[:40]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([*WORDS, "naïve", "新闻联播。", "😀", "end."]),
            st.sampled_from([" ", "  ", "\n", "\r\n", "\r\n\r\n", "\t", "\xa0"]),
        ),
        min_size=1,
    ),
    st.sampled_from(["", "\ufeff", "\n  "]),
)
def test_a_slice_of_the_text_is_the_story_as_it_was_written(pairs, opening):
    text = opening + "".join(word + space for word, space in pairs)
    for story in storyseg.segment(Transcript.from_text(text), "bayesseg", max_words=5).stories:
        piece = text[story.start_char : story.end_char]
        assert piece == piece.strip() and "".join(piece.split()) == "".join(story.text.split())


def test_stamps_stay_outside_a_slice_and_captions_count_in_their_text(write):
    text = "[00:00:01] 1 cat sat.\n[00:00:20] 0 dogs ran.\n[00:00:40] So it ends.\n"
    stories = storyseg.segment(write("a.txt", text), "bayesseg", stories=3).stories
    assert [text[each.start_char : each.end_char] for each in stories] == [
        each.text for each in stories
    ]
    captions = storyseg.read(planted.BULLETIN)
    for story in storyseg.segment(captions).stories:
        assert captions.text[story.start_char : story.end_char] == story.text


def test_own_embeddings_decide_the_cuts():
    programme = planted.programme(0)
    subjects = np.arange(len(programme.cues)) // 20
    rows = 5 + np.eye(16)[subjects] + np.random.default_rng(0).normal(0, 0.1, (len(subjects), 16))
    by_text = dict(zip((cue.text for cue in programme.cues), rows))
    cues = [cue[:3] for cue in programme.cues]
    for embeddings in (rows, lambda texts: [by_text[text] for text in texts]):
        result = storyseg.segment(cues, embeddings=embeddings)
        assert result.boundaries == list(range(20, len(subjects), 20)) and result.stories[0].title
    assert len(storyseg.segment(cues, embeddings=rows, stories=2).stories) == 2
    for wrong in (rows[1:], rows * np.nan, "text"):
        with pytest.raises(UsageError, match="embeddings"):
            storyseg.segment(cues, embeddings=wrong)
