"""Splits a file into documents, which are parsed one at a time, and enforces their size limit."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from storyseg.reading.limits import SizeGuard, check_bytes
from storyseg.storage.opening import Origin, opened

_CHUNK = 2**20
_HELD_BEFORE_MEASURING = 32 * _CHUNK
_CORPUS_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\{.*?"(?:blocks|segments)": ?\[')


class Document(NamedTuple):
    """A whole file, or one line of a file that has a transcript on each."""

    data: bytes
    line: int | None = None


def read_documents(path: Origin) -> Iterator[Document]:
    """Yield each line of a corpus file, or else the whole file, so a corpus may be of any size.

    If `path` is a bytes object, it is the file's content.
    """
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
    """Read the next line if `by_line`, or else the rest. `before` is the document's part so far.

    A large document is checked against the limits first and read afterwards, if the stream can
    seek, so that one which is refused never fills the memory.
    """
    read: Callable[[int], bytes] = stream.readline if by_line else stream.read
    head = b""
    # A large read is slow even if the file is small, so a small read comes first.
    for most in (_CHUNK, _HELD_BEFORE_MEASURING):
        head += read(most - len(head))
        if len(head) < most or (by_line and head.endswith(b"\n")):
            check_bytes(len(before) + len(head))
            return head
    guard, size = SizeGuard(before[:200] + head[:200]), 0
    guard.add(before)
    guard.add(head)
    can_seek = getattr(stream, "fileobj", stream).seekable()  # gzip claims to, even on a pipe
    resume, chunks = stream.tell() if can_seek else 0, [head]
    while chunk := read(_CHUNK):
        guard.add(chunk)
        size += len(chunk)
        if not can_seek:
            chunks.append(chunk)
        if by_line and chunk.endswith(b"\n"):
            break
    if can_seek:
        stream.seek(resume)
        chunks.append(stream.read(size))
    return b"".join(chunks)
