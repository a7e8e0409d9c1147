"""The folder `stories/`, which holds each record once whenever the run is killed.

A shard is written in the state folder, entered in the ledger, and only then moved into place.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from storyseg.batching.ledger import Ledger
from storyseg.batching.outputs import Outputs
from storyseg.batching.shards import JsonLinesShards
from storyseg.files import digest_of, sync_folder, write_atomically


class Stories:
    """Each shard has a file of each of the `kinds` that the folder had when it was written."""

    def __init__(
        self,
        state: Path,
        ledger: Ledger,
        outputs: Outputs,
        kinds: list[JsonLinesShards],
        say: Callable[[str], None],
    ) -> None:
        self._state, self._root, self._ledger, self._outputs = state, state.parent, ledger, outputs
        self._kinds, self._say = kinds, say
        self.lines: list[bytes] = []
        self.shard = self._free_number(ledger.fact("next_shard") or 0)  # that `lines` will make

    def recover(self) -> None:
        """Finish what the last run left, and notice the shards that were deleted by hand."""
        for number in self._ledger.shards():
            written = [kind for kind in self._kinds if self._outputs.digest(_name(number, kind))]
            if not all(self._current(number, kind).exists() for kind in written) or not written:
                self._ledger.empty_shard(number)
        self.publish(self._ledger.shards())
        for litter in self._state.glob("part-[0-9]*.draft"):
            litter.unlink()

    def adopt(self) -> None:
        """Format 1 kept no digests, and left the kind out of a draft's name."""
        for number in self._ledger.shards():
            if (draft := self._state / f"part-{number:06}.draft").exists():
                draft.replace(self._draft(number, self._kinds[0]))
            if (path := self._current(number, self._kinds[0])).exists():
                self._outputs.note(_name(number, self._kinds[0]), path.read_bytes())

    def model_name(self) -> str | None:
        """What the results so far call their model."""
        files = (
            (kind, self._current(number, kind))
            for number in self._ledger.shards()
            for kind in self._kinds
        )
        return next((kind.model_name(path) for kind, path in files if path.exists()), None)

    def write_draft(self) -> list[int]:
        """The shards to publish once the ledger is committed."""
        if not self.lines:
            return []
        for kind in self._kinds:
            content = kind.encode(self.lines)
            write_atomically(self._draft(self.shard, kind), content)
            self._outputs.note(_name(self.shard, kind), content)
        sync_folder(self._state)
        written, self.lines, self.shard = self.shard, [], self._free_number(self.shard + 1)
        self._ledger.add_shard(written)
        self._ledger.set_fact("next_shard", self.shard)
        return [written]

    def publish(self, numbers: list[int]) -> None:
        """Take old results out before their replacements go in."""
        for number in self._ledger.shards(only_stale=True):
            for kind in self._kinds:
                if self._outputs.digest(_name(number, kind)):
                    self._thin_out(number, kind)
            self._ledger.settle_shard(number)
        self._ledger.commit()
        for number in numbers:
            for kind in self._kinds:
                if self._draft(number, kind).exists():
                    self._set_aside(self._root / _name(number, kind))
                    (self._root / "stories").mkdir(exist_ok=True)
                    self._draft(number, kind).replace(self._root / _name(number, kind))

    def _thin_out(self, number: int, kind: JsonLinesShards) -> None:
        name, path, kept = _name(number, kind), self._current(number, kind), None
        if path.exists():
            kept = kind.filtered(path, partial(self._ledger.is_in_shard, number))
            if digest_of(path) != self._outputs.digest(name) and kept != path.read_bytes():
                self._set_aside(path)
            if kept is None:
                path.unlink()
            else:
                write_atomically(path, kept, self._state)
            sync_folder(path.parent)
        self._outputs.note(name, kept)

    def _set_aside(self, path: Path) -> None:
        """A copy of a file that is not as we wrote it, before it changes."""
        if digest := digest_of(path):
            copy = self._root / "edited" / f"{digest.hex()[:12]}-{path.name}"
            write_atomically(copy, path.read_bytes(), self._state)
            self._say(f"{path} had been edited, and is kept as {copy}")

    def _free_number(self, number: int) -> int:
        while any(os.path.lexists(self._root / _name(number, kind)) for kind in self._kinds):
            number += 1
        return number

    def _draft(self, number: int, kind: JsonLinesShards) -> Path:
        return self._state / f"part-{number:06}.{kind.extension}.draft"

    def _current(self, number: int, kind: JsonLinesShards) -> Path:
        draft = self._draft(number, kind)
        return draft if draft.exists() else self._root / _name(number, kind)


def _name(number: int, kind: JsonLinesShards) -> str:
    return f"stories/part-{number:06}.{kind.extension}"
