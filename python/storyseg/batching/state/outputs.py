"""The files that a batch writes. It replaces or removes one only if that has not been edited.

A change is first entered in the ledger's table `due`, and made after the commit. So whenever the
run is killed, each file has either its last content or its planned one.
"""

from __future__ import annotations

import errno
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from storyseg.batching.state.ledger import Ledger
from storyseg.batching.summary import Summary
from storyseg.storage.replacing import may_replace, remember
from storyseg.storage.stores import Folder, Store
from storyseg.strings import printable

_CHANGES_AT_ONCE = 256


class _Change(NamedTuple):
    name: str
    content: bytes | None  # None removes the file
    written: bytes | None  # the digest of what was last written there


class Outputs:
    def __init__(
        self,
        store: Store,
        ledger: Ledger,
        force: bool,
        summary: Summary,
        say: Callable[[str], None],
    ) -> None:
        self._store, self._ledger, self._force = store, ledger, force
        self._summary, self._say = summary, say

    def digest(self, name: str) -> bytes | None:
        """The digest of what a batch last wrote to this file, or None if it wrote nothing."""
        return self._ledger.one("SELECT digest FROM outputs WHERE name = ?", name)

    def note(self, name: str, content: bytes | None) -> None:
        """Record what has been written to a file, or with None that it has been removed."""
        if content is None:
            self._ledger.execute("DELETE FROM outputs WHERE name = ?", name)
        else:
            self.note_digest(name, sha256(content).digest())

    def note_digest(self, name: str, digest: bytes) -> None:
        self._ledger.execute("REPLACE INTO outputs VALUES (?, ?)", name, digest)

    def is_free(self, name: str) -> bool:
        """True if the file is absent, or unchanged since we wrote it."""
        is_ours = may_replace(self._store.digest(name), self.digest(name), None)
        return is_ours and not self._store.is_guarded(name)

    def plan(self, name: str, content: bytes | None) -> None:
        """Plan to write a file at the next commit, or to remove it if `content` is None."""
        self._ledger.execute("REPLACE INTO due VALUES (?, ?, 0)", name, content)

    def write_pending(self) -> None:
        """Make the planned changes. One that cannot be made stays planned for the next run."""
        query = """SELECT name, content, digest FROM due LEFT JOIN outputs USING (name)
            WHERE tried_in < ? LIMIT ?"""
        while rows := self._ledger.execute(query, self._ledger.run, _CHANGES_AT_ONCE).fetchall():
            changes = [_Change(*row) for row in rows]
            outcomes = self._store.each(self._attempt, changes)
            for change, outcome in zip(changes, outcomes):
                self._record_outcome(change, outcome)
            if isinstance(self._store, Folder):  # so that `export` may write over them too
                made = (each for each, outcome in zip(changes, outcomes) if outcome is True)
                remember((Path(self._store.place(n)), self.digest(n)) for n, *_ in made)

    def _record_outcome(self, change: _Change, outcome: bool | OSError) -> None:
        if outcome is True:
            self.note(change.name, change.content)
            self._ledger.execute("DELETE FROM due WHERE name = ?", change.name)
            return
        update = "UPDATE due SET tried_in = ? WHERE name = ?"
        self._ledger.execute(update, self._ledger.run, change.name)
        place = printable(self._store.place(change.name))
        if outcome is False:
            self._summary.kept += 1
            self._say(f"Kept {place}, which is yours or may have been edited; --force replaces it")
        else:
            self._summary.unwritten += 1
            self._say(f"Could not write {place}: {outcome.strerror}; the next run tries again")

    def _attempt(self, change: _Change) -> bool | OSError:
        """Make a change, and return an error that concerns only this file. A full disk raises."""
        try:
            return self._make(change)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
            return error

    def _make(self, change: _Change) -> bool:
        """Make a change, or return False if a file of the user's is in the way.

        This may run on any CPU thread, so it must not use the ledger.
        """
        name, content, written = change
        found, is_guarded = self._store.digest(name), self._store.is_guarded(name)
        if content is None:
            if found and found == written and not is_guarded:
                self._store.remove(name)
            return True
        new = sha256(content).digest()
        if (may_replace(found, written, new) and not is_guarded) or (self._force and found):
            self._store.write(name, content)
            return True
        return new in (written, found)  # the result has not changed, so no update is held back
