"""Real programmes taken apart, or with some of their evidence taken away."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, pairwise

import numpy as np

from model_building.builtin.bulletins import Story, with_times
from storyseg import Cue, Programme
from storyseg.text import Cutter
from storyseg.training.stitching import stitch

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_TRANSCRIBERS_NOTE = re.compile(r"\{\w+\}")


def units_of(programme: Programme, kind: str = "story") -> list[Story]:
    """Without their times, which do not survive a new order."""
    edges = pairwise([0, *(programme.boundaries or ()), len(programme.cues)])
    kinds = programme.kinds or ["story"] * len(programme.cues)
    return [
        [Cue(cue.text) for cue in programme.cues[a:b]]
        for (a, b), own in zip(edges, kinds)
        if own == kind
    ]


def alone(story: Story) -> Programme:
    return replace(stitch([story], "alone"), kinds=("story",))


def condensed(talk: Programme, rng: np.random.Generator) -> Iterator[Programme]:
    """A few chapters, each cut down to its opening and its close, as in a short video."""
    chapters = units_of(talk)
    middle = rng.integers(max(len(chapters) - 3, 1))
    first = middle if rng.random() < 0.6 else 0
    typical = rng.uniform(6, 22)
    kept = []
    for chapter in chapters[first : first + rng.integers(3, 9)]:
        length = max(3, round(typical * rng.lognormal(0, 0.5)))
        kept.append(
            chapter
            if length >= len(chapter)
            else chapter[: length - length // 4] + chapter[len(chapter) - length // 4 :]
        )
    if len(kept) > 1:
        yield replace(stitch(kept, talk.id), kinds=("story",) * len(kept))


def unpunctuated(programme: Programme, rng: np.random.Generator) -> Programme:
    """As a recogniser without punctuation gives it: to be cut afresh, at pauses or anywhere."""
    cues, starts, blocks = [], [], Cutter("given").cut(programme)
    begins, ends = blocks.starts, blocks.ends
    for index, cue in enumerate(programme.cues):
        words = re.sub(r"[^\w\s']", "", cue.text).lower().split()
        starts.append(len(cues))
        times = [None] * (len(words) + 1)
        if begins is not None and ends is not None:
            times = np.linspace(begins[index], ends[index], len(words) + 1).tolist()
        cues += [Cue(word, start, end) for word, start, end in zip(words, times, times[1:])]
    boundaries = tuple(min(starts[b], len(cues) - 1) for b in programme.boundaries or ())
    words_only = replace(
        programme, cues=tuple(cues), boundaries=boundaries, given_blocks=False, marks=()
    )
    return _recut(words_only, starts, rng)


def _recut(programme: Programme, sentence_starts: list[int], rng: np.random.Generator) -> Programme:
    """A recogniser's segments end at some of the sentence ends, and also at other breaths."""
    breaks = rng.random(len(programme.cues) + 1) < 0.04
    breaks[sentence_starts] = rng.random(len(sentence_starts)) < rng.uniform(0.4, 0.9)
    gaps = np.where(breaks[1:], 0.1, 0)  # the cutter prefers even so short a pause
    shortened = [
        c if c.end is None else c._replace(end=max(c.start, c.end - gap))
        for c, gap in zip(programme.cues, gaps)
    ]
    return replace(programme, cues=tuple(shortened))


def foreign(programme: Programme) -> Programme:
    """In a cipher, which like an unknown language has no stemmer, stop list, vectors or cues."""
    cues = tuple(cue._replace(text=_in_cipher(cue.text)) for cue in programme.cues)
    # With no evidence of selling, teasing or crediting, every unit is a story.
    return replace(programme, cues=cues, kinds=("story",) * (len(programme.boundaries or ()) + 1))


def _in_cipher(text: str) -> str:
    return codecs.encode(text, "rot13")


def garbled(programme: Programme, rng: np.random.Generator) -> Programme:
    """Some of its stories are hard to read, as bad captions or a clip in another language are.
    They are stories all the same."""

    def with_errors(text: str) -> str:
        """Captions are sent two characters at a time, and lose them so."""
        pairs = [text[at : at + 2] for at in range(0, len(text), 2)]
        return "".join(pair for pair in pairs if rng.random() > rate) or text

    def bare(text: str) -> str:
        return re.sub(r"[^\w\s']", "", text).lower() or text

    changes = (with_errors, _in_cipher, bare, lambda text: bare(with_errors(text)), str.capitalize)
    cues = list(programme.cues)
    edges = pairwise([0, *(programme.boundaries or ()), len(cues)])
    for (first, end), kind in zip(edges, programme.kinds or ()):
        if kind == "story" and rng.random() < 0.5:
            rate, change = rng.uniform(0.03, 0.3), changes[rng.integers(len(changes))]
            if rng.random() < 0.5:  # only a part, so that a change of spelling is no boundary
                first, end = sorted(rng.integers(first, end + 1, 2))
            cues[first:end] = [cue._replace(text=change(cue.text)) for cue in cues[first:end]]
    return replace(programme, cues=tuple(cues))


def as_recognised(meeting: Programme, rng: np.random.Generator) -> Programme:
    """A meeting as users' files have it: in sentences and not turns, often timed or without names."""
    keeps_speakers = rng.random() < 0.6
    turns = [
        [
            Cue(sentence, speaker=cue.speaker if keeps_speakers else None)
            for sentence in _SENTENCE_END.split(_TRANSCRIBERS_NOTE.sub("", cue.text).strip())
            if any(map(str.isalnum, sentence))
        ]
        for cue in meeting.cues
    ]
    cues, starts = tuple(chain.from_iterable(turns)), [0, *accumulate(map(len, turns))]
    boundaries = tuple(sorted({starts[turn] for turn in meeting.boundaries or ()} - {0, len(cues)}))
    split = replace(
        meeting, cues=cues, boundaries=boundaries, kinds=("story",) * (len(boundaries) + 1)
    )
    if rng.random() < 0.3:
        return split
    # People who think as they talk fall silent for long, and not only between subjects.
    pauses = rng.lognormal(np.log(rng.uniform(0.2, 1)), rng.uniform(0.7, 1.4), len(cues))
    pauses *= rng.random(len(cues)) < rng.uniform(0.3, 0.9)
    pauses[list(boundaries)] += rng.exponential(rng.uniform(0.1, 2), len(boundaries))
    return with_times(split, pauses, rng.lognormal(0, 0.4, len(cues)))
