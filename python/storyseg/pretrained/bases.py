"""The public models that our adapters fit, and how they are found or fetched."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from storyseg.errors import ModelError
from storyseg.extras import require_extra
from storyseg.storage.files import digest_of

FOLDER_VARIABLE = "STORYSEG_BASE_MODELS"
_WEIGHTS = "model.safetensors"
_FILES = (_WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json")


class Base(NamedTuple):
    name: str  # on huggingface.co
    sha256: str  # of its weights
    purpose: str  # the feature that needs it, as error messages name it


XLM_R = Base(
    "FacebookAI/xlm-roberta-base",
    "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
    "the model large",
)
FLAN_T5 = Base(
    "google/flan-t5-base",
    "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
    "the local titler",
)


def folder_of(base: Base) -> Path:
    """The folder with the model's files: the user's if they name one, or else the hub's cache."""
    require_extra("large", base.purpose)
    return _checked(base, os.environ.get(FOLDER_VARIABLE))


@cache
def _checked(base: Base, own: str | None) -> Path:
    folder = _within(Path(own), base) if own else _fetched(base)
    if digest_of(folder / _WEIGHTS) != bytes.fromhex(base.sha256):
        raise ModelError(
            f"{folder / _WEIGHTS}: it is not the {base.name} that {base.purpose} was trained on,"
            f" whose SHA-256 is {base.sha256}; delete it and fetch it again"
        )
    return folder


def _is_whole(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _FILES)


def _within(own: Path, base: Base) -> Path:
    short_name = base.name.partition("/")[2]
    if found := next(filter(_is_whole, (own / short_name, own / base.name, own)), None):
        return found
    raise ModelError(
        f"{FOLDER_VARIABLE} is {own}, but {own / short_name} lacks some of {', '.join(_FILES)}"
    )


def _fetched(base: Base) -> Path:
    """Download the model from the hub. If it is already in the cache, no request is made."""
    from huggingface_hub import snapshot_download

    fetch = partial(snapshot_download, base.name, allow_patterns=list(_FILES))
    with suppress(OSError):
        if _is_whole(cached := Path(fetch(local_files_only=True))):
            return cached
    cause = "it came only in part"
    try:
        if _is_whole(folder := Path(fetch())):
            return folder
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        cause = type(error).__name__
    raise ModelError(
        f"{base.purpose} needs {base.name} from huggingface.co, which could not be fetched ({cause}):"
        f" go online, or copy it into a folder and name that in {FOLDER_VARIABLE}"
    )
