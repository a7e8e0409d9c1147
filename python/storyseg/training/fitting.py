"""Fit a method's parts in order, then tune its search."""

from __future__ import annotations

import os
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from storyseg._version import __version__
from storyseg.errors import UsageError
from storyseg.methods.method import Method
from storyseg.methods.parts import Example, Representation, Training, Weights
from storyseg.methods.table import find_method
from storyseg.models import Model, load
from storyseg.native import thread_count
from storyseg.progress import Progress
from storyseg.reading.corpora import Corpora, as_transcripts
from storyseg.training.preparation import prepare, split
from storyseg.training.tuning import Tuned, tune

# Boundaries in dev. On fewer, a tuned penalty is mostly noise, and the earlier model's is safer.
_LEAST_TO_RETUNE = 100


def train(
    method: str,
    corpus: Corpora,
    dev: Corpora | None = None,
    *,
    threads: int | None = None,
    progress: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    start: Model | str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Model:
    """Fit `method` on `corpus`, and tune on `dev` or else on a part of `corpus`.

    Each corpus is a path, a list of programmes, or a list of those. A setting that is given
    is never tuned. The result does not depend on `threads`, which is every core by default.
    A network saves its state to `checkpoint` after each epoch, and resumes from there.
    `fusion` goes on from the model `start`, by default the built-in one.
    """
    chosen = find_method(method)
    if start is not None and chosen.start is None:
        raise UsageError(f"{method} cannot go on from another model")
    settings = chosen.expand_preset(settings)
    chosen.configured(settings).check_installed(for_training=True)
    earlier = load(start or chosen.start) if chosen.start else None
    if earlier and earlier.method.name != method:
        raise UsageError(f"{earlier.name} is a model of {earlier.method.name}, not of {method}")
    if earlier:
        inherited = {name: earlier.settings[name] for name in chosen.scorer.inherited}
        chosen = chosen.with_recipe(earlier.method.recipe).configured(inherited)
    chosen, reporter = chosen.configured(settings), Progress(progress)
    parts = split(chosen, as_transcripts(corpus), None if dev is None else as_transcripts(dev))
    chosen, examples, held_out = prepare(
        chosen, *parts, earlier.vocabulary if earlier else None, reporter
    )
    training = Training(
        examples,
        held_out,
        chosen.learning.seed,
        thread_count(threads),
        reporter,
        Path(checkpoint) if checkpoint else None,
        earlier.weights if earlier else {},
    )
    weights, training = _fit(chosen, training)
    if earlier and sum(len(each.true_offsets) for each in held_out) < _LEAST_TO_RETUNE:
        settings = {"penalty": earlier.method.search.penalty, **settings}
        chosen = chosen.configured({"penalty": settings["penalty"]})
    tuned = tune(chosen, weights, training.dev, settings.keys(), reporter)
    reporter.say(str(tuned))
    provenance = _provenance(training, tuned) | (
        {"started_from": earlier.digest} if earlier else {}
    )
    return Model(
        chosen.configured(tuned.settings),
        method,
        examples[0].features.vocabulary,
        weights,
        provenance,
    )


def _fit(method: Method, training: Training) -> tuple[Weights, Training]:
    """Also returns the dev examples as the scorer will see them."""
    weights: dict[str, Any] = {}
    for index, stage in enumerate(method.stages):
        weights |= {
            name: np.ascontiguousarray(array) for name, array in stage.fit(training).items()
        }
        if isinstance(stage, Representation):
            training = replace(training, dev=_transformed(training.dev, stage, weights))
            if any(later.shapes(terms=1) for later in method.stages[index + 1 :]):
                training = replace(
                    training, examples=_transformed(training.examples, stage, weights)
                )
    return weights, training


def _transformed(examples: list[Example], stage: Representation, weights: Weights) -> list[Example]:
    return [
        replace(
            each, features=replace(each.features, vectors=stage.transform(each.features, weights))
        )
        for each in examples
    ]


def _provenance(training: Training, tuned: Tuned) -> dict[str, Any]:
    """Sizes and versions only: a model is shared, and the corpus's paths may be private."""
    examples = training.examples
    return {
        "storyseg": __version__,
        "pystemmer": version("PyStemmer"),
        "programmes": len(examples),
        "labelled_programmes": sum(example.labelled for example in examples),
        "words": sum(int(example.features.blocks.word_offsets[-1]) for example in examples),
        "tuning_programmes": len(training.dev),
        "tuning_f1": None if tuned.f1 is None else round(tuned.f1, 4),
    }
