"""Objects in S3, GCS and Azure, by their URLs. Every failure is an OSError, as a file's would be."""

from __future__ import annotations

import errno
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from storyseg.errors import UsageError
from storyseg.extras import require_extra

_URL = re.compile(r"((?:s3|gs|az)://[^/]+)/*(.*)", re.DOTALL)
_ERRNO_OF = {
    "PermissionDeniedError": errno.EACCES,
    "AlreadyExistsError": errno.EEXIST,
    "PreconditionError": errno.EEXIST,
}


class Listed(NamedTuple):
    url: str
    size: int
    e_tag: str  # changes with the content


class Version(NamedTuple):
    """What a conditional write names. S3 and Azure go by the first, and GCS by the second."""

    e_tag: str | None
    version: str | None

    @classmethod
    def of(cls, facts: dict[str, Any]) -> Version:
        return cls(facts["e_tag"], facts["version"])


def is_remote(path: object) -> bool:
    return isinstance(path, str) and bool(_URL.match(path))


def _setting(*names: str) -> str | None:
    return next(filter(None, map(os.environ.get, names)), None)


def _s3_endpoint() -> str | None:
    return _setting("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT")


@cache
def _bucket(root: str) -> Any:
    require_extra("s3", "an object store")
    from obstore.store import from_url

    if not (root.startswith("s3") and (endpoint := _s3_endpoint())):
        return from_url(root)
    options: Any = {"allow_http": endpoint.startswith("http:")}
    return from_url(root, endpoint=endpoint, client_options=options)


@contextmanager
def _at(url: str) -> Iterator[tuple[Any, str]]:
    """Its bucket and its key. The libraries themselves page listings, and retry with back-off."""
    root, key = _URL.fullmatch(url).groups()  # type: ignore[union-attr]
    try:
        yield _bucket(root), key
    except UsageError:
        raise
    except FileNotFoundError:
        raise FileNotFoundError(errno.ENOENT, "No such object", url) from None
    except Exception as error:
        cause = " ".join(str(error).partition("Debug source")[0].split())
        said = re.search(r"<Message>(.*?)</Message>", cause)
        number = _ERRNO_OF.get(type(error).__name__, errno.EIO)
        raise OSError(number, said[1] if said else cause[:300], url) from None


def listing(folder: str) -> Iterator[Listed]:
    """Every object under a prefix, lazily and in order of name, less the markers of folders."""
    folder = folder.rstrip("/")
    if folder.startswith("s3"):
        yield from (each for each in _in_s3(f"{folder}/") if not each.url.endswith("/"))
        return
    with _at(folder) as (bucket, key):
        root = folder.removesuffix(key).rstrip("/")
        for page in bucket.list(key or None, chunk_size=1000):
            for each in page:
                url = f"{root}/{each['path']}"
                # obstore drops a marker's last slash, and no object has the name that is left.
                if each["size"] or head(url):
                    yield Listed(url, each["size"], each["e_tag"])


def _in_s3(prefix: str) -> Iterator[Listed]:
    """The objects whose URLs begin so. obstore would give up a whole page of them for one key
    that is no tidy path, such as a//b, so botocore lists."""
    with _at(prefix) as (_, key):
        name = prefix.split("/")[2]
        pages = _s3_client(name).get_paginator("list_objects_v2").paginate(Bucket=name, Prefix=key)
        for page in pages:
            for each in page.get("Contents", ()):
                yield Listed(f"s3://{name}/{each['Key']}", each["Size"], each["ETag"])


@cache
def _s3_client(bucket: str) -> Any:
    """With the settings that obstore takes from the environment."""
    import botocore.config
    import botocore.session

    is_public = (_setting("AWS_SKIP_SIGNATURE") or "").lower() in ("1", "true", "yes", "on")
    return botocore.session.Session().create_client(
        "s3",
        _setting("AWS_REGION", "AWS_DEFAULT_REGION") or "us-east-1",
        endpoint_url=_s3_endpoint(),
        config=botocore.config.Config(
            signature_version=botocore.UNSIGNED if is_public else None,
            retries={"mode": "standard", "max_attempts": 10},
        ),
    )


@contextmanager
def _existing(url: str) -> Iterator[tuple[Any, str]]:
    """As `_at`. Under a policy that is limited to a prefix, S3 answers 403 for a missing object,
    so a listing tells which it is."""
    try:
        with _at(url) as place:
            yield place
    except PermissionError:
        if url.startswith("s3") and _is_unlisted(url):
            raise FileNotFoundError(errno.ENOENT, "No such object", url) from None
        raise


def _is_unlisted(url: str) -> bool:
    with suppress(OSError):
        return url not in [each.url for each in islice(_in_s3(url), 1)]
    return False


def head(url: str) -> dict[str, Any] | None:
    """The size, e_tag, version and last_modified of an object, or None if there is none."""
    try:
        with _existing(url) as (bucket, key):
            return bucket.head(key) if key and not key.endswith("/") else None
    except FileNotFoundError:
        return None


def read(url: str) -> tuple[bytes, Version]:
    with _existing(url) as (bucket, key):
        found = bucket.get(key)
        version = Version.of(found.meta)
        return bytes(found.bytes()), version


def write(url: str, content: bytes) -> None:
    with _at(url) as (bucket, key):
        bucket.put(key, content)


def write_over(url: str, content: bytes, version: Version | None) -> Version:
    """Write only if the object still has that version, or with None if there is no object.

    Returns its new version. Raises FileExistsError if someone else has written first.
    """
    try:
        with _at(url) as (bucket, key):
            mode = {k: v for k, v in version._asdict().items() if v} if version else "create"
            return Version.of(bucket.put(key, content, mode=mode))
    except FileExistsError:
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
