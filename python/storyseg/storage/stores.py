"""The two places where a batch can write: a local folder, or a prefix in an object store."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from storyseg.storage import remote
from storyseg.storage.files import digest_of, is_read_only, sync_folder, write_atomically

Item = TypeVar("Item")
Result = TypeVar("Result")

STATE = ".state"  # the subfolder in which a batch keeps what it needs to resume


class Store(ABC):
    """Files under one root. Each method names a file by its path from the root, with slashes."""

    def __init__(self, root: str) -> None:
        self.root = root

    @abstractmethod
    def place(self, name: str) -> str:
        """The full path or URL of a file."""

    @abstractmethod
    def names(self, folder: str) -> set[str]: ...

    @abstractmethod
    def read(self, name: str) -> bytes | None:
        """The content of a file, or None if there is no such file."""

    @abstractmethod
    def write(self, name: str, content: bytes) -> None:
        """Write a file atomically: it gets all of the content, or stays as it was."""

    @abstractmethod
    def remove(self, name: str) -> None: ...

    @abstractmethod
    def move(self, name: str, to: str) -> None: ...

    def digest(self, name: str) -> bytes | None:
        content = self.read(name)
        return None if content is None else sha256(content).digest()

    def is_guarded(self, name: str) -> bool:
        """True if the name must not be written to: it is a link, read-only, or not a file's."""
        return False

    def sync(self, folder: str) -> None:  # noqa: B027
        """Make a folder's new and removed files survive a power cut."""

    def each(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Call `function` on each item, in parallel where the store is slow to answer."""
        return list(map(function, items))


def store_at(root: str) -> Store:
    return ObjectStore(root.rstrip("/")) if remote.is_remote(root) else Folder(root)


class Folder(Store):
    def place(self, name: str) -> str:
        return str(self._path(name))

    def names(self, folder: str) -> set[str]:
        return {f"{folder}/{path.name}" for path in self._path(folder).glob("*")}

    def read(self, name: str) -> bytes | None:
        return path.read_bytes() if (path := self._path(name)).is_file() else None

    def write(self, name: str, content: bytes) -> None:
        write_atomically(self._path(name), content, self._path(STATE))

    def remove(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def move(self, name: str, to: str) -> None:
        self._path(to).parent.mkdir(exist_ok=True)
        self._path(name).replace(self._path(to))

    def digest(self, name: str) -> bytes | None:
        return digest_of(self._path(name))

    def is_guarded(self, name: str) -> bool:
        path = self._path(name)
        if not os.path.lexists(path):
            return any(os.path.lexists(each) and not each.is_dir() for each in path.parents)
        return not path.is_file() or path.is_symlink() or is_read_only(path)

    def sync(self, folder: str) -> None:
        sync_folder(self._path(folder))

    def _path(self, name: str) -> Path:
        return Path(self.root, name)


class ObjectStore(Store):
    def place(self, name: str) -> str:
        return f"{self.root}/{name}"

    def names(self, folder: str) -> set[str]:
        return {
            each.url.removeprefix(self.place("")) for each in remote.listing(self.place(folder))
        }

    def read(self, name: str) -> bytes | None:
        try:
            return remote.read(self.place(name))[0]
        except FileNotFoundError:
            return None

    def write(self, name: str, content: bytes) -> None:
        remote.write(self.place(name), content)

    def remove(self, name: str) -> None:
        remote.remove(self.place(name))

    def move(self, name: str, to: str) -> None:
        remote.move(self.place(name), self.place(to))

    def each(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        with ThreadPoolExecutor(32) as pool:
            return list(pool.map(function, items))
