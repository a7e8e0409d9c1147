"""A programme as the large network takes it: XLM-R's tokens, and a few facts about each block."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from storyseg.arrays import Floats, Ints, offsets_of
from storyseg.native import core

START, PAD, BLOCK, UNKNOWN = 0, 1, 2, 3  # XLM-R's ids. Its end mark opens each block.
WINDOW = 511  # tokens that the encoder reads at once, after START
EXCERPT = 8 * WINDOW  # tokens whose blocks the convolutions read at once
FACTS = 10
TIMING, SPEAKERS = slice(1, 3), slice(3, 7)  # among the facts

_OPENING, _CLOSE = 96, 32  # the tokens that are kept of a longer block
_HOP = 0.56  # of an excerpt, from one to the next


class Tokens(NamedTuple):
    ids: Ints  # of all blocks, end to end
    edges: Ints  # the tokens before each block, and in all
    facts: Floats  # blocks x FACTS

    @classmethod
    def of(cls, blocks: core.Blocks, tokenizer: Any) -> Tokens:
        texts = (blocks.text(at, at + 1) for at in range(len(blocks)))
        cased = [text.lower() if text.isupper() else text for text in texts]
        whole = tokenizer(cased, add_special_tokens=False, verbose=False)["input_ids"]
        kept = [[BLOCK, *ids[:_OPENING], *ids[_OPENING:][-_CLOSE:]] for ids in whole]
        return cls(np.concatenate(kept), offsets_of(list(map(len, kept))), _facts(blocks))

    def excerpt_end(self, first: int) -> int:
        """The end of the longest excerpt of whole blocks that starts at the block `first`."""
        return int(self.edges.searchsorted(self.edges[first] + EXCERPT, "right")) - 1

    def part(self, first: int, end: int) -> Tokens:
        edges = self.edges[first : end + 1]
        return Tokens(
            self.ids[edges[0] : edges[-1]], edges - edges[0], self.facts[first:end].copy()
        )

    def excerpts(self) -> Iterator[tuple[int, int]]:
        """The first block and the end of each of the overlapping excerpts that cover the text."""
        first = 0
        while (end := self.excerpt_end(first)) < len(self.facts):
            yield first, end
            first = min(int(self.edges.searchsorted(self.edges[first] + EXCERPT * _HOP)), end)
        yield first, end


def _facts(blocks: core.Blocks) -> Floats:
    """Each block's length, the pause before it, its speaker and its place, scaled to about 1."""
    offsets, facts = blocks.word_offsets, np.zeros((len(blocks), FACTS), np.float32)
    words, total = np.diff(offsets), offsets[-1]
    facts[:, 0] = np.log1p(words) / 3
    if blocks.starts is not None and blocks.ends is not None:
        tenths = np.floor(10 * (blocks.starts[1:] - blocks.ends[:-1]).clip(0, 60))
        facts[1:, TIMING] = np.c_[np.ones(len(tenths)), np.log1p(tenths) / 3]
    if any(names := [blocks.speaker(at) or "" for at in range(len(blocks))]):
        speakers = np.unique(names, return_inverse=True)[1]
        opens_turn = np.r_[True, speakers[1:] != speakers[:-1]]
        turns = opens_turn.cumsum() - 1
        share = np.bincount(speakers, words)[speakers] / total
        turn_words = np.bincount(turns, words)[turns]
        facts[:, SPEAKERS] = np.c_[
            np.ones(len(blocks)), opens_turn, share, np.log1p(turn_words) / 5
        ]
    facts[:, 7:9] = np.log1p(np.minimum(np.c_[offsets[:-1], total - offsets[:-1]], 9000)) / 8
    facts[:, 9] = np.log1p(min(total, 20_000)) / 4 - 1.5
    return facts
