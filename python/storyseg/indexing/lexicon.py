"""The tables for searching: `folded` has each story's search tokens, and `words` lists them."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable

from storyseg.native import core

# Tags for the tokens that a story is about, and for the kind `other`. No search token contains "§",
# so FTS5 keeps a short list of stories for each tag, which is far quicker than a column filter.
ABOUT, IS_OTHER = "§", "§§other"
# Without their capitals these are pronouns, so each use of one adds a special token to the story.
ACRONYMS = {"US": "¶us", "WHO": "¶who", "IT": "¶it"}


class Lexicon:
    """Keeps the tables `folded` and `words` in step with the stories."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._lister = db, core.WordLister()

    def add(self, number: int, kind: str, title: str | None, text: str) -> None:
        parts = core.Folded(title or ""), core.Folded(text)
        query = "INSERT INTO folded (rowid, title, text, tags) VALUES (?, ?, ?, ?)"
        self._db.execute(query, (number, *_columns(kind, *parts, text)))
        new = [entry for part in reversed(parts) for entry in self._lister.new_among(part)]
        self._db.executemany("INSERT OR IGNORE INTO words VALUES (?, ?, ?)", new)

    def remove(self, number: int, kind: str, title: str | None, text: str) -> None:
        """Take a story out. FTS5 keeps no copy of its tokens, so it must be given them again."""
        query = (
            "INSERT INTO folded (folded, rowid, title, text, tags) VALUES ('delete', ?, ?, ?, ?)"
        )
        self._db.execute(
            query, (number, *_columns(kind, core.Folded(title or ""), core.Folded(text), text))
        )

    def forget_unused(self, texts: Iterable[str]) -> None:
        """Take these removed texts' tokens out of `words`, unless another story has them."""
        lister, self._lister = core.WordLister(), core.WordLister()
        for text in texts:
            for token, parts, _ in lister.new_among(core.Folded(text)):
                if not is_in_use(self._db, parts or token):
                    self._db.execute(
                        "DELETE FROM words WHERE word = ? AND parts = ?", (token, parts)
                    )


def _columns(
    kind: str, title: core.Folded, text: core.Folded, original_text: str
) -> tuple[str, str, str]:
    """A story's values for the columns `title`, `text` and `tags` of `folded`."""
    tags = [ABOUT + token for token in (*title.words.split(), *text.recurring)]
    acronyms = (
        ACRONYMS[each]
        for name in ACRONYMS
        if name in original_text
        for each in re.findall(rf"\b{name}\b", original_text)
    )
    if kind == "other":
        tags.append(IS_OTHER)
    return title.words, " ".join([text.words, *acronyms]), " ".join(tags)


def is_in_use(db: sqlite3.Connection, phrase: str) -> bool:
    query = "SELECT 1 FROM folded WHERE folded MATCH ? LIMIT 1"
    return bool(db.execute(query, [quoted(phrase)]).fetchone())


def quoted(phrase: str) -> str:
    """A phrase of search tokens in FTS5's syntax. Tokens have no quotation marks to escape."""
    return f'"{phrase[:-1]}"*' if phrase.endswith("*") else f'"{phrase}"'
