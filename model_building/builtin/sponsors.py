"""Sponsor reads: found in podcasts by their wording, and spliced into others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

import numpy as np

from model_building.builtin.bulletins import Story, with_times
from storyseg import Cue, Programme

_OPENING = re.compile(
    r"(?:brought to (?:you|us) by|sponsored by|[Oo]ur (?:first |next |other )?sponsors?,? (?:today )?is"
    r"|[Tt]oday's sponsor(?: is)?,?|one of our sponsors,?|sponsors? (?:today|this week) is) (?:the )?([A-Z][\w']{2,})"
)
_SELLING = re.compile(
    r"(?i)\.com\b|dot com|\.io\b|sponsor|% off|percent off|coupon|promo code|free trial|sign up"
)
_LONGEST_SILENCE, _LONGEST_READ = 7, 45  # blocks


def reads_in(programme: Programme) -> list[range]:
    """From the sentence that names a sponsor to the last that still names it or sells."""
    texts, reads = [cue.text for cue in programme.cues], []
    for first, text in enumerate(texts):
        if (reads and first < reads[-1].stop) or not (opening := _OPENING.search(text)):
            continue
        last = first
        for at in range(first + 1, min(first + _LONGEST_READ, len(texts))):
            if at - last <= _LONGEST_SILENCE and (
                opening[1] in texts[at] or _SELLING.search(texts[at])
            ):
                last = at
        if last - first >= 3:
            reads.append(range(first, last + 1))
    return reads


def with_reads_marked(programme: Programme) -> Programme:
    """Publishers seldom give a read its own chapter. What only might be one has no known kind."""
    size, reads = len(programme.cues), reads_in(programme)
    is_read = np.zeros(size + 1, bool)
    for read in reads:
        is_read[read.start : read.stop] = True
    changes = np.flatnonzero(np.diff(is_read[:size])) + 1
    kept = [b for b in programme.boundaries or () if not is_read[max(b - 2, 0) : b + 3].any()]
    edges = sorted({0, *kept, *changes.tolist(), size})
    might_sell = np.array(
        ["ponsor" in c.text or "brought to you" in c.text for c in programme.cues]
    )
    kinds = (
        "other" if is_read[a] else None if might_sell[a:b].any() else "story"
        for a, b in pairwise(edges)
    )
    return replace(programme, boundaries=tuple(edges[1:-1]), kinds=tuple(kinds), titles=None)


def with_reads_added(
    programme: Programme, reads: Sequence[Story], rng: np.random.Generator
) -> Programme:
    """An excerpt with a read or two, between its chapters or inside one. Its times are lost or invented."""
    middle = int(rng.integers(max(len(programme.cues) - 300, 1)))
    first = middle if rng.random() < 0.7 else 0
    units = list(_units(programme, first, first + 300))
    host = units[0][1][0].speaker
    for _ in range(rng.integers(1, 4)):
        at, read = rng.integers(len(units)), reads[rng.integers(len(reads))]
        kind, cues = units[at]
        split = rng.integers(8, len(cues) - 8) if len(cues) > 20 and rng.random() < 0.5 else 0
        if kind == "story" and (split or at == 0 or units[at - 1][0] == "story"):
            said = [cue._replace(speaker=host) for cue in read]
            before = [(kind, cues[:split])] if split else []
            units[at : at + 1] = [*before, ("other", said), (kind, cues[split:])]
    kinds, parts = zip(*units)
    boundaries = tuple(accumulate(map(len, parts[:-1])))
    spliced = replace(
        programme, cues=chain(*parts), boundaries=boundaries, kinds=kinds, titles=None
    )
    size = len(spliced.cues)
    pauses = rng.lognormal(-1.2, 0.8, size) * (rng.random(size) < rng.random())
    return (
        with_times(spliced, pauses, rng.lognormal(0, 0.2, size)) if rng.random() < 0.3 else spliced
    )


def _units(programme: Programme, first: int, end: int) -> Iterator[tuple[str | None, Story]]:
    spans = pairwise([0, *(programme.boundaries or ()), len(programme.cues)])
    for kind, (a, b) in zip(programme.kinds or (), spans):
        if cues := programme.cues[max(a, first) : min(b, end)]:
            yield kind, [Cue(cue.text, speaker=cue.speaker) for cue in cues]
