"""A file for each transcript, in a tree that mirrors the input's."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import NamedTuple

from storyseg.files import write_atomically

_LONGEST_NAME, _LONGEST_PATH = 200, 2000  # bytes, with room for an extension under any root


class Tree(NamedTuple):
    root: Path
    extension: str

    def path_of(self, name: str) -> Path:
        """An id may be any text. One that is no safe path is made one, and a hash keeps it unique."""
        parts = name.split("/")
        safe = [_safe(part) for part in parts if part not in ("", ".", "..")][
            -_LONGEST_PATH // _LONGEST_NAME :
        ]
        is_clash = any(
            part.endswith(self.extension) for part in parts[:-1]
        )  # a folder named as a result
        if safe != parts or is_clash:
            safe = [part + "_" * part.endswith(self.extension) for part in safe] or [""]
            safe[-1] += "-" + hashlib.sha256(name.encode()).hexdigest()[:8]
        return self.root.joinpath(*safe[:-1], safe[-1] + self.extension)

    def write(self, name: str, document: bytes, scratch: Path) -> None:
        write_atomically(self.path_of(name), document, scratch)


def _safe(part: str) -> str:
    return part.replace("\0", "").encode()[:_LONGEST_NAME].decode(errors="ignore") or "_"
