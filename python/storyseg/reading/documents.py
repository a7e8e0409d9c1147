"""From a file to its documents, within the size limit."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from storyseg.reading.limits import Gauge, check_bytes
from storyseg.storage.opening import Origin, opened

_CHUNK = 2**20
_HELD_BEFORE_MEASURING = 32 * _CHUNK
_CORPUS_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\{.*?"(?:blocks|segments)": ?\[')


class Document(NamedTuple):
    """A whole file, or one line of a file that has a transcript on each."""

    data: bytes
    line: int | None = None


def read_documents(path: Origin) -> Iterator[Document]:
    """A corpus comes line by line, so it may be of any size. Bytes are a file's content."""
    with opened(path) as stream:
        first = _read_within_limit(stream, by_line=True)
        if not (stream.peek(1) and _CORPUS_LINE.match(first) and first.rstrip().endswith(b"}")):
            first += _read_within_limit(stream, by_line=False, before=first)
            yield Document(first)
            return
        lines = iter(lambda: _read_within_limit(stream, by_line=True), b"")
        others = (
            Document(line, number) for number, line in zip(count(2), lines) if not line.isspace()
        )
        second = next(others, None)
        yield Document(first, 1 if second else None)
        if second:
            yield second
            yield from others


def _read_within_limit(stream: io.BufferedReader, by_line: bool, before: bytes = b"") -> bytes:
    """The next line, or all the rest. A large one is measured before it is held in memory."""
    read: Callable[[int], bytes] = stream.readline if by_line else stream.read
    head = b""
    for most in (_CHUNK, _HELD_BEFORE_MEASURING):  # asking for much is slow, even if little comes
        head += read(most - len(head))
        if len(head) < most or (by_line and head.endswith(b"\n")):
            check_bytes(len(before) + len(head))
            return head
    gauge, size = Gauge(before[:200] + head[:200]), 0
    gauge.add(before)
    gauge.add(head)
    can_return = getattr(stream, "fileobj", stream).seekable()  # gzip says yes even on a pipe
    resume, chunks = stream.tell() if can_return else 0, [head]
    while chunk := read(_CHUNK):
        gauge.add(chunk)
        size += len(chunk)
        chunks += [] if can_return else [chunk]
        if by_line and chunk.endswith(b"\n"):
            break
    if can_return:
        stream.seek(resume)
        chunks.append(stream.read(size))
    return b"".join(chunks)
