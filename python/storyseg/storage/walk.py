"""Lists the files under a path or URL, and gives each an id."""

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
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


class InputFile(NamedTuple):
    path: str
    id: str
    in_folder: bool = False
    size: int = 0  # in bytes; known only for a remote object
    version: str | None = None  # a remote object's ETag


def named(path: str | os.PathLike[str]) -> InputFile:
    """A file that was given by itself. Its id is its name without the extensions."""
    path = os.fspath(path)
    name = "stdin" if path == STANDARD_INPUT else without_extensions(os.path.basename(path))
    return InputFile(path, name)


def without_extensions(name: str) -> str:
    return _EXTENSIONS.sub("", name, 1)


def walk(
    path: str | os.PathLike[str], on_error: Callable[[InputError], None] | None
) -> Iterator[InputFile]:
    """Yield the file at `path`, or the files under that folder in order of name, but no hidden one.

    Without `on_error`, a folder that cannot be listed is yielded as a file, so that reading it
    fails.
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
            if not (is_marker or any(map(_is_ignored, name.split("/")))):
                yield InputFile(each.url, name, True, each.size, each.e_tag)
    except OSError as error:
        if on_error is None:
            raise
        on_error(InputError(f"{url}: {error.strerror}"))


def _object_at(url: str) -> dict[str, Any] | None:
    """The facts about the object at a URL, or None if the URL is a prefix or names nothing.

    A policy that allows `in/*` forbids asking about `in` itself, so a refusal may mean a prefix.
    """
    try:
        return remote.head(url)
    except PermissionError:
        if next(remote.listing(url), None):
            return None
        raise


def _under(
    folder: str, prefix: str, above: frozenset[str], on_error: Callable[[InputError], None] | None
) -> Iterator[InputFile]:
    """Yield the files under a folder. `above` has the real paths of the folders around it."""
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
    """False for pipes and devices, which would block. A broken link is kept, to be reported."""
    return not _is_ignored(entry.name) and (entry.is_symlink() or entry.is_file() or entry.is_dir())


def _is_ignored(name: str) -> bool:
    """True for hidden files, system files, and the lock files that Word keeps beside a document."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES
