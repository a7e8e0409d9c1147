"""Going on from a model, but only where that is seen to help."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import replace

from storyseg.evaluation.intervals import Difference, difference
from storyseg.evaluation.report import Measures, Report
from storyseg.evaluation.scoring import evaluate
from storyseg.models import Model
from storyseg.progress import Progress
from storyseg.training.examples import is_stitched
from storyseg.transcript import Transcript

_FOLDS = 3  # also the fewest programmes that say anything
_SURE_ENOUGH = 0.8  # the share of resamples in which the taught model must be ahead


def taught_or_kept(
    fit: Callable[[list[Transcript], bool], Model],
    start: Model,
    corpus: list[Transcript],
    dev: list[Transcript] | None,
    progress: Progress,
) -> Model:
    """`fit` takes programmes, and whether this is the final run. They are all labelled."""
    judged = dev or [each for each in corpus if not is_stitched(each)] or corpus
    judged = list({each.text: each for each in judged}.values())  # a copy is no second opinion
    if len(judged) < _FOLDS:
        cause = f"it takes {_FOLDS} labelled programmes to tell whether teaching helps"
        return _kept(
            start, f"{cause}, and {'dev' if dev else 'the corpus'} has {len(judged)}", progress
        )
    taught = fit(corpus, True) if dev else None
    before = evaluate(start, judged)
    after = evaluate(taught, judged) if taught else _cross_validated(fit, corpus, judged, progress)
    change = difference(before, after)
    finding = _finding(before, after, change, "on dev" if dev else "in cross-validation")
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


def _finding(before: Report, after: Report, change: Difference, where: str) -> str:
    return f"F1 went from {before.f1:.3f} to {after.f1:.3f} {where}, a difference of {change}"


def _kept(start: Model, cause: str, progress: Progress) -> Model:
    message = f"Kept the starting weights, since {cause}"
    if progress.is_shown:
        progress.say(message)
    else:
        warnings.warn(message, stacklevel=4)
    return replace(start, provenance={**start.provenance, "teaching": message})
