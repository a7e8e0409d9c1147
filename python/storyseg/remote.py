"""Objects in S3, GCS and Azure, by their URLs. Every failure is an OSError, as a file's would be."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from storyseg.errors import UsageError

_URL = re.compile(r"((?:s3|gs|az)://[^/]+)/*(.*)", re.DOTALL)


class Listed(NamedTuple):
    url: str
    size: int
    version: str  # changes with the content


class Changed(OSError):
    """A conditional write found that someone else had written first."""


def is_remote(path: object) -> bool:
    return isinstance(path, str) and bool(_URL.match(path))


@cache
def _bucket(root: str) -> Any:
    try:
        from obstore.store import from_url
    except ImportError:
        raise UsageError(
            'an object store needs an extra: run pip install ".[s3]" in a clone of storyseg'
        ) from None
    names = ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT")
    endpoint = next(filter(None, map(os.environ.get, names)), "") if root.startswith("s3") else ""
    own: Any = {
        "endpoint": endpoint,
        "client_options": {"allow_http": endpoint.startswith("http:")},
    }
    return from_url(root, **(own if endpoint else {}))


@contextmanager
def _at(url: str) -> Iterator[tuple[Any, str]]:
    """Its bucket and its key. The library itself pages listings, and retries with back-off."""
    root, key = _URL.fullmatch(url).groups()  # type: ignore[union-attr]
    try:
        yield _bucket(root), key
    except UsageError:
        raise
    except FileNotFoundError:
        raise FileNotFoundError(2, "No such object", url) from None
    except Exception as error:
        is_conflict = type(error).__name__ in ("AlreadyExistsError", "PreconditionError")
        cause = " ".join(str(error).partition("Debug source")[0].split())
        said = re.search(r"<Message>(.*?)</Message>", cause)
        raise (Changed if is_conflict else OSError)(
            5, said[1] if said else cause[:300], url
        ) from None


def listing(folder: str) -> Iterator[Listed]:
    """Everything under a prefix, lazily and in order of name."""
    with _at(folder) as (bucket, key):
        root = folder.removesuffix(key).rstrip("/")
        for page in bucket.list(key.rstrip("/") or None, chunk_size=1000):
            yield from (
                Listed(f"{root}/{each['path']}", each["size"], each["e_tag"]) for each in page
            )


def head(url: str) -> dict[str, Any] | None:
    try:
        with _at(url) as (bucket, key):
            return bucket.head(key) if key and not key.endswith("/") else None
    except FileNotFoundError:
        return None


def read(url: str) -> tuple[bytes, str]:
    """With its version."""
    with _at(url) as (bucket, key):
        found = bucket.get(key)
        version = found.meta["e_tag"]
        return bytes(found.bytes()), version


def write(url: str, content: bytes) -> None:
    with _at(url) as (bucket, key):
        bucket.put(key, content)


def write_over(url: str, content: bytes, version: str | None) -> str:
    """Only if it still has that version, or with None is not there. Gives its new version."""
    try:
        with _at(url) as (bucket, key):
            return bucket.put(key, content, mode={"e_tag": version} if version else "create")[
                "e_tag"
            ]
    except Changed:
        found, version = read(url)  # a retry may have met its own first try
        if found != content:
            raise
        return version


def remove(url: str) -> None:
    try:
        with _at(url) as (bucket, key):
            bucket.delete(key)
    except FileNotFoundError:
        pass


def move(url: str, to: str) -> None:
    """Within a bucket. It is a copy and a removal, so a kill may leave both."""
    with _at(url) as (bucket, key):
        bucket.rename(key, _URL.fullmatch(to)[2])  # type: ignore[index]


class Reader(io.RawIOBase):
    """An object of any size, read in ranges."""

    def __init__(self, url: str) -> None:
        self._url, self._place = url, 0
        with _at(url) as (bucket, key):
            self._size = bucket.head(key)["size"]

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        length = min(len(buffer), self._size - self._place)
        if length:
            with _at(self._url) as (bucket, key):
                buffer[:length] = bucket.get_range(key, start=self._place, length=length)
        self._place += length
        return length
