"""Finding a model by its name or its file."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import Any

from storyseg.errors import ModelError, UsageError
from storyseg.methods.table import all_methods, find_method
from storyseg.models.files import read_model
from storyseg.models.model import Model, Source
from storyseg.segmentation import Segmentation

DEFAULT_MODEL = "builtin"
BUILTIN_FILE = Path(__file__).parents[1] / "data" / "builtin.storyseg"


def load(name_or_path: Model | str | os.PathLike[str] | None = None) -> Model:
    """A model file, a method that needs no training, or by default the built-in model."""
    if isinstance(name_or_path, Model):
        return name_or_path
    wanted = DEFAULT_MODEL if name_or_path is None else name_or_path
    if not isinstance(wanted, (str, os.PathLike)):
        raise UsageError(f"a model is a Model, a name or a path, not a {type(wanted).__name__}")
    if wanted == DEFAULT_MODEL:
        return _builtin()
    path, methods = Path(wanted), all_methods()
    if isinstance(wanted, str) and wanted in methods:
        if not methods[wanted].needs_training:
            return _untrained(wanted)
        if not path.is_file():
            raise UsageError(f"{wanted} must be trained first: storyseg train --method {wanted} …")
    if not os.path.isfile(path):
        ready = ", ".join(name for name, method in methods.items() if not method.needs_training)
        raise ModelError(
            f"{path}: no such model file, and not one of the names {DEFAULT_MODEL}, {ready}"
        )
    model = read_model(Model, path, path.stem)
    model.method.check_installed()
    return model


@cache
def _builtin() -> Model:
    return read_model(Model, BUILTIN_FILE, DEFAULT_MODEL)


@cache
def _untrained(name: str) -> Model:
    return Model(find_method(name), name)


def segment(
    source: Source, model: Model | str | os.PathLike[str] | None = None, **options: Any
) -> Segmentation:
    """Cut a transcript into stories. Takes the sources and options of Model.segment."""
    return load(model).segment(source, **options)
