"""Finding a model by its name or its file."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from storyseg.errors import ModelError, UsageError
from storyseg.methods.parts import STREAM
from storyseg.methods.table import LARGE, all_methods, find_method
from storyseg.models.files import read_model
from storyseg.models.model import Model, Source
from storyseg.pretrained.bases import XLM_R
from storyseg.recipes import DecisionRecipe
from storyseg.segmentation import Segmentation

DEFAULT_MODEL = "builtin"
BUILTIN_FILE = Path(__file__).parents[1] / "data" / "builtin.storyseg"
LARGE_WEIGHTS = BUILTIN_FILE.with_name("large-boundaries.safetensors")
LARGE_CHANGES = BUILTIN_FILE.with_name("large.json")


def load(name_or_path: Model | str | os.PathLike[str] | None = None) -> Model:
    """Open a model, to segment many transcripts with it or to look at its settings.

    Args:
        name_or_path: `"builtin"` or `None` for the built-in model; `"large"`, which is more accurate
            and far slower; the name of a method that needs no training, such as `"bayesseg"`; or the
            path of a model file. A `Model` is returned as it is. `"large"` needs the extra `[large]`,
            and downloads 1.1 GB on first use.

    Returns:
        The model. It is read-only, so CPU threads may share it.

    Raises:
        ModelError: There is no such model, or its file is damaged or from a newer release.
        UsageError: The method must be trained first, or needs an extra that is not installed.
    """
    if isinstance(name_or_path, Model):
        return name_or_path
    model = find_model(name_or_path)
    model.method.check_installed()
    return model


def find_model(name_or_path: str | os.PathLike[str] | None) -> Model:
    """The model that `load` gives, but without checking for the extras or downloads that it needs."""
    wanted = DEFAULT_MODEL if name_or_path is None else name_or_path
    if not isinstance(wanted, (str, os.PathLike)):
        raise UsageError(f"a model is a Model, a name or a path, not a {type(wanted).__name__}")
    if wanted == DEFAULT_MODEL:
        return _builtin()
    if wanted == LARGE:
        return large_model()
    path, methods = Path(wanted), all_methods()
    if isinstance(wanted, str) and wanted in methods:
        if not methods[wanted].needs_training:
            return _untrained(wanted)
        if not path.is_file():
            raise UsageError(f"{wanted} must be trained first: storyseg train --method {wanted} …")
    if not os.path.isfile(path):
        ready = ", ".join(name for name, method in methods.items() if not method.needs_training)
        raise ModelError(
            f"{path}: no such model file, and not one of the names {DEFAULT_MODEL}, {LARGE}, {ready}"
        )
    return read_model(Model, path, path.stem)


@cache
def _builtin() -> Model:
    return read_model(Model, BUILTIN_FILE, DEFAULT_MODEL, is_shipped=True)


class LargeChanges(msgspec.Struct):
    """The numbers in which `large` differs from the built-in model. model_building/large/ fits them."""

    settings: dict[str, Any]
    decision: DecisionRecipe


@cache
def large_model() -> Model:
    return large_with(msgspec.json.decode(LARGE_CHANGES.read_bytes(), type=LargeChanges))


def large_with(changes: LargeChanges) -> Model:
    """Put `large` together from the built-in model, its own weights, and these changes."""
    from storyseg.methods.large import ADAPTER

    small, recipe = _builtin(), _builtin().method.recipe
    assert recipe.fusion
    recipe = replace(recipe, fusion=replace(recipe.fusion, decision=changes.decision))
    method = find_method(LARGE).with_recipe(recipe).configured(small.settings | changes.settings)
    weights = {name: array for name, array in small.weights.items() if not name.startswith(STREAM)}
    weights[ADAPTER] = np.fromfile(LARGE_WEIGHTS, np.uint8)
    provenance = {"with": small.digest, "base": XLM_R.name, "base_sha256": XLM_R.sha256}
    return Model(method, LARGE, small.vocabulary, weights, provenance)


@cache
def _untrained(name: str) -> Model:
    return Model(find_method(name), name)


def segment(
    source: Source, model: Model | str | os.PathLike[str] | None = None, **options: Any
) -> Segmentation:
    """Cut a transcript into stories. This is short for `load(model).segment(source, **options)`.

    Args:
        source: The path of a file, a `Transcript`, or anything that `Transcript.from_cues` takes,
            such as a list of cues or Whisper's result. A string is always a path: for text, use
            `Transcript.from_text`.
        model: A `Model`, or a name or path that `load` takes. By default, the built-in model.
        **options: Those of `Model.segment`, such as `stories`, `min_seconds` and `granularity`.

    Returns:
        The stories, with their times and titles.
    """
    return load(model).segment(source, **options)
