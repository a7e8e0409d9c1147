"""The files that a path stands for, and their ids."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from storyseg.errors import InputError
from storyseg.storage import remote
from storyseg.storage.opening import STANDARD_INPUT

# Only these count as further extensions, since names such as "U.S. news 17.05.srt" have dots too.
_EXTENSIONS = re.compile(
    r"(?<=.)(?:\.(?:json|jsonl|srt|vtt|txt|csv|tsv|wav|mp3|mp4|m4a|flac|ogg))*"
    r"(?:\.[a-z][a-z0-9]{0,5})?(?:\.gz)?$",
    re.IGNORECASE,
)
_SYSTEM_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}


class InputFile(NamedTuple):
    path: str
    id: str
    in_folder: bool = False
    size: int = 0  # this and the next are known only for an object in a store
    version: str | None = None


def named(path: str | os.PathLike[str]) -> InputFile:
    path = os.fspath(path)
    name = "stdin" if path == STANDARD_INPUT else without_extensions(os.path.basename(path))
    return InputFile(path, name)


def without_extensions(name: str) -> str:
    return _EXTENSIONS.sub("", name, 1)


def walk(
    path: str | os.PathLike[str], on_error: Callable[[InputError], None] | None
) -> Iterator[InputFile]:
    """The file itself, or the files under a folder in order of name, less the hidden ones.

    Without `on_error`, a folder that cannot be listed comes as if it were a file.
    """
    if remote.is_remote(path):
        yield from _objects(str(path), on_error)
    elif path == STANDARD_INPUT or not os.path.isdir(path):
        yield named(path)
    else:
        yield from _under(os.fspath(path), "", frozenset(), on_error)


def _objects(url: str, on_error: Callable[[InputError], None] | None) -> Iterator[InputFile]:
    try:
        if found := _object_at(url):
            yield named(url)._replace(size=found["size"], version=found["e_tag"])
            return
        for each in remote.listing(url):
            name = each.url.removeprefix(url.rstrip("/") + "/")
            # Hadoop and some browsers mark a folder by an empty object with no slash at its end.
            is_marker = not each.size and "." not in os.path.basename(name)
            if not (is_marker or any(map(_is_litter, name.split("/")))):
                yield InputFile(each.url, name, True, each.size, each.e_tag)
    except OSError as error:
        if on_error is None:
            raise
        on_error(InputError(f"{url}: {error.strerror}"))


def _object_at(url: str) -> dict[str, Any] | None:
    """A policy that allows `in/*` forbids asking about `in` itself, which is then a folder."""
    try:
        return remote.head(url)
    except PermissionError:
        if next(remote.listing(url), None):
            return None
        raise


def _under(
    folder: str, prefix: str, above: frozenset[str], on_error: Callable[[InputError], None] | None
) -> Iterator[InputFile]:
    real = os.path.realpath(folder)
    if real in above:  # a link back up the tree
        return
    try:
        with os.scandir(folder) as entries:
            listing = sorted((entry.name, entry.is_dir()) for entry in entries if _wanted(entry))
    except OSError as error:
        if on_error:
            on_error(InputError(f"{folder}: {error.strerror}"))
        else:
            yield InputFile(folder, prefix)
        return
    within = os.path.join(folder, "")
    for name, is_folder in listing:
        path = within + name
        if is_folder:
            yield from _under(path, f"{prefix}{name}/", above | {real}, on_error)
        else:
            yield InputFile(path, prefix + name, in_folder=True)


def _wanted(entry: os.DirEntry[str]) -> bool:
    """A pipe or a device would block; a broken link should be reported."""
    return not _is_litter(entry.name) and (entry.is_symlink() or entry.is_file() or entry.is_dir())


def _is_litter(name: str) -> bool:
    """Hidden files, and those that Word keeps beside an open document."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_LITTER
