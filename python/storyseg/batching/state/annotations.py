"""What a result has that its input cannot give again: a table's metadata, and written titles.

The ledger keeps these apart from the records, and finds them by the input's path or by its digest.
So they survive an edit or a move of the input, and a run without the table or the titler.
"""

from __future__ import annotations

from hashlib import sha256

import msgspec

from storyseg.batching.state.ledger import Ledger
from storyseg.results.metadata import Facts
from storyseg.segmentation import Segmentation, Story


class Annotation(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is kept of one transcript from run to run. The ledger stores it as JSON."""

    facts: Facts | None = None  # from a metadata table
    date: str | None = None  # the transcript's own, which may have come from its former path
    titles: dict[str, str] = {}  # by `story_key`
    # Titles that may be written or quoted: version 3 did not record where the titler had failed.
    unsure_titles: dict[str, str] = {}


def story_key(story: Story) -> str:
    """Identify a story by the digest of its text, or by its place if it was saved without text."""
    if story.text:
        return sha256(story.text.encode()).hexdigest()[:16]
    return f"{story.first_word}+{story.word_count}"


def annotation_of_saved(result: Segmentation, has_facts: bool, has_titler: bool) -> Annotation:
    """Rebuild the annotation of a result that was saved before the ledger kept annotations."""
    titles = {story_key(story): story.title for story in result.stories if story.title}
    has_failed = any("keep the built-in title" in warning for warning in result.warnings)
    return Annotation(
        Facts(result.date, result.metadata) if has_facts else None,
        result.date,
        titles if has_titler and not has_failed else {},
        titles if has_failed else {},
    )


class Annotations:
    """The ledger's annotations. A transcript is known by its file's `key` and its `name` in it."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def are_any(self) -> bool:
        return bool(self._ledger.one("SELECT 1 FROM annotations"))

    def add(self, key: bytes, content: bytes | None, name: str, annotation: Annotation) -> None:
        if annotation != Annotation():
            row = key, name, content or b"", msgspec.json.encode(annotation)
            self._ledger.execute("REPLACE INTO annotations VALUES (?, ?, ?, ?)", *row)

    def earlier(self, key: bytes, content: bytes | None, name: str | None) -> dict[str, Annotation]:
        """Earlier runs' annotations by name: of one transcript, or of all if `name` is None.

        Other files with the same content count too. One that has moved here passes on its whole
        annotation, while one that is still in its place passes on only its titles.
        """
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
        """Mark the copies of deleted inputs to be done again, so that they inherit the metadata.

        A file that was copied before one run and deleted before the next has in effect moved.
        """
        with_copies = """SELECT key, name, content, annotation FROM annotations a
            WHERE EXISTS (SELECT 1 FROM files WHERE content = a.content AND key != a.key)"""
        for key, name, content, encoded in self._ledger.execute(with_copies).fetchall():
            if msgspec.json.decode(encoded, type=Annotation).facts and self._ledger.is_gone(key):
                for copy in self._ledger.all("SELECT key FROM files WHERE content = ?", content):
                    if not any(each.facts for *_, each in self._rows("key", copy, name)):
                        self._ledger.reopen(copy)

    def drop_outdated(self) -> None:
        """Keep only each transcript's latest annotation, and none of a forgotten input."""
        self._ledger.execute(
            """DELETE FROM annotations WHERE key NOT IN (SELECT key FROM files) OR rowid <
                (SELECT max(rowid) FROM annotations a WHERE a.key = annotations.key AND a.name = annotations.name)"""
        )

    def _rows(
        self, column: str, value: bytes, name: str | None
    ) -> list[tuple[bytes, str, Annotation]]:
        """The key, name and annotation of the rows where `column` has `value`, the oldest first.

        An archive may have many copies of one input, so only a few files are looked at.
        """
        condition, values = ("", []) if name is None else ("AND name = ?", [name])
        keys = f"SELECT DISTINCT key FROM annotations WHERE {column} = ? {condition} LIMIT 8"
        query = f"""SELECT key, name, annotation FROM annotations
            WHERE {column} = ? {condition} AND key IN ({keys}) ORDER BY rowid"""
        return [
            (key, each, msgspec.json.decode(encoded, type=Annotation))
            for key, each, encoded in self._ledger.execute(query, *[value, *values] * 2)
        ]
