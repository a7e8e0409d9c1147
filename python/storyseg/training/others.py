"""Published chapters mark no adverts. Taught as they are, they would say that there are none."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from storyseg.corpus import Programme
from storyseg.models import Model
from storyseg.text import Cutter
from storyseg.training.examples import is_stitched
from storyseg.transcript import Transcript

_NEAR = 50  # words within which a chapter's start is also an edge of the advert


def with_others_marked(programme: Transcript, model: Model) -> Transcript:
    """If its labels have no kinds, the adverts and the like that `model` finds are added to them.

    The publisher's own boundaries all stay.
    """
    if not isinstance(programme, Programme) or programme.kinds or is_stitched(programme):
        return programme
    found = model.segment(programme).stories
    spans = [(s.first_word, s.first_word + s.word_count) for s in found if s.kind == "other"]
    offsets = Cutter("given").cut(programme).word_offsets
    own = [0, *(programme.boundaries or ()), len(offsets) - 1]
    unmarked = (word for span in spans for word in span if abs(offsets[own] - word).min() > _NEAR)
    edges = sorted({*own, *(int(abs(offsets - word).argmin()) for word in unmarked)})
    middles = [(offsets[first] + offsets[end]) / 2 for first, end in pairwise(edges)]
    kinds = ["other" if any(a <= middle < b for a, b in spans) else "story" for middle in middles]
    return replace(programme, boundaries=tuple(edges[1:-1]), kinds=tuple(kinds), titles=None)
