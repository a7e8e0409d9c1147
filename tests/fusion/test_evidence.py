"""Each group of evidence and the claims, against a slow and obvious twin."""

from itertools import groupby, pairwise

import numpy as np
import pytest

import planted
import storyseg
from storyseg import Cue, Transcript
from storyseg.native import core


def gathered(seed):
    """Random talk among three people, with the model's recipe and the evidence by group."""
    rng, model = np.random.default_rng(seed), storyseg.load()
    speakers = np.repeat(rng.choice(list("ABC"), 40), rng.integers(1, 5, 40))
    texts = [
        planted.sentence(rng, at // 20)[:-1] + rng.choice([".", "?"]) for at in range(len(speakers))
    ]
    starts = np.cumsum(rng.uniform(4, 7, len(texts)))
    cues = [Cue(*each) for each in zip(texts, starts, starts + 4, speakers)]
    blocks = model.method.cutter.cut(Transcript.from_cues(cues, given_blocks=True))
    terms, settings = model.method.analyzer.count(blocks), model.method.scorer
    values = core.Evidence(
        settings.recipe.evidence, model.vocabulary.native, model.weights["vectors"]
    ).gather(blocks, terms.native)
    return (
        cues,
        terms,
        settings.recipe.evidence,
        {name: values[:, at] for name, at in settings.columns.items()},
    )


@pytest.mark.parametrize("seed", range(3))
def test_turns_and_speakers(seed):
    cues, _, recipe, found = gathered(seed)
    turns = [list(own) for _, own in groupby(cues, lambda cue: cue.speaker)]

    def words(some):
        return sum(len(cue.text.split()) for cue in some)

    def questions(some):
        return sum(cue.text.endswith("?") for cue in some)

    def extent(count):
        unit, most = recipe.talk.word_unit, recipe.talk.longest
        return np.log1p(min(count, most) / unit) / np.log1p(most / unit)

    def silence(others, speaker):
        names = [turn[0].speaker for turn in others]
        return extent(
            sum(map(words, others[: names.index(speaker)])) if speaker in names else 10**9
        )

    assert words(cues) < recipe.talk.longest  # so each turn's window is the whole
    by_turn, by_speaker = [], []
    for at, turn in enumerate(turns):
        speaker, padded = turn[0].speaker, [[], *turns, []]
        own = [cue for cue in cues if cue.speaker == speaker]
        for block in range(len(turn)):
            lengths = [*map(words, padded[at : at + 3]), words(turn[:block]), words(turn[block:])]
            by_turn.append([*map(extent, lengths), questions(turn) > 0])
            shares = [
                words(own) / words(cues),
                np.mean([each[0].speaker == speaker for each in turns]),
                questions(own) / questions(cues),
                questions(own) / len(own),
            ]
            by_speaker.append(
                [1, *shares, silence(turns[:at][::-1], speaker), silence(turns[at + 1 :], speaker)]
            )
    np.testing.assert_allclose(found["turns"], by_turn, atol=1e-5)
    np.testing.assert_allclose(found["speakers"], by_speaker, atol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_the_links_that_cross_each_gap(seed):
    cues, terms, recipe, found = gathered(seed)
    weights, reaches = terms.tf_idf().to_scipy().toarray(), recipe.cohesion.link_reaches
    for reach, column in zip(reaches, found["cohesion"][:, -len(reaches) :].T):
        crossing = np.zeros(len(cues))
        for term in weights.T:
            for above, below in pairwise(term.nonzero()[0]):
                crossing[above + 1 : below + 1] += term[below] * (below - above <= reach)
        usual = [
            crossing[max(gap - 2 * reach, 0) : gap + 2 * reach + 1].mean()
            for gap in range(len(cues))
        ]
        np.testing.assert_allclose(
            column,
            recipe.cohesion.cosine_scale * ((crossing + 4) / np.add(usual, 4) - 1),
            atol=1e-3,
        )


def test_pauses_and_the_place_in_the_recording():
    cues, _, recipe, found = gathered(0)
    pauses = np.array([0, *(b.start - a.end for a, b in pairwise(cues))])
    np.testing.assert_allclose(
        found["timing"][1:, 1], np.minimum(pauses, recipe.timing.short_pause)[1:], atol=2e-3
    )
    before = np.cumsum([0, *(len(cue.text.split()) for cue in cues)])
    distances = np.column_stack((before[:-1], before[-1] - before[:-1]))
    np.testing.assert_allclose(
        found["place"], 2 - 2 * (distances / recipe.talk.furthest_end) ** 0.25, atol=1e-5
    )


@pytest.mark.parametrize("seed", range(20))
def test_claims_match_their_twin(seed):
    rng = np.random.default_rng(seed)
    chances, places = rng.random(60) ** rng.integers(1, 30), np.cumsum(rng.integers(0, 40, 60))
    in_reach, left, claimed = abs(places[:, None] - places) <= 50, chances.copy(), np.zeros(60)
    while (waiting := (claimed == 0) & (in_reach @ left > 0.01)).any():
        gap = np.argmax(waiting * (left + 4 * np.minimum(in_reach @ left, 1)).round(12))
        own, left[gap] = left[gap], 0
        taken = min(in_reach[gap] @ left, 1 - own)
        left[in_reach[gap]] *= 1 - taken / max(in_reach[gap] @ left, 1e-300)
        claimed[gap] = own + taken
    found = core.claims(chances, places, 50, 4)
    assert sum(found) == pytest.approx(chances.sum())
    np.testing.assert_allclose(np.sort(found), np.sort(claimed + left), atol=1e-9)


def test_a_sure_boundary_keeps_its_own_sentence():
    found = core.claims([0, 0.02, 0.9, 0.01, 0.02, 0.01, 0.9, 0], range(0, 240, 30), 50, 4)
    assert np.flatnonzero(np.array(found) > 0.5).tolist() == [2, 6]
