"""The folder `stories/`, which holds each record once whenever the run is killed.

A worker writes a shard as a draft in the state folder. It is entered in the ledger, and only then
moved into place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256

from storyseg.batching.state.ledger import Ledger
from storyseg.batching.state.outputs import Outputs
from storyseg.batching.state.shards import Draft, JsonLinesShards, draft_name
from storyseg.errors import InputError
from storyseg.results.saved import results_in
from storyseg.segmentation import Segmentation
from storyseg.storage.opening import opened
from storyseg.storage.stores import STATE, Store


class Stories:
    """Each shard has a file of each of the `kinds` that the folder had when it was written."""

    def __init__(
        self,
        store: Store,
        ledger: Ledger,
        outputs: Outputs,
        kinds: list[JsonLinesShards],
        say: Callable[[str], None],
    ) -> None:
        self._store, self._ledger, self._outputs = store, ledger, outputs
        self._kinds, self._say = kinds, say
        self._published = store.names("stories")  # before this run
        self._drafts = {name for name in store.names(STATE) if name.endswith(".draft")}
        self._unpublished: list[int] = []

    def recover(self) -> None:
        """Finish what the last run left, and notice the shards that were deleted by hand."""
        self._unpublished = self._ledger.shards()
        for number in self._unpublished:
            written = [kind for kind in self._kinds if self._outputs.digest(_name(number, kind))]
            if not (written and all(self._exists(number, kind) for kind in written)):
                self._ledger.empty_shard(number)
        self.publish()
        self._store.each(self._store.remove, self._drafts)
        self._drafts.clear()

    def adopt(self) -> None:
        """Format 1 kept no digests, and left the kind out of a draft's name."""
        kind = self._kinds[0]
        for number in self._ledger.shards():
            if (draft := f"{STATE}/part-{number:06}.draft") in self._drafts:
                self._store.move(draft, self._draft(number, kind))
                self._drafts.add(self._draft(number, kind))
            self._outputs.note(_name(number, kind), self._store.read(self._current(number, kind)))

    def model_name(self) -> str | None:
        """What the results so far call their model."""
        shards = ((number, kind) for number in self._ledger.shards() for kind in self._kinds)
        contents = (
            (kind, self._store.read(self._current(number, kind))) for number, kind in shards
        )
        return next((kind.model_name(content) for kind, content in contents if content), None)

    def results(self) -> Iterator[Segmentation]:
        """All that can be read in the shards."""
        for number in self._ledger.shards():
            names = (self._current(number, kind) for kind in self._kinds)
            content = next(filter(None, map(self._store.read, names)), b"")
            with suppress(InputError), opened(content) as stream:
                yield from (
                    each for each in results_in(stream, "") if isinstance(each, Segmentation)
                )

    def enter(self, draft: Draft) -> int:
        """Gives the number that it is to have."""
        number = self._ledger.fact("next_shard") or 0
        while any(_name(number, kind) in self._published for kind in self._kinds):
            number += 1
        self._ledger.set_fact("next_shard", number + 1)
        self._ledger.add_shard(number, draft.name)
        for kind, digest in zip(self._kinds, draft.digests):
            self._outputs.note_digest(_name(number, kind), digest)
            self._drafts.add(draft_name(draft.name, kind))
        self._unpublished.append(number)
        return number

    def rename(self, number: int, ids: list[str], story_counts: list[int]) -> None:
        """Give the records of a draft other ids."""
        for kind in self._kinds:
            name = self._draft(number, kind)
            content = kind.renamed(self._store.read(name) or b"", ids, story_counts)
            self._store.write(name, content)
            self._outputs.note(_name(number, kind), content)

    def publish(self) -> None:
        """Once the ledger is committed. Old results go out before their replacements go in."""
        moves = [
            (draft, _name(number, kind))
            for number in self._unpublished
            for kind in self._kinds
            if (draft := self._draft(number, kind)) in self._drafts
        ]
        for number in self._ledger.shards(only_stale=True):
            for kind in self._kinds:
                if self._outputs.digest(_name(number, kind)):
                    self._thin_out(number, kind)
            self._ledger.settle_shard(number)
        self._ledger.commit()
        self._store.each(self._move, [move for move in moves if move[0] in self._drafts])
        self._drafts -= {draft for draft, _ in moves}
        self._unpublished = []

    def _move(self, names: tuple[str, str]) -> None:
        draft, name = names
        found = self._store.read(name)
        if found is not None and found != self._store.read(draft):
            self._set_aside(name, found)
        self._store.move(draft, name)

    def _thin_out(self, number: int, kind: JsonLinesShards) -> None:
        name, current, kept = _name(number, kind), self._current(number, kind), None
        if (content := self._store.read(current)) is not None:
            kept = kind.filtered(content, partial(self._ledger.is_in_shard, number))
            if kept == content:  # and if it was edited, it is still known to have been
                return
            if sha256(content).digest() != self._outputs.digest(name):
                self._set_aside(current, content)
            if kept is None:
                self._store.remove(current)
                self._drafts.discard(current)
            else:
                self._store.write(current, kept)
            self._store.sync(current.partition("/")[0])
        self._outputs.note(name, kept)

    def _set_aside(self, name: str, content: bytes) -> None:
        """A copy of a file that is not as we wrote it, before it changes."""
        copy = f"edited/{sha256(content).hexdigest()[:12]}-{name.rpartition('/')[2]}"
        self._store.write(copy, content)
        self._say(
            f"{self._store.place(name)} had been edited, and is kept as {self._store.place(copy)}"
        )

    def _draft(self, number: int, kind: JsonLinesShards) -> str:
        return draft_name(self._ledger.draft_of(number), kind)

    def _current(self, number: int, kind: JsonLinesShards) -> str:
        draft = self._draft(number, kind)
        return draft if draft in self._drafts else _name(number, kind)

    def _exists(self, number: int, kind: JsonLinesShards) -> bool:
        return self._draft(number, kind) in self._drafts or _name(number, kind) in self._published


def _name(number: int, kind: JsonLinesShards) -> str:
    return f"stories/part-{number:06}.{kind.extension}"
