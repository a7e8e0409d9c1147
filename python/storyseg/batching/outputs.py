"""The files that a batch wrote. It replaces or removes one only while that is as it was written.

A change is first entered in the ledger as due, and made after the commit. So whenever the run is
killed, each file is either as it was last written or as it is due to be.
"""

from __future__ import annotations

from collections.abc import Callable
from hashlib import sha256

from storyseg.batching.ledger import Ledger
from storyseg.batching.stores import Store

_AT_ONCE = 256


class Outputs:
    def __init__(self, store: Store, ledger: Ledger, force: bool) -> None:
        self._store, self._ledger, self._force = store, ledger, force

    def digest(self, name: str) -> bytes | None:
        return self._ledger.one("SELECT digest FROM outputs WHERE name = ?", name)

    def note(self, name: str, content: bytes | None) -> None:
        if content is None:
            self._ledger.do("DELETE FROM outputs WHERE name = ?", name)
        else:
            self.note_digest(name, sha256(content).digest())

    def note_digest(self, name: str, digest: bytes) -> None:
        self._ledger.do("REPLACE INTO outputs VALUES (?, ?)", name, digest)

    def is_ours(self, name: str) -> bool:
        """Or is not there."""
        return self._is_as_written(name, self._store.digest(name), self.digest(name))

    def plan(self, name: str, content: bytes | None) -> None:
        """Without content, it is to be removed."""
        self._ledger.do("REPLACE INTO due VALUES (?, ?, 0)", name, content)

    def carry_out(self, on_kept: Callable[[str], None]) -> None:
        """What cannot be written stays due, for a run that finds its place free or is forced."""
        run = self._ledger.run
        query = "SELECT name, content, digest FROM due LEFT JOIN outputs USING (name) WHERE tried_in < ? LIMIT ?"
        while due := self._ledger.do(query, run, _AT_ONCE).fetchall():
            for (name, content, _), is_settled in zip(due, self._store.each(self._settle, due)):
                if is_settled:
                    self.note(name, content)
                    self._ledger.do("DELETE FROM due WHERE name = ?", name)
                else:
                    self._ledger.do("UPDATE due SET tried_in = ? WHERE name = ?", run, name)
                    on_kept(self._store.place(name))

    def _settle(self, due: tuple[str, bytes | None, bytes | None]) -> bool:
        """It may run on any thread, so it leaves the ledger alone."""
        name, content, written = due
        found = self._store.digest(name)
        is_ours = self._is_as_written(name, found, written)
        if content is None:
            if is_ours:
                self._store.remove(name)
        elif is_ours or (self._force and found):
            self._store.write(name, content)
        else:
            return sha256(content).digest() in (written, found)
        return True

    def _is_as_written(self, name: str, found: bytes | None, written: bytes | None) -> bool:
        return found in (None, written) and not self._store.is_guarded(name)
