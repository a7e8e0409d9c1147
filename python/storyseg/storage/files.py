"""Writes files atomically, and checks that a path may be used as an output."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NoReturn

from storyseg.errors import UsageError

DRAFT_NAMES = f".{16 * '[0-9a-f]'}.tmp"  # a glob pattern for the temporary files of `atomic_file`


@contextmanager
def atomic_file(
    path: Path, scratch: Path | None = None, check: Callable[[Path], None] | None = None
) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` once the `with` block ends without an error.

    Until then it is a hidden file beside `path`, or in the folder `scratch`. `check` is called with
    that file's path when it is complete, and may raise to leave `path` untouched.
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
            # Windows has no mode but read-only, and cannot replace a file that has it.
            if path.exists() and os.name != "nt":
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if check:
            check(draft)
        if os.name == "nt" and path.exists():
            path.chmod(0o666)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes, scratch: Path | None = None) -> None:
    with atomic_file(path, scratch) as file:
        file.write(content)


def digest_of(path: Path) -> bytes | None:
    """The SHA-256 digest of a file's content, or None if the path is not a regular file."""
    if not path.is_file():
        return None
    digest = hashlib.sha256()
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(2**18):
            digest.update(chunk)
    return digest.digest()


def sync_folder(path: Path) -> None:
    """Flush a folder's entries to disk, so that its new and removed files survive a power cut."""
    if os.name == "nt":  # Windows cannot open a folder, and journals its entries anyway
        return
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


def check_output(path: Path, inputs: Iterable[str | os.PathLike[str]], force: bool) -> None:
    """Refuse, before any work is done, an output that is a folder, an input or read-only."""
    if path.is_dir():
        raise UsageError(f"{path}: the output must be a file, and this is a folder")
    if path.is_file() and any(_holds(each, path) for each in inputs):
        raise UsageError(f"{path}: the output would overwrite an input")
    if path.is_file() and not force and is_read_only(path):
        refuse_to_replace(path, "it is read-only")
    parent = next(folder for folder in path.resolve().parents if folder.exists())
    if not path.exists() and not (parent.is_dir() and os.access(parent, os.W_OK)):
        raise UsageError(f"{path}: cannot write in {parent}")


def is_read_only(path: Path) -> bool:
    # The mode is tested too, because os.access lets root write to any file.
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def refuse_to_replace(path: Path, cause: str) -> NoReturn:
    raise UsageError(f"{path}: {cause}; choose another name, or give --force to replace it")
