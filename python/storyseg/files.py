"""Files that are either whole or untouched."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from storyseg.errors import UsageError


@contextmanager
def atomic_file(path: Path, scratch: Path | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends without an error.

    Until then it is a hidden file beside `path`, or in the folder `scratch`.
    """
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()  # write through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = (scratch or path.parent) / f".{os.urandom(8).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes, scratch: Path | None = None) -> None:
    with atomic_file(path, scratch) as file:
        file.write(content)


def sync_folder(path: Path) -> None:
    """Make its new and removed names survive a power cut."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _holds(source: str | os.PathLike[str], path: Path) -> bool:
    """Whether the file `path` is the input `source`, or is in it."""
    if os.path.isdir(source):
        return path.resolve().is_relative_to(Path(source).resolve())
    if source == "-":
        return os.path.samestat(os.fstat(0), path.stat())
    return os.path.exists(source) and path.samefile(source)


def check_output(path: Path, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Refuse, before any work is done, an output that is a folder or one of the inputs."""
    if path.is_dir():
        raise UsageError(f"{path}: the output must be a file, and this is a folder")
    if path.is_file() and any(_holds(each, path) for each in inputs):
        raise UsageError(f"{path}: the output would overwrite an input")
    parent = next(folder for folder in path.resolve().parents if folder.exists())
    if not path.exists() and not (parent.is_dir() and os.access(parent, os.W_OK)):
        raise UsageError(f"{path}: cannot write in {parent}")
