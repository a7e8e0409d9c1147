"""The model file: safetensors, with one JSON description in its metadata. See docs/formats.md."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from storyseg import recipes
from storyseg.errors import ModelError, UsageError
from storyseg.methods.method import Method
from storyseg.methods.parts import STREAM, Shapes, Weights
from storyseg.methods.table import find_method
from storyseg.storage.files import check_output, has_content, refuse_to_replace
from storyseg.text import Vocabulary

FORMAT_VERSION = 2
_RENAMED_AFTER_FORMAT_1 = {"cues": "phrases", "cue_keys": "phrase_keys"}
_ADDED_AFTER_FORMAT_1 = ("accelerate", "cohesion")  # settings that its models were made without

Kind = TypeVar("Kind", bound="Fitted")


@dataclass(frozen=True, eq=False, repr=False)
class Fitted:
    """What a model file holds."""

    method: Method
    name: str
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    weights: Weights = field(default_factory=dict)
    provenance: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for array in self.weights.values():
            array.flags.writeable = False

    @cached_property
    def digest(self) -> str:
        """A short hash of all that decides the results. A loaded model has the one in its file."""
        return self._fresh_digest()

    def is_same_as(self, other: Fitted) -> bool:
        """True if the two are the same model, even if different releases gave them their digests."""
        return self.digest == other.digest or self._fresh_digest() == other._fresh_digest()

    def _fresh_digest(self) -> str:
        return _digest(
            self, self.method.settings(), self.weights, msgspec.to_builtins(self.method.recipe)
        )


class _Version(msgspec.Struct):
    format_version: int


class _Description(_Version):
    method: str
    settings: dict[str, Any]
    stop_list: list[str] | None
    vocabulary: str | tuple[str, ...]  # a line for each term; in format 1, a list
    spellings: dict[str, str]
    provenance: dict[str, Any]
    recipe: recipes.Recipe = recipes.FORMAT_1  # format 1 has neither of these
    digest: str | None = None


def check_model_output(path: Path, inputs: Iterable[str], force: bool) -> None:
    """Refuse, without `force`, to replace anything but a model file whose checksum holds."""
    check_output(path, inputs, force)
    if has_content(path) and not force:
        try:
            read_model(Fitted, path, path.stem)
        except ModelError:
            refuse_to_replace(path, "it is not a whole storyseg model")


def model_bytes(model: Fitted) -> bytes:
    method, stop_list = model.method, model.method.analyzer.stop_list
    described = _Description(
        FORMAT_VERSION,
        method.name,
        method.settings(),
        None if stop_list is None else sorted(stop_list),
        model.vocabulary.lines,
        model.vocabulary.spellings,
        dict(model.provenance),
        method.recipe,
        model.digest,
    )
    description = msgspec.json.encode(described).decode()
    weights = {name: np.ascontiguousarray(array) for name, array in model.weights.items()}
    # One key, since safetensors writes several in a random order and equal models would differ.
    metadata = {"storyseg": f"{_checksum(description, weights)} {description}"}
    return save(weights, metadata)


def read_model(kind: type[Kind], path: Path, name: str, is_shipped: bool = False) -> Kind:
    """Read and check a model file.

    To shorten start-up, the checksum is skipped for a file that `is_shipped` with the package.
    """
    try:
        with safe_open(path, framework="numpy") as file:
            checksum, _, description = (file.metadata() or {}).get("storyseg", "").partition(" ")
            if not description:
                raise ModelError("it is a safetensors file, but not a storyseg model")
            weights = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
        if not is_shipped and checksum != _checksum(description, weights):
            raise ModelError("the model is damaged: its checksum does not match")
        return _model(kind, _decoded(description), weights, name)
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from None
    except (UsageError, msgspec.ValidationError) as error:
        raise ModelError(f"{path}: it may need a newer storyseg: {error}") from None
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror or error}") from None
    except (SafetensorError, ValueError, TypeError) as error:
        raise ModelError(f"{path}: it is damaged, or not a storyseg model ({error})") from None


def _checksum(description: str, weights: Weights) -> str:
    digest = hashlib.sha256(description.encode())
    for name in sorted(weights):
        digest.update(f"{name}{weights[name].dtype.str}{weights[name].shape}".encode())
        digest.update(weights[name].data)
    return digest.hexdigest()


def _digest(model: Fitted, settings: dict[str, Any], weights: Weights, *more: Any) -> str:
    method, stop_list = model.method, sorted(model.method.analyzer.stop_list or ())
    described = [method.name, settings, stop_list, model.vocabulary.terms, *more]
    digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode())
    for name in sorted(weights):
        digest.update(weights[name].tobytes())
    return digest.hexdigest()[:16]


def _decoded(description: str) -> _Description:
    """Parse the JSON. A later format is named as such, whether or not its fields can be parsed."""
    try:
        described = msgspec.json.decode(description, type=_Description)
    except msgspec.ValidationError:
        _check_version(msgspec.json.decode(description, type=_Version))
        raise
    _check_version(described)
    return described


def _check_version(described: _Version) -> None:
    if described.format_version > FORMAT_VERSION:
        raise ModelError(f"its format version {described.format_version} needs a newer storyseg")


def _model(kind: type[Kind], described: _Description, stored: Weights, name: str) -> Kind:
    method = find_method(described.method).with_recipe(described.recipe)
    absent = {name: False for name in _ADDED_AFTER_FORMAT_1 if name in method.settings()}
    method = method.configured(absent | described.settings)
    if described.stop_list is not None:
        analyzer = replace(method.analyzer, stop_list=frozenset(described.stop_list))
        method = replace(method, analyzer=analyzer)
    vocabulary = Vocabulary(described.vocabulary, described.spellings)
    weights = {_RENAMED_AFTER_FORMAT_1.get(key, key): array for key, array in stored.items()}
    _check_weights(weights, method.shapes(len(vocabulary)))
    model = kind(method, name, vocabulary, weights, described.provenance)
    # Results name their model by its digest, so one of format 1 keeps the digest that it had.
    settings = {
        name: value for name, value in method.settings().items() if name in described.settings
    }
    vars(model)["digest"] = described.digest or _digest(model, settings, stored)
    return model


def _check_weights(weights: Weights, shapes: Shapes) -> None:
    # A model may hold a second network for streams, whose arrays have the same shapes.
    shapes = shapes | {STREAM + k: v for k, v in shapes.items() if STREAM + k in weights}
    if weights.keys() != shapes.keys():
        raise ModelError("the model is damaged: its arrays are not those of its method")
    for name, array in weights.items():
        fits = array.ndim == len(shapes[name]) and all(
            wanted in (None, size) for wanted, size in zip(shapes[name], array.shape)
        )
        if not fits or (array.dtype.kind == "f" and not np.isfinite(array).all()):
            raise ModelError(f"the model is damaged: its array {name!r} is not as its settings say")
