"""The files that a batch wrote. It replaces or removes one only while that is as it was written.

A change is first entered in the ledger as due, and made after the commit. So whenever the run is
killed, each file is either as it was last written or as it is due to be.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from storyseg.batching.ledger import Ledger
from storyseg.files import digest_of, is_read_only, write_atomically


class Outputs:
    """A name is a path from the output folder."""

    def __init__(self, root: Path, scratch: Path, ledger: Ledger, force: bool) -> None:
        self._root, self._scratch, self._ledger, self._force = root, scratch, ledger, force

    def digest(self, name: str) -> bytes | None:
        return self._ledger.one("SELECT digest FROM outputs WHERE name = ?", name)

    def note(self, name: str, content: bytes | None) -> None:
        if content is None:
            self._ledger.do("DELETE FROM outputs WHERE name = ?", name)
        else:
            self._ledger.do("REPLACE INTO outputs VALUES (?, ?)", name, sha256(content).digest())

    def is_ours(self, name: str) -> bool:
        """Or is not there."""
        path = self._root / name
        if not os.path.lexists(path):
            return not any(map(_is_no_folder, path.parents))
        is_plain = path.is_file() and not path.is_symlink() and not is_read_only(path)
        return is_plain and digest_of(path) == self.digest(name)

    def plan(self, name: str, content: bytes | None) -> None:
        """Without content, it is to be removed."""
        self._ledger.do("REPLACE INTO due VALUES (?, ?, 0)", name, content)

    def carry_out(self, on_kept: Callable[[Path], None]) -> None:
        """What cannot be written stays due, for a run that finds its place free or is forced."""
        run = self._ledger.run
        for name in self._ledger.all("SELECT name FROM due WHERE tried_in < ?", run):
            if self._settled(
                name, self._ledger.one("SELECT content FROM due WHERE name = ?", name)
            ):
                self._ledger.do("DELETE FROM due WHERE name = ?", name)
            else:
                self._ledger.do("UPDATE due SET tried_in = ? WHERE name = ?", run, name)
                on_kept(self._root / name)

    def _settled(self, name: str, content: bytes | None) -> bool:
        path = self._root / name
        if content is None:
            if self.is_ours(name):
                path.unlink(missing_ok=True)
        elif self.is_ours(name) or (self._force and path.is_file()):
            write_atomically(path, content, self._scratch)
        elif sha256(content).digest() not in (self.digest(name), digest_of(path)):
            return False
        self.note(name, content)
        return True


def _is_no_folder(path: Path) -> bool:
    return os.path.lexists(path) and not path.is_dir()
