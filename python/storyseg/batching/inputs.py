"""The files under a batch's inputs, and which of its folders seem not to be mounted."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path

from storyseg.reading.api import input_files
from storyseg.storage import remote
from storyseg.storage.files import has_content
from storyseg.storage.walk import InputFile, walk


class InputFinder:
    """Lists the input files, and remembers which input folders were empty or missing."""

    def __init__(self, output: str, include: Sequence[str]) -> None:
        self._real_folder = lru_cache(256)(_real_folder)
        self._is_empty = lru_cache(256)(
            lambda folder: not any(map(_has_content, walk(folder, None)))
        )
        self.output = self._real_folder(output)
        self._include = [pattern.lower() for pattern in include]
        # These three hold the real paths of the inputs that `files` has gone through.
        self.empty_folders: dict[str, str] = {}  # the values are the paths as the user gave them
        self._full_folders: set[str] = set()
        self._missing: set[str] = set()

    def files(self, inputs: Iterable[str | os.PathLike[str]]) -> Iterator[tuple[InputFile, str]]:
        """Yield each file with its real path, skipping an output folder inside an input."""
        for path in (os.fspath(each) for each in inputs):
            if os.path.isdir(path) or remote.is_remote(path):
                yield from self._in_folder(path)
                continue
            if not os.path.lexists(path):
                self._missing.add(self._real_folder(path))
            yield from ((file, self._real_path(file)) for file in walk(path, None))

    def unmounted(self, gone: list[str]) -> set[str]:
        """Of the real paths of missing files, return those that may be on an unmounted share.

        The sign of such a share is a folder that has nothing at all in it.
        """
        in_empty: defaultdict[str | None, list[str]] = defaultdict(list)
        for path in gone:
            in_empty[self._empty_folder_above(path)].append(path)
        return {
            path
            for folder, paths in in_empty.items()
            # If the input still has files, a subfolder that lost just one was probably tidied.
            if folder and (len(paths) > 1 or not folder.startswith(tuple(self._full_folders)))
            for path in paths
        }

    def _empty_folder_above(self, real_path: str) -> str | None:
        """The empty or missing folder that held this file, or None if there is no such folder."""
        folders = [real_path[: at + 1] for at, each in enumerate(real_path) if each in "/" + os.sep]
        given = next((f for f in folders if f in self.empty_folders or f in self._missing), None)
        if given or remote.is_remote(real_path):
            return given
        nearest = next(filter(os.path.isdir, reversed(folders)), folders[0])
        return nearest if self._is_empty(nearest) else None

    def _in_folder(self, path: str) -> Iterator[tuple[InputFile, str]]:
        folder, is_empty = self._real_folder(path), True
        is_above_output = not folder.startswith(self.output)
        # A folder that cannot be listed is passed on as a file, to fail in its place.
        for file in input_files(path, None):
            real = self._real_path(file)
            if self._is_included(file) and not (is_above_output and real.startswith(self.output)):
                is_empty = is_empty and not _has_content(file)
                yield file, real
        if is_empty:
            self.empty_folders[folder] = path
        else:
            self._full_folders.add(folder)

    def _real_path(self, file: InputFile) -> str:
        if remote.is_remote(file.path):
            return file.path
        name = os.path.basename(file.path)
        return self._real_folder(file.path.removesuffix(name)) + name

    def _is_included(self, file: InputFile) -> bool:
        if not (self._include and file.in_folder):
            return True
        name = os.path.basename(file.path).lower()
        return any(fnmatch(name, pattern) for pattern in self._include)


def _has_content(file: InputFile) -> bool:
    """False for an empty file, which a mount point may hold as a marker."""
    return bool(file.size) if file.version else has_content(Path(file.path))


def _real_folder(path: str) -> str:
    """A folder's real path, ending in a separator so that it can be compared as a prefix."""
    if remote.is_remote(path):
        return path.rstrip("/") + "/"
    return os.path.join(os.path.realpath(path), "")
