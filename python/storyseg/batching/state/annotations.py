"""What a result has that its input cannot give again: a table's facts, and written titles.

The ledger keeps these apart from the records, by the input's path and by its content. So they
outlive an edit, a move and a run with fewer options.
"""

from __future__ import annotations

from hashlib import sha256

import msgspec

from storyseg.batching.state.ledger import Ledger
from storyseg.results.metadata import Facts
from storyseg.segmentation import Segmentation, Story


class Annotation(msgspec.Struct, frozen=True, omit_defaults=True):
    facts: Facts | None = None  # from a table
    date: str | None = None  # its own, which may have come from a path that it no longer has
    titles: dict[str, str] = {}  # by `story_key`
    unsure_titles: dict[str, str] = {}  # from format 3, which did not say which ones had failed


def story_key(story: Story) -> str:
    """A digest of its text; or its place, if it was saved without text."""
    if story.text:
        return sha256(story.text.encode()).hexdigest()[:16]
    return f"{story.first_word}+{story.word_count}"


def annotation_of_saved(result: Segmentation, has_facts: bool, has_titler: bool) -> Annotation:
    """For a record that was written before the ledger kept annotations."""
    titles = {story_key(story): story.title for story in result.stories if story.title}
    has_failed = any("keep the built-in title" in warning for warning in result.warnings)
    return Annotation(
        Facts(result.date, result.metadata) if has_facts else None,
        result.date,
        titles if has_titler and not has_failed else {},
        titles if has_failed else {},
    )


class Annotations:
    """A transcript goes by its file's `key`, and its `name` within that file."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def are_any(self) -> bool:
        return bool(self._ledger.one("SELECT 1 FROM annotations"))

    def add(self, key: bytes, content: bytes | None, name: str, annotation: Annotation) -> None:
        if annotation != Annotation():
            row = key, name, content or b"", msgspec.json.encode(annotation)
            self._ledger.execute("REPLACE INTO annotations VALUES (?, ?, ?, ?)", *row)

    def earlier(self, key: bytes, content: bytes | None, name: str | None) -> dict[str, Annotation]:
        """By name, for one transcript of a file or for all. Those of a file that had this content
        are the next best thing to the file's own, if it has moved here; a copy gets only titles."""
        found: dict[str, Annotation] = {}
        own = self._rows("key", key, name)
        alike = self._rows("content", content, name) if content else []
        for other_key, each, annotation in [*own, *sorted(alike, key=lambda row: row[0] == key)]:
            before = found.get(each, Annotation())
            is_a_copy = other_key != key and self._ledger.still_holds(other_key, content)
            kept = before if is_a_copy else annotation
            found[each] = msgspec.structs.replace(
                kept,
                facts=kept.facts or before.facts,
                titles=before.titles | annotation.titles,
                unsure_titles=before.unsure_titles | annotation.unsure_titles,
            )
        return found

    def reopen_copies_of_lost_inputs(self) -> None:
        """A file that was copied in one run and deleted before the next has moved after all. Its
        copy is to be done again, and so to take over what a table said of it."""
        with_copies = """SELECT key, name, content, annotation FROM annotations a
            WHERE EXISTS (SELECT 1 FROM files WHERE content = a.content AND key != a.key)"""
        for key, name, content, encoded in self._ledger.execute(with_copies).fetchall():
            if msgspec.json.decode(encoded, type=Annotation).facts and self._ledger.is_gone(key):
                for copy in self._ledger.all("SELECT key FROM files WHERE content = ?", content):
                    if not any(each.facts for *_, each in self._rows("key", copy, name)):
                        self._ledger.reopen(copy)

    def drop_outdated(self) -> None:
        """Once a run has seen all its inputs, since until then one may turn up in another place."""
        self._ledger.execute(
            """DELETE FROM annotations WHERE key NOT IN (SELECT key FROM files) OR rowid <
                (SELECT max(rowid) FROM annotations a WHERE a.key = annotations.key AND a.name = annotations.name)"""
        )

    def _rows(
        self, column: str, value: bytes, name: str | None
    ) -> list[tuple[bytes, str, Annotation]]:
        """The oldest first, and a bounded number of an input's many copies."""
        condition, values = ("", []) if name is None else ("AND name = ?", [name])
        keys = f"SELECT DISTINCT key FROM annotations WHERE {column} = ? {condition} LIMIT 8"
        query = f"""SELECT key, name, annotation FROM annotations
            WHERE {column} = ? {condition} AND key IN ({keys}) ORDER BY rowid"""
        return [
            (key, each, msgspec.json.decode(encoded, type=Annotation))
            for key, each, encoded in self._ledger.execute(query, *[value, *values] * 2)
        ]
