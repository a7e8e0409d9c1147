"""The folder `stories/`, kept so that no result is in it twice, whenever the run is killed.

A worker writes a shard as a draft in the state folder. The draft is entered in the ledger, and is
moved into `stories/` only after the ledger has been committed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256

from storyseg.batching.state.ledger import Ledger
from storyseg.batching.state.outputs import Outputs
from storyseg.batching.state.shards import Draft, JsonLinesCodec, draft_name
from storyseg.errors import InputError
from storyseg.results.saved import results_in
from storyseg.segmentation import Segmentation
from storyseg.storage.opening import opened
from storyseg.storage.stores import STATE, Store


class ShardFolder:
    """The numbered shards. Each has a file in every shard format that the folder had by then."""

    def __init__(
        self,
        store: Store,
        ledger: Ledger,
        outputs: Outputs,
        codecs: list[JsonLinesCodec],
        say: Callable[[str], None],
    ) -> None:
        self._store, self._ledger, self._outputs = store, ledger, outputs
        self._codecs, self._say = codecs, say
        self._published = store.names("stories")  # before this run
        self._drafts = {name for name in store.names(STATE) if name.endswith(".draft")}
        self._unpublished: list[int] = []

    def recover(self) -> None:
        """Finish what the last run left, and notice the shards that were deleted by hand."""
        self._unpublished = self._ledger.shards()
        for number in self._unpublished:
            written = [
                codec for codec in self._codecs if self._outputs.digest(_name(number, codec))
            ]
            if not (written and all(self._exists(number, codec) for codec in written)):
                self._ledger.empty_shard(number)
        self.publish()
        self._store.each(self._store.remove, self._drafts)
        self._drafts.clear()

    def migrate_version_1(self) -> None:
        """Record each shard's digest and give its draft an extension, which version 1 did not."""
        codec = self._codecs[0]
        for number in self._ledger.shards():
            if (draft := f"{STATE}/part-{number:06}.draft") in self._drafts:
                self._store.move(draft, self._draft(number, codec))
                self._drafts.add(self._draft(number, codec))
            self._outputs.note(_name(number, codec), self._store.read(self._current(number, codec)))

    def model_name(self) -> str | None:
        """The name that the existing results give their model, or None if there are none."""
        for number in self._ledger.shards():
            for codec in self._codecs:
                if content := self._store.read(self._current(number, codec)):
                    return codec.model_name(content)
        return None

    def results(self) -> Iterator[Segmentation]:
        """Yield every result in the shards that can be read."""
        for number in self._ledger.shards():
            names = (self._current(number, codec) for codec in self._codecs)
            content = next(filter(None, map(self._store.read, names)), b"")
            with suppress(InputError), opened(content) as stream:
                yield from (
                    each for each in results_in(stream, "") if isinstance(each, Segmentation)
                )

    def enter(self, draft: Draft) -> int:
        """Enter a worker's draft in the ledger, and return the number of its shard."""
        number = self._ledger.value("next_shard") or 0
        while any(_name(number, codec) in self._published for codec in self._codecs):
            number += 1
        self._ledger.set_value("next_shard", number + 1)
        self._ledger.add_shard(number, draft.name)
        for codec, digest in zip(self._codecs, draft.digests):
            self._outputs.note_digest(_name(number, codec), digest)
            self._drafts.add(draft_name(draft.name, codec))
        self._unpublished.append(number)
        return number

    def rename(self, number: int, ids: list[str], story_counts: list[int]) -> None:
        """Give the records of a draft other ids."""
        for codec in self._codecs:
            name = self._draft(number, codec)
            content = codec.renamed(self._store.read(name) or b"", ids, story_counts)
            self._store.write(name, content)
            self._outputs.note(_name(number, codec), content)

    def publish(self) -> None:
        """Move the drafts into place. The ledger must have been committed first.

        Replaced results are taken out of their shards beforehand, so that none is ever there twice.
        """
        moves = [
            (draft, _name(number, codec))
            for number in self._unpublished
            for codec in self._codecs
            if (draft := self._draft(number, codec)) in self._drafts
        ]
        for number in self._ledger.shards(only_stale=True):
            for codec in self._codecs:
                if self._outputs.digest(_name(number, codec)):
                    self._drop_removed_records(number, codec)
            self._ledger.settle_shard(number)
        self._ledger.commit()
        self._store.each(self._move, [move for move in moves if move[0] in self._drafts])
        self._drafts -= {draft for draft, _ in moves}
        self._unpublished = []

    def _move(self, names: tuple[str, str]) -> None:
        draft, name = names
        found = self._store.read(name)
        if found is not None and found != self._store.read(draft):
            self._back_up(name, found)
        self._store.move(draft, name)

    def _drop_removed_records(self, number: int, codec: JsonLinesCodec) -> None:
        """Write a stale shard again with only the results that the ledger still has in it."""
        name, current, kept = _name(number, codec), self._current(number, codec), None
        if (content := self._store.read(current)) is not None:
            kept = codec.filtered(content, partial(self._ledger.is_in_shard, number))
            if kept == content:  # the stored digest stays, so that an edit is noticed later
                return
            if sha256(content).digest() != self._outputs.digest(name):
                self._back_up(current, content)
            if kept is None:
                self._store.remove(current)
                self._drafts.discard(current)
            else:
                self._store.write(current, kept)
            self._store.sync(current.partition("/")[0])
        self._outputs.note(name, kept)

    def _back_up(self, name: str, content: bytes) -> None:
        """Copy a shard that the user has edited into `edited/`, before it is changed."""
        copy = f"edited/{sha256(content).hexdigest()[:12]}-{name.rpartition('/')[2]}"
        self._store.write(copy, content)
        self._say(
            f"{self._store.place(name)} had been edited, and is kept as {self._store.place(copy)}"
        )

    def _draft(self, number: int, codec: JsonLinesCodec) -> str:
        return draft_name(self._ledger.draft_of(number), codec)

    def _current(self, number: int, codec: JsonLinesCodec) -> str:
        """Where a shard's file is at present: its draft, or else its place in `stories/`."""
        draft = self._draft(number, codec)
        return draft if draft in self._drafts else _name(number, codec)

    def _exists(self, number: int, codec: JsonLinesCodec) -> bool:
        return self._draft(number, codec) in self._drafts or _name(number, codec) in self._published


def _name(number: int, codec: JsonLinesCodec) -> str:
    return f"stories/part-{number:06}.{codec.extension}"
