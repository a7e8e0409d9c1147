"""One way to open a file, an object or standard input, gzipped or not."""

from __future__ import annotations

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

from storyseg.errors import InputError
from storyseg.storage import remote

STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"
MAX_BYTES = 512 * 2**20  # the largest document that is held in memory, after any unzipping

Origin: TypeAlias = "str | os.PathLike[str] | bytes | io.BufferedReader"

_LOCAL_BUFFER, _REMOTE_BUFFER = 2**20, 2**23  # a long line is read faster if it fits the buffer


@contextmanager
def opened(origin: Origin) -> Iterator[io.BufferedReader]:
    """Open a path, URL, stream or bytes object for reading, and unzip it if it is gzipped.

    A failure to read, also inside the `with` block, is raised as an InputError.
    """
    try:
        with ExitStack() as stack:
            stream: Any = _raw(origin, stack)
            if stream.peek(2).startswith(GZIP_MAGIC):
                stream = stack.enter_context(gzip.open(stream))
            yield stream
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"its gzip data is damaged or cut short: {error}") from None
    except OSError as error:
        raise InputError(error.strerror or str(error)) from None


def _raw(origin: Origin, stack: ExitStack) -> Any:
    if isinstance(origin, io.BufferedIOBase):
        return origin
    if isinstance(origin, bytes):
        return io.BufferedReader(io.BytesIO(origin))
    if remote.is_remote(origin):
        return io.BufferedReader(remote.Reader(str(origin)), _REMOTE_BUFFER)
    if origin == STANDARD_INPUT:
        return sys.stdin.buffer
    file = stack.enter_context(io.FileIO(origin))
    size = os.fstat(file.fileno()).st_size + io.DEFAULT_BUFFER_SIZE
    return stack.enter_context(io.BufferedReader(file, min(size, _LOCAL_BUFFER)))


def rejoined(head: bytes, rest: io.BufferedReader) -> io.BufferedReader:
    """A stream of `head` and then `rest`, to put back bytes that were read from a pipe."""
    return io.BufferedReader(_Rejoined(io.BytesIO(head), rest), 2**16)


class _Rejoined(io.RawIOBase):
    def __init__(self, head: io.BytesIO, rest: io.BufferedReader) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)
