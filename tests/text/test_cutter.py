import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyseg import Cue, Transcript
from storyseg.native import core
from storyseg.text import Cutter
from twins import WORD

LONGEST_PHRASE = Cutter().recipe.longest_phrase


def texts(blocks):
    return [blocks.text(index, index + 1) for index in range(len(blocks))]


@given(
    st.text(
        st.sampled_from("abcdefg. \n\x1c\x01\xa0\u3000新闻あก。") | st.characters(codec="utf-8"),
        max_size=60,
    )
)
def test_words_are_those_of_the_pattern(text):
    expected = re.findall(WORD, text)
    assert texts(Cutter("words:1").cut(Transcript([text]))) == expected
    assert core.count_words(text) == len(expected)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met J. Smith of the U.S. Senate.", '"Why?"', "He paid $3.50!"],
        ["It was made in the U.S.", "Now the weather."],
        ["right .", "so we start ."],
        ["THE '84 RACE.", "MR. BROWN WON."],
        ["今天下雨。", "2024年很冷！”", "好"],
    ],
)
def test_sentences(sentences):
    joined = ("" if "。" in sentences[0] else " ").join(sentences)
    assert texts(Cutter().cut(Transcript.from_text(joined))) == sentences


def test_a_sentence_end_inside_a_cue_gets_an_interpolated_time():
    blocks = Cutter().cut(
        Transcript.from_cues([("Aaaa bbb. Cccc ddddd", 10, 20), ("eee.", 21, 22)])
    )
    assert texts(blocks) == ["Aaaa bbb.", "Cccc ddddd eee."]
    assert (blocks.starts.tolist(), blocks.ends.tolist()) == ([10, 15], [14.5, 22])


def test_unpunctuated_speech_is_cut_at_pauses_and_turns():
    cues = [
        Cue("word " * 5, 2.0 * i + (i >= 3), 2.0 * i + 2 + (i >= 3), "AB"[i >= 20])
        for i in range(30)
    ]
    blocks = Cutter().cut(Transcript.from_cues(cues))
    assert {15, 100} <= set(blocks.word_offsets)
    assert np.diff(blocks.word_offsets)[blocks.word_offsets[:-1] < 100].max() <= LONGEST_PHRASE


def test_unpunctuated_plain_text_stays_under_the_cap():
    lengths = np.diff(Cutter().cut(Transcript.from_text("word " * 1000)).word_offsets)
    assert lengths.sum() == 1000 and 5 < lengths.min() <= lengths.max() <= LONGEST_PHRASE


def test_the_other_kinds_of_block():
    transcript = Transcript.from_cues([("a b. c", 0, 1), ("d e", 1.5, 2), ("f g", 4, 5)])
    assert texts(Cutter("given").cut(transcript)) == ["a b. c", "d e", "f g"]
    assert texts(Cutter("pause").cut(transcript)) == ["a b. c d e", "f g"]
    assert texts(Cutter("words:3").cut(transcript)) == ["a b. c", "d e f", "g"]


def test_merged_corpus_blocks_keep_the_files_own_numbers():
    transcript = Transcript.from_cues(["a b. c", "", "d e", "f g", "h"], given_blocks=True)
    assert Cutter().cut(transcript).numbers.tolist() == [0, 1, 2, 3, 4]
    assert Cutter("words:4").cut(transcript).numbers.tolist() == [0, 3]


@pytest.mark.parametrize(
    ("times", "starts", "ends"),
    [
        ([(0, 1), (None, None), (8, 9)], [0, 2.75, 8], [1, 6.25, 9]),
        ([(0, 5), (2, 6), (4, 5)], [0, 2, 4], [2, 4, 6]),
        ([(0, 8), (0, 8), (0, 8)], [0, 3, 6], [2, 5, 8]),
        ([(0, None), (3, None), (6, 8)], [0, 3, 6], [2, 5, 8]),
    ],
)
def test_missing_overlapping_and_shared_times(times, starts, ends):
    blocks = Cutter("given").cut(Transcript(tuple(Cue("ab", *pair) for pair in times)))
    np.testing.assert_allclose([blocks.starts, blocks.ends], [starts, ends])
