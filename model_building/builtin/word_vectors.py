"""Term vectors whose sums tell whether two passages belong to one story.

A term starts with what an encoder makes of it alone and, in English and Chinese, with the stories
that it occurs in (latent semantic analysis). One linear map then keeps the directions in which the
stories of a programme differ from each other and not within themselves. The other languages have too
little text for a map each, so they share one, as they share their encoder's space. That also
serves the languages that have only a word list.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, zip_longest

import numpy as np
from scipy import linalg
from sklearn.utils.extmath import randomized_svd

from model_building.builtin import encoders, recipe, word_lists
from storyseg import Programme, Transcript
from storyseg.arrays import Floats, Ints, Sparse, offsets_of, owners, unit_rows
from storyseg.text import Analyzer, Cutter, Vocabulary

_MOST_TERMS = {"en": 36_000, "zh": 28_000, "es": 10_000, "de": 10_000}
_MOST_TERMS_OTHERWISE, _MOST_TERMS_OF_A_LIST = 7_000, 5_500
_WORDS_OF_A_LIST = 200_000  # a word list counts as a text of this many words
_WORDS_OF_A_STORY = 500  # the length that the stories of that text are taken to have
_WITH_OWN_MAP = ("en", "zh")
_LATENT = 60
_WINDOW = 20  # blocks that stand in for a story where there are no labels


def term_vectors(texts: dict[str, list[Programme]], size: int) -> tuple[Vocabulary, Ints]:
    """For programmes by language. A term of several languages goes to the one that uses it most."""
    languages = [_Language.of(code, programmes) for code, programmes in texts.items()]
    languages += [_Language.of_a_list(code) for code in word_lists.LANGUAGES if code not in texts]
    sharing = [each for each in languages if each.code not in _WITH_OWN_MAP]
    shared = _discriminating(sharing, size) if sharing else None
    best: dict[str, tuple[float, Ints]] = {}
    for each in languages:
        axes = _discriminating([each], size) if each.code in _WITH_OWN_MAP else shared
        for term, use, row in zip(each.terms, each.uses, _as_bytes(each.vectors @ axes)):
            if term not in best or use > best[term][0]:
                best[term] = use, row
    terms = sorted(best, key=lambda term: -best[term][0])  # so that common ones share cache lines
    return Vocabulary(terms), np.array([best[term][1] for term in terms])


@dataclass(frozen=True)
class _Language:
    code: str
    terms: tuple[str, ...]
    uses: Floats  # of each term
    vectors: Floats  # before the map
    total: Floats  # the covariance of blocks
    shared: Floats  # and that between blocks of one story

    @classmethod
    def of(cls, code: str, programmes: list[Programme]) -> _Language:
        blocks = [Cutter().cut(programme) for programme in programmes]
        analyzer = Analyzer(recipe=recipe.TERMS).resolved(blocks[:: 1 + len(blocks) // 100])
        counted = [analyzer.count(each) for each in blocks]
        most = _MOST_TERMS.get(code, _MOST_TERMS_OTHERWISE)
        vocabulary = Vocabulary.commonest(counted, 5 if code in _WITH_OWN_MAP else 2, most)
        spellings = analyzer.spellings(blocks[::2] if code == "en" else blocks)
        listed: dict[str, float] = {}
        if code == "en":  # ordinary words that the training text seldom uses
            common = Cutter().cut(Transcript.from_text(" ".join(encoders.english_words())))
            new = [term for term in analyzer.count(common).terms if vocabulary(term) < 0]
            vocabulary = Vocabulary([*vocabulary.terms[: most - 4000], *new][:most])
            spellings = analyzer.spellings([common]) | spellings
        elif code in word_lists.LANGUAGES:  # whose text may all be on one subject
            listed, listed_spellings = word_lists.term_rates(code, analyzer)
            spellings = listed_spellings | spellings
            vocabulary = _interleaved(vocabulary.terms, _commonest(listed), most)

        counts = Sparse.stack([vocabulary.counts(each) for each in counted])
        offsets = offsets_of([len(each) for each in blocks])
        starts = [
            first + _story_starts(p, len(b)) for first, p, b in zip(offsets, programmes, blocks)
        ]
        edges = np.append(np.concatenate(starts), counts.rows)
        words = [spellings.get(term, term) for term in vocabulary.terms]
        stories = counts.merge_rows(edges)
        seen = np.bincount(stories.indices, minlength=stories.columns)
        shares = (seen + 3) / (stories.rows + 3)
        uses = np.bincount(counts.indices, minlength=len(vocabulary)).astype(float)
        if listed:
            rates = np.array([listed.get(term, 0) for term in vocabulary.terms])
            shares = (seen / stories.rows + _share_of_stories(rates)) / 2
            uses += _WORDS_OF_A_LIST * rates
        vectors = _meanings(code, words)
        if code in _WITH_OWN_MAP:
            latent = _latent(stories, seen, -np.log(shares)) / (2 if code == "en" else 1)
            vectors = np.hstack((latent, vectors))
        vectors = _weighted(vectors, shares, uses)
        return cls(
            code, vocabulary.terms, uses, vectors, *_covariances(vectors, counts, offsets, edges)
        )

    @classmethod
    def of_a_list(cls, code: str) -> _Language:
        listed, spellings = word_lists.term_rates(code, Analyzer(code, recipe=recipe.TERMS))
        terms = _commonest(listed)[:_MOST_TERMS_OF_A_LIST]
        rates = np.array([listed[term] for term in terms])
        meanings = _meanings(code, [spellings[term] for term in terms])
        vectors = _weighted(meanings, _share_of_stories(rates), rates)
        nothing = np.zeros((vectors.shape[1], vectors.shape[1]))
        return cls(code, tuple(terms), _WORDS_OF_A_LIST * rates, vectors, nothing, nothing)


def _commonest(rates: dict[str, float]) -> list[str]:
    return sorted(rates, key=lambda term: -rates[term])


def _interleaved(own: Sequence[str], listed: list[str], most: int) -> Vocabulary:
    """Two of the list's terms for each of the text's."""
    triples = zip_longest(own, listed[::2], listed[1::2])
    return Vocabulary(list(dict.fromkeys(filter(None, chain.from_iterable(triples))))[:most])


def _share_of_stories(rates: Floats) -> Floats:
    """The share of stories that have each term. It is below chance, as a term's uses cluster."""
    return 1 - np.exp(-_WORDS_OF_A_STORY / 2 * rates)


def _story_starts(programme: Programme, blocks: int) -> Ints:
    if programme.boundaries is None:
        return np.arange(0, blocks, _WINDOW)
    return np.array([0, *programme.boundaries])


def _meanings(code: str, words: list[str]) -> Floats:
    vectors = encoders.encoded(words, encoders.ENGLISH if code == "en" else encoders.MULTILINGUAL)
    return unit_rows(vectors - vectors.mean(axis=0))


def _latent(stories: Sparse, seen: Ints, rarities: Floats) -> Floats:
    matrix = stories.with_values(np.log1p(stories.values) * rarities[stories.indices]).unit_rows()
    directions = randomized_svd(matrix.to_scipy(), 200, n_iter=4, random_state=0)[2].T
    # A term that was seen in few stories would only recall those very stories. And this part
    # suits the training stories better than any others, so it is given only a small share.
    return unit_rows(directions)[:, :_LATENT] * (seen / (seen + 10))[:, None]


def _weighted(vectors: Floats, shares: Floats, uses: Floats) -> Floats:
    """By each term's rarity among stories, and less the mean of running text."""
    weighted = vectors * -np.log(shares.clip(np.exp(-6)))[:, None]
    return (weighted - np.average(weighted, axis=0, weights=uses)).astype(np.float32)


def _covariances(
    vectors: Floats, counts: Sparse, programmes: Ints, edges: Ints
) -> tuple[Floats, Floats]:
    """Of blocks less their programme's mean: with themselves, and with those three on in a story."""
    total, shared = np.zeros((2, vectors.shape[1], vectors.shape[1]))
    matrix, stories = counts.to_scipy(), owners(edges)
    for first, end in pairwise(programmes):
        blocks = unit_rows(matrix[first:end] @ vectors)
        blocks -= blocks.sum(axis=0) / (len(blocks) + 10)
        pairs = np.flatnonzero(stories[first:end][:-3] == stories[first:end][3:])[::2]
        total += blocks[pairs].T @ blocks[pairs]
        shared += blocks[pairs].T @ blocks[pairs + 3]
    return total, shared


def _discriminating(languages: list[_Language], size: int) -> Floats:
    total, shared = sum(each.total for each in languages), sum(each.shared for each in languages)
    ridge = 0.3 * np.trace(total) / len(total) * np.eye(len(total))
    correlations, axes = linalg.eigh((shared + shared.T) / 2, total + ridge)
    return axes[:, ::-1][:, :size] * np.sqrt(correlations[::-1][:size])


def _as_bytes(vectors: Floats) -> Ints:
    scaled = vectors * 100 / np.quantile(abs(vectors), 0.999)
    return np.clip(np.round(scaled), -127, 127).astype(np.int8)
