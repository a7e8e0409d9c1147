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
    """Score a model against programmes whose true stories are known.

    Args:
        model: A `Model`, or a name or path that `load` takes. `None` is the built-in model.
        corpus: The path of a labelled corpus file or folder, a `Programme`, or a list of those.
            All their programmes are scored together.
        tolerance_words: For `f1`, a boundary is right if it is within this many words of a true one.
        tolerance_seconds: The same for the F1 by time.
        known_count: Tell the model each programme's true number of stories.
        **options: Those of `Model.segment`.

    Returns:
        A dictionary of scores such as `f1`, `pk` and `wd`, which are also its attributes.

    Raises:
        InputError: A programme cannot be read, or has no labels.
    """
    loaded, measures = load(model), []
    for programme in references_in(corpus):
        count = {"stories": _true_count(programme, loaded)} if known_count else {}
        stories = loaded.segment(programme, **{**options, **count}).stories
        found = as_hypothesis(stories, programme)
        measures.append(measure(programme, found, tolerance_words, tolerance_seconds))
    return Report(measures, tolerance_words, tolerance_seconds)


def _true_count(programme: Programme, model: Model) -> int:
    """The number of stories to ask for. It leaves out `other` units if the model's count does."""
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
    """The programmes of a corpus that have text. Each must have labels."""
    references = []
    for transcript in as_transcripts(corpus):
        if not isinstance(transcript, Programme) or transcript.boundaries is None:
            raise InputError(f"{transcript.label}: it has no `boundaries` to score against")
        if transcript.text.strip():
            references.append(transcript)
    if not references:
        raise InputError("the corpus has no programme with text")
    return references
