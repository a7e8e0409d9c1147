"""The copy of the model in an output folder, by which all workers and runs use the same one."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from storyseg.models import Model
from storyseg.models.files import model_bytes, read_model
from storyseg.storage.stores import STATE, Folder, Store

_NAME = f"{STATE}/model.storyseg"


def store_model(store: Store, model: Model) -> None:
    store.write(_NAME, model_bytes(model))


def stored_model(store: Store, name: str) -> Model | None:
    if isinstance(store, Folder):
        path = Path(store.place(_NAME))
        return read_model(Model, path, name) if path.is_file() else None
    if (content := store.read(_NAME)) is None:
        return None
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "model.storyseg")).write_bytes(content)
        return read_model(Model, path, name)
