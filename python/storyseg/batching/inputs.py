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


class Finder:
    def __init__(self, output: str, include: Sequence[str]) -> None:
        self._real_folder = lru_cache(256)(_real_folder)
        self._is_empty = lru_cache(256)(
            lambda folder: not any(map(_has_content, walk(folder, None)))
        )
        self.output = self._real_folder(output)
        self._include = [pattern.lower() for pattern in include]
        # Of the inputs that have been gone through, by their real paths:
        self.empty_folders: dict[str, str] = {}  # each with its path as given
        self._full_folders: set[str] = set()
        self._missing: set[str] = set()

    def files(self, inputs: Iterable[str | os.PathLike[str]]) -> Iterator[tuple[InputFile, str]]:
        """Each file with its real path. A walk from above the output folder does not enter it."""
        for path in (os.fspath(each) for each in inputs):
            if os.path.isdir(path) or remote.is_remote(path):
                yield from self._in_folder(path)
                continue
            if not os.path.lexists(path):
                self._missing.add(self._real_folder(path))
            yield from ((file, self._real_path(file)) for file in walk(path, None))

    def unmounted(self, gone: list[str]) -> set[str]:
        """Of the real paths of files that are gone, those whose folder now shows nothing at all,
        as a share does when it is not mounted."""
        in_empty: defaultdict[str | None, list[str]] = defaultdict(list)
        for path in gone:
            in_empty[self._empty_folder_above(path)].append(path)
        return {
            path
            for folder, paths in in_empty.items()
            # Inside an input that has files, it is usual for one last file to leave its folder.
            if folder and (len(paths) > 1 or not folder.startswith(tuple(self._full_folders)))
            for path in paths
        }

    def _empty_folder_above(self, real_path: str) -> str | None:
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
    """A mount point may hold an empty file that marks it."""
    return bool(file.size) if file.version else has_content(Path(file.path))


def _real_folder(path: str) -> str:
    """With a separator at its end."""
    if remote.is_remote(path):
        return path.rstrip("/") + "/"
    return os.path.join(os.path.realpath(path), "")
