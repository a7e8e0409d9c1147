from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import planted
import storyseg
import twins
from storyseg import Transcript, UsageError
from storyseg.arrays import owners
from storyseg.text import Analyzer, Cutter, Vocabulary


def count(text, **settings):
    return Analyzer(**settings).count(Cutter().cut(Transcript.from_text(text)))


def tokens(text, **settings):
    counted = count(text, **settings)
    return [counted.terms[token] for token in counted.tokens]


def test_english_keeps_content_words_as_stems():
    assert tokens("Uh, the UN's fire-crews weren’t in the STATES.") == [
        "un",
        "fire",
        "crew",
        "state",
    ]


def test_function_words_and_stems_are_settings():
    assert tokens("The crews", function_words=True, stemmer="none") == ["the", "crews"]


def test_the_language_is_told_from_the_text():
    assert tokens("Die Häuser und die Straßen sind in der Stadt.") == ["haus", "strass", "stadt"]


def test_a_language_with_no_list_drops_its_short_words():
    assert tokens("Det är bilarna på gatan", language="sv") == ["bil", "gatan"]


def test_chinese_gives_every_overlapping_bigram():
    assert tokens("新闻联播，天气") == ["新闻", "闻联", "联播", "天气"]


def test_composed_and_decomposed_accents_are_one_term():
    assert len(count("café cafe\u0301", language="fr").terms) == 1


def test_an_unknown_language_is_refused():
    with pytest.raises(UsageError, match="unknown language 'xx'"):
        Analyzer(language="xx")


def test_rarity_does_not_depend_on_distant_text():
    passage = planted.programme(0).text
    near = count(passage + " Filler." * 150).tf_idf()
    far = count(passage + " Filler." * 150 + f" {passage}" * 3).tf_idf()
    size = count(passage).counts.offsets[-1]
    np.testing.assert_array_equal(near.values[:size], far.values[:size])


def test_a_vocabulary_drops_rare_and_unknown_terms():
    vocabulary = Vocabulary.commonest([count("The cat and a dog. The cat. A fish, a fish.")], 2, 10)
    assert vocabulary.terms == ("cat",)
    assert vocabulary.counts(
        count("The bird and the cat, the cat.")
    ).to_scipy().toarray().tolist() == [[2]]


def test_counts_are_those_of_the_tokens():
    counted = count(planted.programme(0).text + " A well-known state-of-the-art thing.")
    expected = np.zeros((counted.counts.rows, len(counted.terms)))
    np.add.at(expected, (owners(counted.token_offsets), counted.tokens), 1)
    np.testing.assert_array_equal(counted.counts.to_scipy().toarray(), expected)
    assert list(dict.fromkeys(counted.tokens)) == list(range(len(counted.terms)))


def test_no_result_depends_on_the_forms_that_a_thread_has_met():
    def rewards():
        return storyseg.segment(planted.BULLETIN).analysis.scores.rewards.tolist()

    with ThreadPoolExecutor(1) as new_thread:
        afresh = new_thread.submit(rewards).result()
    storyseg.segment(planted.programme(0))
    assert rewards() == afresh


def test_blocks_outlast_the_table_that_first_saw_their_words():
    blocks = Cutter().cut(storyseg.read(planted.BULLETIN))
    expected = list(Analyzer().count(blocks).in_order())
    Cutter().cut(Transcript([" ".join(map(str, range(300_000)))]))  # more forms than it keeps
    assert list(Analyzer().count(blocks).in_order()) == expected


@given(st.lists(st.text("ab\0é", max_size=20), unique=True), st.text("ab\0é", max_size=20))
def test_a_vocabulary_finds_just_its_own_terms(terms, other):
    vocabulary = Vocabulary(terms)
    assert list(map(vocabulary, terms)) == list(range(len(terms)))
    assert vocabulary(other) == (terms.index(other) if other in terms else -1)


@given(st.lists(st.text(st.sampled_from("aZé1-İσßǅﬁ²हिं"), min_size=1, max_size=6), max_size=8))
def test_terms_match_their_twin(words):
    found = tokens(" ".join(words), language="none", function_words=True)
    assert found == [term for word in words for term in twins.terms(word)]


def test_a_final_sigma_is_one_in_capitals_too():
    assert tokens("ΣΕΙΣΜΌΣ σεισμός", language="none") == ["σεισμός"] * 2
