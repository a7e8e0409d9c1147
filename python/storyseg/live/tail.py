"""Reading lines as they arrive from a pipe or a growing file, as `tail -F` does."""

from __future__ import annotations

import enum
import os
import queue
import stat
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from storyseg.errors import InputError
from storyseg.live.replay import ReplayFilter
from storyseg.storage.decoding import StreamDecoder
from storyseg.storage.opening import STANDARD_INPUT

_CHUNK, _CHUNKS_AHEAD = 2**16, 16
_LONGEST_LINE = 2**20  # characters
_SECONDS_BETWEEN_LOOKS = 0.1
_BYTES_COMPARED = 2**12  # to see whether a file still holds what was read from it


class _Event(enum.Enum):
    NOTHING = enum.auto()  # no bytes have come since the last look
    RESTART = enum.auto()  # the file is read again from its start


class Tail:
    def __init__(self, path: str, encoding: str | None, warn: Callable[[str], None]) -> None:
        self._path, self._encoding, self._warn = path, encoding, warn
        self._is_stopped = self._has_warned = False
        if path != STANDARD_INPUT and not os.path.exists(path):
            raise InputError(f"{path}: no such file")
        self.is_file = path != STANDARD_INPUT and stat.S_ISREG(os.stat(path).st_mode)

    def stop(self) -> None:
        """Make `lines` end once it has given what has arrived. A signal handler may call this."""
        self._is_stopped = True

    def lines(self) -> Iterator[str | float]:
        """Yield each line without its newline, or while none comes, the seconds since the last."""
        decoder, replay = StreamDecoder(self._encoding), ReplayFilter(self._warn)
        last_arrival, failure = time.monotonic(), None
        try:
            for arrival in self._from_file() if self.is_file else self._from_pipe():
                if arrival is _Event.NOTHING:
                    yield time.monotonic() - last_arrival
                elif arrival is _Event.RESTART:
                    yield from replay.restart(decoder.unfinished)
                    decoder = StreamDecoder(self._encoding)
                else:
                    lines = self._decoded(decoder, arrival)
                    yield from replay.fresh(lines) if self.is_file else lines
                    last_arrival = time.monotonic()
        except OSError as error:
            failure = InputError(f"{self._path}: {error.strerror}")
        yield from replay.fresh([*decoder.lines(b"", is_last=True), decoder.unfinished])
        yield from replay.close()
        if failure:
            raise failure

    def _decoded(self, decoder: StreamDecoder, chunk: bytes) -> list[str]:
        lines = decoder.lines(chunk)
        if len(rest := decoder.unfinished) > _LONGEST_LINE:  # running text, with no line ends
            cut = rest.rfind(" ") + 1 or len(rest)
            lines.append(rest[:cut])
            decoder.unfinished = rest[cut:]
        if not self._has_warned and any("\ufffd" in line for line in lines):
            self._warn("some bytes are not valid text, and are replaced by \ufffd; give --encoding")
            self._has_warned = True
        return lines

    def _from_file(self) -> Iterator[bytes | _Event]:
        while True:
            with open(self._path, "rb", buffering=0) as file:
                yield from self._until_replaced(file)
                if self._is_stopped and not self._is_replaced(file):
                    return
            yield _Event.RESTART

    def _until_replaced(self, file: BinaryIO) -> Iterator[bytes | _Event]:
        """Follow an open file until it is stopped, or another file has taken its name.

        A rotated file is followed until its successor has some content, since the writer goes on
        with the old one until it notices.
        """
        last_bytes = b""
        while True:
            is_over = self._is_stopped or self._is_replaced(file)  # then one more read follows
            file.seek(-len(last_bytes), os.SEEK_CUR)
            data = file.read(len(last_bytes) + _CHUNK)
            if not data.startswith(last_bytes):  # it was truncated, and may have grown again
                file.seek(0)
                last_bytes = b""
                yield _Event.RESTART
            elif len(data) > len(last_bytes):
                yield data[len(last_bytes) :]
                last_bytes = data[-_BYTES_COMPARED:]
            elif is_over:
                return
            else:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
                yield _Event.NOTHING

    def _is_replaced(self, file: BinaryIO) -> bool:
        with suppress(FileNotFoundError):
            now = os.stat(self._path)
            return now.st_size > 0 and not os.path.samestat(now, os.fstat(file.fileno()))
        return False

    def _from_pipe(self) -> Iterator[bytes | _Event]:
        """Read on another CPU thread, so that the caller is never blocked in a silence."""
        chunks: queue.Queue[bytes | OSError] = queue.Queue(_CHUNKS_AHEAD)
        threading.Thread(target=self._read_pipe, args=[chunks], daemon=True).start()
        left = _CHUNKS_AHEAD + 2  # after a stop, read those in the queue, the reader and the pipe
        while left:
            if self._is_stopped:
                left -= 1
            try:
                chunk = chunks.get(timeout=2 * _SECONDS_BETWEEN_LOOKS)
            except queue.Empty:
                if self._is_stopped:
                    return
                yield _Event.NOTHING
                continue
            if isinstance(chunk, OSError):
                raise chunk
            if not chunk:
                return
            yield chunk

    def _read_pipe(self, chunks: queue.Queue[bytes | OSError]) -> None:
        is_stdin = self._path == STANDARD_INPUT
        try:
            with open(0 if is_stdin else self._path, "rb", 0, closefd=not is_stdin) as file:
                while chunk := file.read(_CHUNK):
                    chunks.put(chunk)
            chunks.put(b"")
        except OSError as error:
            chunks.put(error)
