"""Loose stories put end to end, as more programmes to learn from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from storyseg.corpus import LooseStory, Programme
from storyseg.text import Cutter
from storyseg.transcript import Cue, Cues, Transcript

_STORIES_PER_PROGRAMME = 12


def stitch_loose_stories(corpus: list[Transcript], seed: int) -> list[Transcript]:
    """The corpus with its loose stories, shuffled, made into programmes."""
    loose = [each for each in corpus if isinstance(each, LooseStory)]
    order = np.random.default_rng(seed).permutation(len(loose))
    groups = np.array_split(order, max(1, len(loose) // _STORIES_PER_PROGRAMME)) if loose else []
    stitched = [
        stitch([sentences(loose[i]) for i in group], f"stitched-{n}")
        for n, group in enumerate(groups)
    ]
    return [*(each for each in corpus if not isinstance(each, LooseStory)), *stitched]


def sentences(story: Transcript) -> list[Cue]:
    """A cue for each sentence. Paragraph marks are dropped, as they would give the joins away."""
    blocks = Cutter().cut(story)
    return [Cue(blocks.text(block, block + 1)) for block in range(len(blocks))]


def stitch(stories: Sequence[Sequence[Cue]], name: str) -> Programme:
    cues = Cues(cue for story in stories for cue in story)
    boundaries = tuple(accumulate(map(len, stories[:-1])))
    return Programme(cues, name, given_blocks=True, boundaries=boundaries, stitched=True)
