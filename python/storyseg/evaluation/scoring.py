"""Scoring a model, or its saved output, on a labelled corpus."""

from __future__ import annotations

import os
from typing import Any

from storyseg.corpus import Programme
from storyseg.errors import InputError
from storyseg.evaluation.predictions import as_hypothesis, read_predictions
from storyseg.evaluation.report import Report, measure
from storyseg.models import Model, load
from storyseg.reading.api import Corpora, as_transcripts


def evaluate(
    model: Model | str | os.PathLike[str] | None,
    corpus: Corpora,
    *,
    tolerance_words: int = 50,
    tolerance_seconds: float = 15,
    known_count: bool = False,
    **options: Any,
) -> Report:
    """Segment each programme with the options of Model.segment, and score the result.

    With `known_count`, the model is told each programme's true number of stories.
    """
    loaded, measures = load(model), []
    for programme in references_in(corpus):
        count = {"stories": _true_count(programme, loaded)} if known_count else {}
        stories = loaded.segment(programme, **{**options, **count}).stories
        found = as_hypothesis(stories, programme)
        measures.append(measure(programme, found, tolerance_words, tolerance_seconds))
    return Report(measures, tolerance_words, tolerance_seconds)


def _true_count(programme: Programme, model: Model) -> int:
    """Less the `other` units, for a model that does not count those."""
    fusion, units = model.method.recipe.fusion, len(programme.boundaries or ()) + 1
    others = (programme.kinds or ()).count("other") if fusion and fusion.decision.balance else 0
    return max(units - others, 1)


def evaluate_predictions(
    path: str | os.PathLike[str],
    corpus: Corpora,
    *,
    tolerance_words: int = 50,
    tolerance_seconds: float = 15,
) -> Report:
    """Score a file of results. Those with blocks of their own are scored by time alone."""
    predictions, references = read_predictions(os.fspath(path)), references_in(corpus)
    try:
        found = [as_hypothesis(predictions[programme.id], programme) for programme in references]
    except KeyError as error:
        raise InputError(f"{path}: it has no result for the programme {error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if any(each.blocks is None for each in found):
        found = [each._replace(blocks=None) for each in found]
    measures = [
        measure(*pair, tolerance_words, tolerance_seconds) for pair in zip(references, found)
    ]
    return Report(measures, tolerance_words, tolerance_seconds)


def references_in(corpus: Corpora) -> list[Programme]:
    references = []
    for transcript in as_transcripts(corpus):
        if not isinstance(transcript, Programme) or transcript.boundaries is None:
            raise InputError(f"{transcript.label}: it has no `boundaries` to score against")
        if transcript.text.strip():
            references.append(transcript)
    if not references:
        raise InputError("the corpus has no programme with text")
    return references
