"""The searchable side of an index: each story's folded words, and the list of all words."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable

from storyseg.native import core

# No folded word has this sign, so it marks the words that a story is about, and its kind. Each is
# then a short list of its own in FTS5, which is far quicker to go through than a column's filter.
ABOUT, IS_OTHER = "§", "§§other"
# Folded, these would be pronouns, so each use of one also adds a word of its own to the story.
ACRONYMS = {"US": "¶us", "WHO": "¶who", "IT": "¶it"}


class Lexicon:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._lister = db, core.WordLister()

    def add(self, number: int, kind: str, title: str | None, text: str) -> None:
        parts = core.Folded(title or ""), core.Folded(text)
        query = "INSERT INTO folded (rowid, title, text, tags) VALUES (?, ?, ?, ?)"
        self._db.execute(query, (number, *_columns(kind, *parts, text)))
        new = [entry for part in reversed(parts) for entry in self._lister.new_among(part)]
        self._db.executemany("INSERT OR IGNORE INTO words VALUES (?, ?, ?)", new)

    def remove(self, number: int, kind: str, title: str | None, text: str) -> None:
        """FTS5 keeps no copy of the words, so it must be told them again."""
        query = (
            "INSERT INTO folded (folded, rowid, title, text, tags) VALUES ('delete', ?, ?, ?, ?)"
        )
        self._db.execute(
            query, (number, *_columns(kind, core.Folded(title or ""), core.Folded(text), text))
        )

    def forget_unused(self, texts: Iterable[str]) -> None:
        """Take the words of these removed texts off the list, unless another story has them."""
        lister, self._lister = core.WordLister(), core.WordLister()
        for text in texts:
            for word, parts, _ in lister.new_among(core.Folded(text)):
                if not is_in_use(self._db, parts or word):
                    self._db.execute(
                        "DELETE FROM words WHERE word = ? AND parts = ?", (word, parts)
                    )


def _columns(kind: str, title: core.Folded, text: core.Folded, spelt: str) -> tuple[str, str, str]:
    tags = [ABOUT + word for word in (*title.words.split(), *text.recurring)]
    acronyms = (
        ACRONYMS[each]
        for name in ACRONYMS
        if name in spelt
        for each in re.findall(rf"\b{name}\b", spelt)
    )
    words = " ".join([text.words, *acronyms])
    return title.words, words, " ".join([*tags, IS_OTHER] if kind == "other" else tags)


def is_in_use(db: sqlite3.Connection, phrase: str) -> bool:
    query = "SELECT 1 FROM folded WHERE folded MATCH ? LIMIT 1"
    return bool(db.execute(query, [quoted(phrase)]).fetchone())


def quoted(phrase: str) -> str:
    """Folded words as FTS5 takes them. They have no quotation marks, and at most a star at the end."""
    return f'"{phrase[:-1]}"*' if phrase.endswith("*") else f'"{phrase}"'
