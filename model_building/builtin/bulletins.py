"""Bulletins put together from single stories, in the many shapes that shows have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

from model_building.builtin import phrases
from storyseg import Cue, Programme
from storyseg.arrays import Floats, Ints, unit_rows
from storyseg.training.stitching import stitch
from storyseg.transcript import Mark

Story = list[Cue]
Unit = tuple[str, Story]  # its kind, and its sentences


def bulletins(
    stories: list[Story], adverts: list[Story], count: int, rng: np.random.Generator
) -> Iterator[Programme]:
    subjects = _subjects(stories)
    for number in range(count):
        show = _Show.at_random(rng)
        pool = [stories[index] for index in _beat(subjects, rng)]
        kinds, units = zip(*show.with_breaks(show.reports(pool), adverts))
        programme = replace(stitch(units, f"bulletin-{number}"), kinds=kinds)
        yield show.timed(programme) if rng.random() < 0.5 else programme


def _subjects(stories: list[Story]) -> Floats:
    """A vector for each story, too coarse to tell one event from another."""
    texts = (" ".join(cue.text for cue in story[:30]) for story in stories)
    weights = TfidfVectorizer(stop_words="english", min_df=3, sublinear_tf=True).fit_transform(
        texts
    )
    return unit_rows(TruncatedSVD(30, random_state=0).fit_transform(weights))


def _beat(subjects: Floats, rng: np.random.Generator) -> range | Ints:
    """The stories that one show draws on. Those on like subjects are harder to tell apart."""
    size, first = len(subjects), rng.integers(len(subjects))
    if rng.random() < 0.5:  # a show on sport alone, or on technology
        return np.argsort(-(subjects @ subjects[first]))[
            : max(25, int(size * rng.uniform(0.005, 0.03)))
        ]
    return range(size)[max(first - 100, 0) : first + 100] if rng.random() < 0.3 else range(size)


@dataclass(frozen=True)
class _Show:
    rng: np.random.Generator
    typical_length: float  # sentences: from runs of briefs to long reports
    spread: float
    length: int  # sentences: a summary of a minute must not be taken for one story
    # The rest are chances.
    hand_over: float
    reporter: float
    mid_story: float  # not every opening is written as a lead
    paragraph: float
    has_breaks: bool

    @classmethod
    def at_random(cls, rng: np.random.Generator) -> _Show:
        is_presented, is_summary = rng.random() < 0.6, rng.random() < 0.3
        presented_share = 1 if is_presented else 0
        return cls(
            rng,
            typical_length=np.exp(rng.uniform(np.log(2.5), np.log(8 if is_summary else 45))),
            spread=rng.uniform(0.3, 1.0),
            length=rng.integers(8, 50) if is_summary else 110,
            hand_over=presented_share * rng.uniform(0.1, 0.6),
            reporter=presented_share * rng.uniform(0, 0.9),
            mid_story=rng.choice([0, 0.3, 0.7, 1]),
            paragraph=rng.choice([0, 0, 0, 0, 0.3, 0.6]),
            has_breaks=is_presented and rng.random() < 0.6,
        )

    def reports(self, stories: list[Story]) -> list[Story]:
        chosen: list[Story] = []
        while len(chosen) < 2 + self.length // 50 or sum(map(len, chosen)) < self.length:
            story = stories[self.rng.integers(len(stories))]
            length = max(2, round(self.typical_length * self.rng.lognormal(0, self.spread)))
            middle = self.rng.integers(max(len(story) - length, 0) + 1)
            first = middle if self._happens(self.mid_story) else 0
            chosen.append(story[first : first + length])
        return chosen

    def with_breaks(self, reports: list[Story], adverts: list[Story]) -> Iterator[Unit]:
        for index, report in enumerate(reports):
            if self.has_breaks and self._happens(0.1 if index else 0.8):
                pause = self._interval if index else self._opening
                yield "other", self._paragraphed(pause(reports[index:], adverts))
            yield "story", self._paragraphed(self._presented(report))
        if self.has_breaks and self._happens(0.7):
            farewell = self._lines(phrases.FAREWELLS, 1, 4)
            yield "other", self._paragraphed(farewell + self._adverts(adverts))

    def _opening(self, coming: list[Story], adverts: list[Story]) -> Story:
        if self._happens(0.25):
            return self._lines(phrases.GREETINGS, 1, 3)
        headlines = _opened(self._say(phrases.WELCOMES), self._trails(coming, 4))
        later = _opened(self._say(phrases.TEASERS), self._trails(coming, 2))
        greeting = self._lines(phrases.GREETINGS, 0, 2)
        opening = self._adverts(adverts) + greeting + headlines
        return opening + later if self._happens(0.5) else opening

    def _interval(self, coming: list[Story], adverts: list[Story]) -> Story:
        teaser = _opened(self._say(phrases.TEASERS), self._trails(coming, 2))
        sold = self._adverts(adverts)
        return teaser + sold if not sold or self._happens(0.7) else sold

    def _trails(self, coming: list[Story], most: int) -> Story:
        """Headlines and teasers quote the stories that are still to come."""
        chosen = self.rng.permutation(len(coming))[: self.rng.integers(1, most + 1)]
        quotes = []
        for ahead in sorted(chosen):
            early = self.rng.integers(min(len(coming[ahead]), 3))
            quotes.append(coming[ahead][early if self._happens(0.4) else 0])
        return quotes

    def _adverts(self, adverts: list[Story]) -> Story:
        spots: Story = []
        for _ in range(self.rng.choice([0, 0, 1, 2, 3])):
            advert = adverts[self.rng.integers(len(adverts))]
            first = self.rng.integers(max(len(advert) - 8, 1))
            sponsor = self._lines(phrases.SPONSORS, 0, 1)
            if self._happens(0.5):
                spots += sponsor
            spots += _run_together(advert[first : first + 12], self.rng.integers(1, 4))
            spots += self._lines(phrases.OFFERS, 0, 2)
        return spots

    def _lines(self, choices: list[str], fewest: int, most: int) -> Story:
        return [Cue(self._say(choices)) for _ in range(self.rng.integers(fewest, most + 1))]

    def timed(self, programme: Programme) -> Programme:
        """Pauses are longer between stories, by much in some shows and hardly in others."""
        size = len(programme.cues)
        pauses = self.rng.lognormal(np.log(self.rng.uniform(0.15, 0.7)), 0.8, size) * (
            self.rng.random(size) < 0.85
        )
        starts = list(programme.boundaries or ())
        pauses[starts] += self.rng.exponential(self.rng.uniform(0.1, 2), len(starts))
        return with_times(programme, pauses, self.rng.lognormal(0, 0.15, size))

    def _presented(self, story: Story) -> Story:
        if len(story) > 6 and self._happens(self.reporter):
            toss, sign_off = self.rng.integers(1, 4), Cue(self._say(phrases.SIGN_OFFS))
            ending = [sign_off] if self._happens(0.7) else []
            story = [*story[:toss], Cue(self._say(phrases.TOSSES)), *story[toss:], *ending]
        if self._happens(self.hand_over):
            return _opened(self._say(phrases.HAND_OVERS), story)
        return story

    def _paragraphed(self, unit: Story) -> Story:
        if not self.paragraph:
            return unit
        return [
            cue._replace(mark=Mark(not index or self._happens(self.paragraph)))
            for index, cue in enumerate(unit)
        ]

    def _say(self, choices: list[str]) -> str:
        letters = self.rng.choice(list("abdeiklmnorstu"), (2, 6))
        name = " ".join("".join(word).capitalize() for word in letters)  # no name should be a cue
        return str(self.rng.choice(choices)).replace("NAME", name)

    def _happens(self, chance: float) -> bool:
        return bool(self.rng.random() < chance)


def with_times(programme: Programme, pauses: Floats, slownesses: Floats) -> Programme:
    """Given the silence before each cue, and its duration relative to ordinary speech."""
    durations = np.array([len(cue.text) for cue in programme.cues]) / 16 * slownesses
    ends = np.cumsum(pauses + durations)
    times = zip((ends - durations).tolist(), ends.tolist())
    cues = tuple(cue._replace(start=a, end=b) for cue, (a, b) in zip(programme.cues, times))
    return replace(programme, cues=cues)


def _run_together(sentences: Story, count: int) -> Story:
    """Sponsors' messages that a host reads have longer sentences than television's adverts."""
    groups = (sentences[at : at + count] for at in range(0, len(sentences), count))
    return [Cue(" ".join(cue.text for cue in group)) for group in groups]


def _opened(phrase: str, story: Story) -> Story:
    return (
        [Cue(phrase), *story]
        if phrase.endswith(".")
        else [Cue(f"{phrase} {story[0].text}"), *story[1:]]
    )
