"""Fit a method's parts in order, then tune its search."""

from __future__ import annotations

import os
from collections.abc import Collection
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
from storyseg.reading.api import Corpora, as_transcripts
from storyseg.training.others import with_others_marked
from storyseg.training.preparation import prepare, split, usable
from storyseg.training.teaching import taught_or_kept
from storyseg.training.tuning import Tuned, tune
from storyseg.transcript import Transcript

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
    `fusion` goes on from the model `start`, by default the built-in one, and keeps its weights
    unless teaching is seen to help.
    """
    if find_method(method).scorer.base:
        raise UsageError(f"{method} comes trained; to teach a model your show, use fusion")
    if start is not None and find_method(method).start is None:
        raise UsageError(f"{method} cannot go on from another model")
    settings = find_method(method).expand_preset(settings)
    find_method(method).configured(settings).check_installed(for_training=True)
    chosen, earlier = as_taught(find_method(method), start)
    chosen = chosen.configured(settings)
    programmes, tuning = usable(
        chosen, as_transcripts(corpus), None if dev is None else as_transcripts(dev)
    )

    def fit(part: list[Transcript], is_final: bool) -> Model:
        saved = Path(checkpoint) if checkpoint and is_final else None
        training = Training(
            [],
            [],
            chosen.learning.seed,
            thread_count(threads),
            Progress(progress and is_final),
            saved,
            earlier.weights if earlier else {},
        )
        return _fitted(chosen, settings.keys(), earlier, split(chosen, part, tuning), training)

    if earlier is None or not earlier.weights.keys() >= chosen.shapes(terms=1).keys():
        return fit(programmes, True)  # there is no finished model to compare with
    untaught = replace(earlier, method=chosen, name=method)
    programmes = [with_others_marked(each, untaught) for each in programmes]
    tuning = tuning and [with_others_marked(each, untaught) for each in tuning]
    return taught_or_kept(fit, untaught, programmes, tuning, Progress(progress))


def as_taught(
    method: Method, start: Model | str | os.PathLike[str] | None = None
) -> tuple[Method, Model | None]:
    """With the recipe and the settings of the model that it goes on from, if any; and that model."""
    if method.start is None:
        return method, None
    earlier = load(start or method.start)
    if earlier.method.name != method.name:
        raise UsageError(
            f"{earlier.name} is a model of {earlier.method.name}, not of {method.name}"
        )
    inherited = {name: earlier.settings[name] for name in (*method.scorer.inherited, "penalty")}
    return method.with_recipe(earlier.method.recipe).configured(inherited), earlier


def _fitted(
    method: Method,
    given: Collection[str],
    earlier: Model | None,
    parts: tuple[list[Transcript], list[Transcript]],
    training: Training,
) -> Model:
    """`given` names the settings that are not to be tuned. `training` has no examples yet."""
    vocabulary = earlier.vocabulary if earlier else None
    method, examples, dev = prepare(method, *parts, vocabulary, training.progress)
    weights, training = _fit(method, replace(training, examples=examples, dev=dev))
    is_scant = sum(len(each.true_offsets) for each in dev) < _LEAST_TO_RETUNE
    if earlier and is_scant:
        given = {*given, "penalty"}
    tuned = tune(method, weights, training.dev, given, training.progress)
    training.progress.say(str(tuned))
    provenance = _provenance(training, tuned) | (
        {"started_from": earlier.digest} if earlier else {}
    )
    return Model(
        method.configured(tuned.settings),
        method.name,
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
