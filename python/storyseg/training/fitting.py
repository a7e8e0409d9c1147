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
from storyseg.training.preparation import prepare, split, usable
from storyseg.training.teaching import taught_or_kept
from storyseg.training.tuning import Tuned, tune
from storyseg.transcript import Transcript

# With fewer boundaries in dev, a tuned penalty is mostly noise, so a taught model keeps its own.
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
    """Train a method on your programmes, and return the model.

    The method's weights are fitted on `corpus`. Then the penalty for a boundary, and a few choices
    such as the span cost, are tuned on `dev`. A method without weights is only tuned.

    `fusion` is not trained from nothing: it teaches an existing model. The taught model is compared
    with that one, on `dev` or else by cross-validation. Unless it is clearly better, the starting
    weights are kept, with a warning, or with a message if `progress` is on.

    Args:
        method: The name of a method, such as `"fusion"` or `"lapplsa-dp"`. The command
            `storyseg info` lists them.
        corpus: The training data: a path, a transcript, or a list of those. Its labels come from
            a corpus file's `boundaries`, from chapters beside a transcript, or from `>>>` marks.
            `fusion`, `e2e-lstm` and `e2e-blstm` need labels, and the other methods do not.
        dev: Labelled programmes to tune on, given like `corpus`. By default a fifth of the labelled
            programmes of `corpus`, at most 100, is held out for this. With no labels at all, the
            penalty is set so that the mean story has `story_words` words.
        threads: The number of CPU threads; by default one for each core. It does not change the
            model, except for a network with over two million weights outside its embedding.
        progress: Whether to report progress on standard error.
        checkpoint: A file in which a network saves its state after each epoch. If the file exists,
            training resumes from it.
        start: For `fusion` only, the model to teach: a `Model`, or the path of a model file. By
            default it is the built-in model.
        **settings: Values for the method's settings, which `storyseg info METHOD` lists. A setting
            that is given is never tuned. `preset="paper"` selects the published configuration of
            a method that has one.

    Returns:
        The trained model. It is not written to disk until you call its `save`.

    Raises:
        UsageError: If the method or a setting is unknown, or a value is out of range.
        InputError: If the data cannot be read, or lacks the text or labels that the method needs.
    """
    chosen = find_method(method)
    if chosen.scorer.base:
        raise UsageError(f"{method} comes trained; to teach a model your show, use fusion")
    if start is not None and chosen.start is None:
        raise UsageError(f"{method} cannot go on from another model")
    settings = chosen.expand_preset(settings)
    chosen.configured(settings).check_installed(for_training=True)
    chosen, earlier = as_taught(chosen, start)
    chosen = chosen.configured(settings)
    programmes, tuning = usable(
        chosen, as_transcripts(corpus), None if dev is None else as_transcripts(dev)
    )

    def fit(part: list[Transcript], is_final: bool) -> Model:
        """A fit that is not final is a fold of cross-validation: silent, and with no checkpoint."""
        shown, vocabulary = Progress(progress and is_final), earlier.vocabulary if earlier else None
        prepared, examples, held_out = prepare(
            chosen, *split(chosen, part, tuning), vocabulary, shown
        )
        saved = Path(checkpoint) if checkpoint and is_final else None
        seed, weights = chosen.learning.seed, earlier.weights if earlier else {}
        training = Training(examples, held_out, seed, thread_count(threads), shown, saved, weights)
        return _fit_and_tune(prepared, training, settings.keys(), earlier)

    if earlier is None or not earlier.weights.keys() >= chosen.shapes(terms=1).keys():
        return fit(programmes, True)  # there is no finished model to compare with
    untaught = replace(earlier, method=chosen, name=method)
    return taught_or_kept(fit, untaught, programmes, tuning, Progress(progress))


def as_taught(
    method: Method, start: Model | str | os.PathLike[str] | None = None
) -> tuple[Method, Model | None]:
    """The method with the recipe and settings of the model that it teaches, and that model.

    A method that trains from nothing is returned as it is, with None.
    """
    if method.start is None:
        return method, None
    earlier = load(start or method.start)
    if earlier.method.name != method.name:
        raise UsageError(
            f"{earlier.name} is a model of {earlier.method.name}, not of {method.name}"
        )
    inherited = {name: earlier.settings[name] for name in (*method.scorer.inherited, "penalty")}
    return method.with_recipe(earlier.method.recipe).configured(inherited), earlier


def _fit_and_tune(
    method: Method, training: Training, fixed: Collection[str], earlier: Model | None
) -> Model:
    """`fixed` names the settings that are not to be tuned."""
    weights, dev = _fit_stages(method, training)
    if earlier and sum(len(each.true_offsets) for each in dev) < _LEAST_TO_RETUNE:
        fixed = {*fixed, "penalty"}
    tuned = tune(method, weights, dev, fixed, training.progress)
    training.progress.say(str(tuned))
    provenance = _provenance(training, tuned)
    if earlier:
        provenance["started_from"] = earlier.digest
    vocabulary = training.vocabulary
    return Model(method.configured(tuned.settings), method.name, vocabulary, weights, provenance)


def _fit_stages(method: Method, training: Training) -> tuple[Weights, list[Example]]:
    """The weights of all the stages, and the dev examples with the vectors that the scorer takes."""
    weights: dict[str, Any] = {}
    for index, stage in enumerate(method.stages):
        for name, array in stage.fit(training).items():
            weights[name] = np.ascontiguousarray(array)
        if isinstance(stage, Representation):
            examples = training.examples
            if any(later.shapes(terms=1) for later in method.stages[index + 1 :]):
                examples = _transformed(examples, stage, weights)  # a later stage learns from them
            dev = _transformed(training.dev, stage, weights)
            training = replace(training, examples=examples, dev=dev)
    return weights, training.dev


def _transformed(examples: list[Example], stage: Representation, weights: Weights) -> list[Example]:
    return [replace(each, features=stage.applied(each.features, weights)) for each in examples]


def _provenance(training: Training, tuned: Tuned) -> dict[str, Any]:
    """What a model records of its training. It has no paths, since those may be private."""
    examples = training.examples
    return {
        "storyseg": __version__,
        "pystemmer": version("PyStemmer"),
        "programmes": len(examples),
        "labelled_programmes": sum(example.labelled for example in examples),
        "words": sum(example.word_count for example in examples),
        "tuning_programmes": len(training.dev),
        "tuning_f1": None if tuned.f1 is None else round(tuned.f1, 4),
    }
