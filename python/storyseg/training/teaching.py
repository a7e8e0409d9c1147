"""Teaching: training a model further, and keeping the result only if it measures better."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from storyseg.corpus import Programme
from storyseg.evaluation.intervals import difference
from storyseg.evaluation.report import Measures, Report
from storyseg.evaluation.scoring import evaluate
from storyseg.models import Model
from storyseg.progress import Progress
from storyseg.text import Cutter
from storyseg.training.examples import is_stitched
from storyseg.transcript import Transcript

_FOLDS = 3  # of cross-validation, and so also the fewest programmes that can be judged
_SURE_ENOUGH = 0.8  # the share of resamples in which the taught model must be ahead
_NEAR = 50  # words within which a chapter's start is taken to be the edge of an advert too


def taught_or_kept(
    fit: Callable[[list[Transcript], bool], Model],
    start: Model,
    corpus: list[Transcript],
    dev: list[Transcript] | None,
    progress: Progress,
) -> Model:
    """The model that `fit` gives if it is clearly better than `start`, and otherwise `start`.

    `fit` takes programmes, and whether this is the final run. All the programmes are labelled.
    """
    corpus = [with_others_marked(each, start) for each in corpus]
    dev = dev and [with_others_marked(each, start) for each in dev]
    judged = dev or [each for each in corpus if not is_stitched(each)] or corpus
    judged = list({each.text: each for each in judged}.values())  # copies count once
    if len(judged) < _FOLDS:
        cause = f"it takes {_FOLDS} labelled programmes to tell whether teaching helps"
        source = "dev" if dev else "the corpus"
        return _kept(start, f"{cause}, and {source} has {len(judged)}", progress)
    taught = fit(corpus, True) if dev else None
    before = evaluate(start, judged)
    after = evaluate(taught, judged) if taught else _cross_validated(fit, corpus, judged, progress)
    change = difference(before, after)
    where = "on dev" if dev else "in cross-validation"
    finding = f"F1 went from {before.f1:.3f} to {after.f1:.3f} {where}, a difference of {change}"
    if change.share_ahead < _SURE_ENOUGH:
        return _kept(start, f"teaching did not clearly help: {finding}", progress)
    taught = taught or fit(corpus, True)
    progress.say(f"Teaching helps: {finding}")
    return replace(taught, provenance={**taught.provenance, "teaching": finding})


def _cross_validated(
    fit: Callable[[list[Transcript], bool], Model],
    corpus: list[Transcript],
    judged: list[Transcript],
    progress: Progress,
) -> Report:
    """Each programme is cut by a model that was taught without it."""
    measures: list[Measures] = []
    for fold in progress.track(range(_FOLDS), "Cross-validating"):
        held = judged[fold * len(judged) // _FOLDS : (fold + 1) * len(judged) // _FOLDS]
        texts = {each.text for each in held}
        rest = [each for each in corpus if each.text not in texts]
        measures += evaluate(fit(rest, False), held).measures
    return Report(measures)


def _kept(start: Model, cause: str, progress: Progress) -> Model:
    message = f"Kept the starting weights, since {cause}"
    if progress.is_shown:
        progress.say(message)
    else:
        warnings.warn(message, stacklevel=4)
    return replace(start, provenance={**start.provenance, "teaching": message})


def with_others_marked(programme: Transcript, model: Model) -> Transcript:
    """Add the adverts and other non-stories that `model` finds, if the labels have no kinds.

    Published chapters mark no adverts, so as they are they would teach that there are none. The
    publisher's own boundaries all stay.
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
