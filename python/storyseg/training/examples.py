"""A programme's labels, and the training example that is made of them."""

from __future__ import annotations

import numpy as np

from storyseg.arrays import Ints
from storyseg.corpus import Programme
from storyseg.methods.parts import Example, Features
from storyseg.text import Blocks, Cutter
from storyseg.transcript import Cues, Mark, Transcript

_HELD_OUT_SHARE = 0.2
_MOST_HELD_OUT = 100
_FEWEST_MARKS = 2  # for `>>>` marks to count as labels; a lone one may be a typing error


def is_labelled(transcript: Transcript) -> bool:
    return isinstance(transcript, Programme) and transcript.boundaries is not None


def labelled_by_marks(transcript: Transcript) -> Transcript:
    """Label an unlabelled programme by its `>>>` marks, which are removed so as not to be learnt."""
    if is_labelled(transcript):
        return transcript
    with_marks = transcript.with_marks() if isinstance(transcript, Programme) else transcript
    cues = with_marks.cues.columns
    marked = tuple((np.flatnonzero(cues.marks[1:] == Mark.STORY) + 1).tolist())
    if len(marked) < _FEWEST_MARKS:
        return transcript
    return Programme(
        Cues(cues.with_marks(np.minimum(cues.marks, Mark.TURN))),
        transcript.id,
        transcript.source,
        given_blocks=transcript.given_blocks,
        boundaries=marked,
    )


def is_stitched(transcript: Transcript) -> bool:
    return isinstance(transcript, Programme) and transcript.stitched


def hold_out(corpus: list[Transcript], seed: int) -> tuple[list[Transcript], list[Transcript]]:
    """Split off some labelled programmes to tune on. A lone one has to serve for both."""
    labelled = [index for index, transcript in enumerate(corpus) if is_labelled(transcript)]
    labelled = [index for index in labelled if not is_stitched(corpus[index])] or labelled
    if len(corpus) < 2 or not labelled:
        return corpus, [corpus[index] for index in labelled]
    count = min(max(1, round(len(labelled) * _HELD_OUT_SHARE)), _MOST_HELD_OUT)
    held = set(np.random.default_rng(seed).choice(labelled, count, replace=False).tolist())
    kept = [transcript for index, transcript in enumerate(corpus) if index not in held]
    return kept, [corpus[index] for index in sorted(held)]


def make_example(transcript: Transcript, features: Features, story_words: int) -> Example:
    """Move the labels onto the method's blocks. Without labels, cut every `story_words` words."""
    blocks = features.blocks
    if not isinstance(transcript, Programme) or transcript.boundaries is None:
        starts = np.arange(story_words, blocks.word_offsets[-1] - story_words // 2, story_words)
        return Example(features, _edges(blocks, starts), False, starts)
    boundaries = np.array(transcript.boundaries, np.int64)
    merged = len(blocks) != len(transcript.cues) or not transcript.given_blocks
    offsets = (Cutter("given").cut(transcript) if merged else blocks).word_offsets[boundaries]
    edges = _edges(blocks, offsets) if merged else np.concatenate(([0], boundaries, [len(blocks)]))
    kinds = transcript.kinds
    if kinds and merged:  # each unit takes the kind of the true one at its middle
        middles = (blocks.word_offsets[edges[:-1]] + blocks.word_offsets[edges[1:]]) // 2
        kinds = tuple(kinds[unit] for unit in np.searchsorted(offsets, middles, "right"))
    return Example(features, edges, True, offsets, kinds, transcript.stitched, transcript.weight)


def _edges(blocks: Blocks, word_offsets: Ints) -> Ints:
    """The block edges nearest to `word_offsets`, with both ends."""
    middles = (blocks.word_offsets[:-1] + blocks.word_offsets[1:]) / 2
    return np.unique([0, *np.searchsorted(middles, word_offsets).tolist(), len(blocks)])
