"""The lines of a pipe, or of a file that grows, as they come."""

from __future__ import annotations

import codecs
import io
import os
import queue
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from storyseg.errors import InputError
from storyseg.reading.refusals import refuse_binary
from storyseg.reading.source import STANDARD_INPUT

_CHUNK, _CHUNKS_AHEAD = 2**16, 16
_LONGEST_LINE = 2**20  # characters
_SECONDS_BETWEEN_LOOKS = 0.1


class Follower:
    """A thread reads, so that the caller can go on in a silence, and stop at any time."""

    def __init__(self, path: str, encoding: str | None) -> None:
        self._path, self._encoding = path, encoding
        self._chunks: queue.Queue[bytes | OSError] = queue.Queue(_CHUNKS_AHEAD)
        self._is_stopped = False
        if path != STANDARD_INPUT and not os.path.exists(path):
            raise InputError(f"{path}: no such file")
        self.is_file = path != STANDARD_INPUT and stat.S_ISREG(os.stat(path).st_mode)

    def stop(self) -> None:
        """What has arrived is still given. A signal handler may call it."""
        self._is_stopped = True

    def lines(self) -> Iterator[str | float]:
        """Each line without its end; and, while none comes, the seconds since the last."""
        decoder, rest, head = None, "", b""
        for chunk in self._arrivals():
            if isinstance(chunk, float):
                yield chunk
                continue
            if decoder is None and (len(head := head + chunk) >= 4 or not chunk):
                decoder, data = self._decoder(head), head
            elif decoder is None:
                continue
            else:
                data = chunk
            *whole, rest = (
                rest + decoder.decode(data, final=not chunk).replace("\ufeff", "")
            ).split("\n")
            yield from whole
            while len(rest) > _LONGEST_LINE:  # running text, with no line ends
                cut = rest.rfind(" ", 1, _LONGEST_LINE) + 1 or _LONGEST_LINE
                yield rest[:cut]
                rest = rest[cut:]
        yield rest

    def _decoder(self, head: bytes) -> io.IncrementalNewlineDecoder:
        is_utf_16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if not (self._encoding or is_utf_16) and (
            head[:200].count(0) > 10 or head.startswith(b"\x1f\x8b")
        ):
            refuse_binary(head, None)
        encoding = self._encoding or ("utf-16" if is_utf_16 else "utf-8")
        return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)

    def _arrivals(self) -> Iterator[bytes | float]:
        """The last is empty."""
        threading.Thread(target=self._read, daemon=True).start()
        last, left = time.monotonic(), _CHUNKS_AHEAD + 1
        while left:
            left -= self._is_stopped
            try:
                chunk = self._chunks.get(timeout=2 * _SECONDS_BETWEEN_LOOKS)
            except queue.Empty:
                if self._is_stopped:
                    break
                yield time.monotonic() - last
                continue
            if isinstance(chunk, OSError):
                raise InputError(f"{self._path}: {chunk.strerror}")
            if not chunk:
                break
            yield chunk
            last = time.monotonic()
        yield b""

    def _read(self) -> None:
        try:
            while self._read_to_the_end():
                pass
            self._chunks.put(b"")
        except OSError as error:
            self._chunks.put(error)

    def _read_to_the_end(self) -> bool:
        """True if another file has taken its place, as when a log is rotated."""
        is_piped = self._path == STANDARD_INPUT
        with open(0 if is_piped else self._path, "rb", buffering=0, closefd=not is_piped) as file:
            while (chunk := file.read(_CHUNK)) or self.is_file:
                if chunk:
                    self._chunks.put(chunk)
                    continue
                with suppress(FileNotFoundError):
                    now = os.stat(self._path)
                    if now.st_size < file.tell() or not os.path.samestat(
                        now, os.fstat(file.fileno())
                    ):
                        return True
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        return False
