import pytest
from hypothesis import given
from hypothesis import strategies as st

import planted
import storyseg
from storyseg import Transcript
from storyseg.native import core
from storyseg.text import Cutter


@given(
    st.lists(
        st.tuples(st.lists(st.integers(0, 3), min_size=1, max_size=7), st.integers(1, 6)),
        max_size=5,
    )
)
def test_loops_match_their_twin(phrases):
    words = [word for phrase, times in phrases for word in phrase * times]
    expected = [0] * len(words)
    for period in range(1, 41):
        size = max(3 * period, 10)
        for start in range(len(words) - size + 1):
            if words[start : start + size - period] == words[start + period : start + size]:
                expected[start : start + size] = [1] * size
    assert core.looped_words(words).tolist() == expected


def test_labels_are_noise_and_speech_in_brackets_is_not():
    cues = ["[ CHEERS AND APPLAUSE ] So", "(door slams)", "ANN: the union (EU) met (laughs)"]
    blocks = Cutter().cut(Transcript.from_cues(cues))
    spoken = [word for word, noise in zip(" ".join(cues).split(), blocks.noise) if not noise]
    assert spoken == ["So", "the", "union", "(EU)", "met"]


@pytest.mark.parametrize(
    "filler", ["Subtitles by the caption community.", "[Upbeat music playing]"]
)
def test_a_loop_or_a_label_makes_no_story(filler):
    programme = planted.programme(3)
    texts, at = [cue.text for cue in programme.cues], programme.boundaries[1]
    stories = storyseg.segment(
        Transcript.from_cues(texts[:at] + [filler] * 40 + texts[at:])
    ).stories
    assert all(story.text.replace(filler, "").strip() for story in stories)
    assert sum(story.text.count(filler) for story in stories) == 40
