"""Two simple rules that a model should beat. Both are told the true number of stories."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from storyseg.arrays import Ints
from storyseg.corpus import Programme
from storyseg.evaluation.report import Hypothesis, Report, measure
from storyseg.text import Blocks, Cutter

_Rule = Callable[[Blocks, int], Ints]  # from blocks and a number of cuts, to the blocks to cut at


def baseline_reports(
    references: Sequence[Programme], tolerance_words: int = 50, tolerance_seconds: float = 15
) -> list[tuple[str, Report]]:
    """The scores of cutting at even spaces and, if every programme has times, at the longest pauses."""
    cut = [Cutter("given").cut(programme) for programme in references]
    rules: dict[str, _Rule] = {"even spacing": _evenly}
    if all(blocks.starts is not None for blocks in cut):
        rules["longest pauses"] = _at_longest_pauses
    tolerances = tolerance_words, tolerance_seconds

    def report(rule: _Rule) -> Report:
        measures = [
            measure(programme, _hypothesis(rule, blocks, programme), *tolerances)
            for programme, blocks in zip(references, cut)
        ]
        return Report(measures, *tolerances)

    return [(name, report(rule)) for name, rule in rules.items()]


def _hypothesis(rule: _Rule, blocks: Blocks, programme: Programme) -> Hypothesis:
    firsts = sorted({0, *rule(blocks, len(programme.boundaries or ())).tolist()} - {len(blocks)})
    starts = None if blocks.starts is None else blocks.starts[firsts].tolist()
    return Hypothesis(firsts, starts, ["story"] * len(firsts))


def _evenly(blocks: Blocks, cuts: int) -> Ints:
    offsets = blocks.word_offsets
    places = np.linspace(0, offsets[-1], cuts + 2)[1:-1]
    return np.searchsorted((offsets[:-1] + offsets[1:]) / 2, places)  # the nearest gap


def _at_longest_pauses(blocks: Blocks, cuts: int) -> Ints:
    pauses = np.asarray(blocks.starts)[1:] - np.asarray(blocks.ends)[:-1]
    return np.argsort(-pauses, kind="stable")[:cuts] + 1
