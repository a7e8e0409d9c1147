"""The method of the model `large`: fusion, with a pretrained encoder's log odds averaged in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from storyseg.arrays import Floats
from storyseg.methods.fusion import Fusion
from storyseg.methods.parts import Scores, Shapes, Weights
from storyseg.native import core
from storyseg.pretrained import bases
from storyseg.settings import between, setting
from storyseg.text import Blocks, Vocabulary

if TYPE_CHECKING:
    from storyseg.pretrained.boundaries import BoundaryRater

ADAPTER = "adapter"  # the array that holds the bytes of the large network's own weights


@dataclass(frozen=True)
class Large(Fusion):
    base = bases.XLM_R
    large_share: float = setting(
        0.5,
        "the pretrained encoder's share of the averaged log odds; the small network has the rest",
        between(0, 1),
    )

    def shapes(self, terms: int) -> Shapes:
        return super().shapes(terms) | {ADAPTER: (None,)}

    def compiled(self, vocabulary: Vocabulary, weights: Weights) -> core.Scorer:
        rater = cache(lambda: _rater(weights[ADAPTER].tobytes()))
        fusion = self.native_fusion(vocabulary, weights)

        def score(blocks: Blocks, terms: core.Terms) -> Scores:
            inputs = fusion.inputs(blocks, terms)
            outputs = self.averaged(fusion.network.run(inputs), rater().odds(blocks))
            return fusion.decided(outputs, inputs, blocks)

        return core.Scorer(score)

    def averaged(self, small: Floats, large: Floats) -> Floats:
        return small + self.large_share * (large - small)


@lru_cache(1)  # a model's copies for other languages share one
def _rater(weights: bytes) -> BoundaryRater:
    from storyseg.pretrained.boundaries import BoundaryRater

    return BoundaryRater(weights)
