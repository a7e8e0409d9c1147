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
    """An object's version, for a conditional write. S3 and Azure use `e_tag`, GCS `version`."""

    e_tag: str | None
    version: str | None

    @classmethod
    def of(cls, facts: dict[str, Any]) -> Version:
        return cls(facts["e_tag"], facts["version"])


def is_remote(path: object) -> bool:
    return isinstance(path, str) and bool(_URL.match(path))


def _environment(*names: str) -> str | None:
    """The value of the first of these environment variables that is set."""
    return next(filter(None, map(os.environ.get, names)), None)


def _s3_endpoint() -> str | None:
    return _environment("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT")


@cache
def _bucket(root: str) -> Any:
    require_extra("s3", "an object store")
    from obstore.store import from_url

    if not (root.startswith("s3") and (endpoint := _s3_endpoint())):
        return from_url(root)
    options: Any = {"allow_http": endpoint.startswith("http:")}
    return from_url(root, endpoint=endpoint, client_options=options)


@contextmanager
def _located(url: str) -> Iterator[tuple[Any, str]]:
    """Give a URL's bucket and key, and turn any error in the `with` block into an OSError.

    Nothing is retried here, because obstore and botocore retry by themselves.
    """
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
    """Yield every object under a prefix in order of name, except those that only mark a folder."""
    folder = folder.rstrip("/")
    if folder.startswith("s3"):
        yield from (each for each in _s3_listing(f"{folder}/") if not each.url.endswith("/"))
        return
    with _located(folder) as (bucket, key):
        root = folder.removesuffix(key).rstrip("/")
        for page in bucket.list(key or None, chunk_size=1000):
            for each in page:
                url = f"{root}/{each['path']}"
                # obstore lists the folder marker "a/" as an empty "a", which `head` does not find.
                if each["size"] or head(url):
                    yield Listed(url, each["size"], each["e_tag"])


def _s3_listing(prefix: str) -> Iterator[Listed]:
    """Yield the objects whose URLs begin with `prefix`.

    This uses botocore, because obstore fails on a whole page of the listing if one key in it is not
    a tidy path, such as a//b.
    """
    with _located(prefix) as (_, key):
        name = prefix.split("/")[2]
        pages = _s3_client(name).get_paginator("list_objects_v2").paginate(Bucket=name, Prefix=key)
        for page in pages:
            for each in page.get("Contents", ()):
                yield Listed(f"s3://{name}/{each['Key']}", each["Size"], each["ETag"])


@cache
def _s3_client(bucket: str) -> Any:
    """A botocore client that follows the same environment variables as obstore."""
    import botocore.config
    import botocore.session

    is_public = (_environment("AWS_SKIP_SIGNATURE") or "").lower() in ("1", "true", "yes", "on")
    return botocore.session.Session().create_client(
        "s3",
        _environment("AWS_REGION", "AWS_DEFAULT_REGION") or "us-east-1",
        endpoint_url=_s3_endpoint(),
        config=botocore.config.Config(
            signature_version=botocore.UNSIGNED if is_public else None,
            retries={"mode": "standard", "max_attempts": 10},
        ),
    )


@contextmanager
def _existing(url: str) -> Iterator[tuple[Any, str]]:
    """As `_located`, but raises FileNotFoundError for a missing object even if S3 answers 403.

    S3 does so under a policy that is limited to a prefix. A listing shows whether the object
    exists.
    """
    try:
        with _located(url) as place:
            yield place
    except PermissionError:
        if url.startswith("s3") and _is_unlisted(url):
            raise FileNotFoundError(errno.ENOENT, "No such object", url) from None
        raise


def _is_unlisted(url: str) -> bool:
    with suppress(OSError):
        return url not in [each.url for each in islice(_s3_listing(url), 1)]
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
    with _located(url) as (bucket, key):
        bucket.put(key, content)


def write_over(url: str, content: bytes, version: Version | None) -> Version:
    """Write an object only if it still has `version`, or for None, only if it does not exist.

    Returns its new version. Raises FileExistsError if someone else has written first.
    """
    try:
        with _located(url) as (bucket, key):
            mode = {k: v for k, v in version._asdict().items() if v} if version else "create"
            return Version.of(bucket.put(key, content, mode=mode))
    except FileExistsError:
        found, version = read(url)  # a retried request may have collided with its own first try
        if found != content:
            raise
        return version


def remove(url: str) -> None:
    with suppress(FileNotFoundError), _located(url) as (bucket, key):
        bucket.delete(key)


def move(url: str, to: str) -> None:
    """Move an object within its bucket by a copy and a removal, so a crash may leave both."""
    with _located(url) as (bucket, key):
        bucket.rename(key, _URL.fullmatch(to)[2])  # type: ignore[index]


class Reader(io.RawIOBase):
    """An object of any size, read in ranges."""

    def __init__(self, url: str) -> None:
        self._url, self._place = url, 0
        with _located(url) as (bucket, key):
            self._size = bucket.head(key)["size"]

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        length = min(len(buffer), self._size - self._place)
        if length:
            with _located(self._url) as (bucket, key):
                buffer[:length] = bucket.get_range(key, start=self._place, length=length)
        self._place += length
        return length
