"""From what a user types to an expression of FTS5. No query is ever a syntax error."""

from __future__ import annotations

import re
import sqlite3
from typing import NamedTuple

from storyseg import recipes
from storyseg.errors import UsageError
from storyseg.indexing.lexicon import ABOUT, ACRONYMS, is_in_use, quoted
from storyseg.indexing.spellings import Spellings, folded
from storyseg.strings import printable

_PHRASE_OR_WORD = re.compile(r'["“„«]([^"“”„«»]*)["”“»](\*?)|(\S+)')
_HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
_MOST_PARTS = 64
_FUNCTION_WORDS = frozenset(dict(recipes.DEFAULT.terms.function_words)["english"].split())


class _Part(NamedTuple):
    text: str
    is_quoted: bool


class Query(NamedTuple):
    """A story matches if it has a phrase of each group. A phrase is folded words, and may end in *."""

    groups: list[list[str]]

    @classmethod
    def of(cls, db: sqlite3.Connection, typed: str) -> Query:
        spellings = Spellings(db)
        return cls(
            [
                list(dict.fromkeys(each for part in group for each in _phrases(part, spellings)))
                for group in _groups(typed)
            ]
        )

    @property
    def phrases(self) -> list[str]:
        """As they stand in a text."""
        return [_bare(phrase) for group in self.groups for phrase in group]

    def expression(self, about: bool = False) -> str:
        """With `about`, the story must also be about the words of those phrases."""
        required = [list(map(quoted, group)) for group in self.groups]
        if about:
            required += [list(map(_is_about, group)) for group in self.groups]
        return " AND ".join(f"({' OR '.join(group)})" for group in required) or '""'


def near_spellings(db: sqlite3.Connection, typed: str) -> dict[str, list[str]]:
    """For each word of a query that the index lacks, the words like it that it has."""
    spellings, found = Spellings(db), {}
    for word in (w for group in _groups(typed) for part in group for w in part.text.split()):
        phrases = _phrases(_Part(word, False), spellings) if folded(word) else []
        if phrases and not any(is_in_use(db, phrase) for phrase in phrases):
            found[word] = spellings.near(folded(word))
    return {word: near for word, near in found.items() if near}


def _groups(typed: str) -> list[list[_Part]]:
    """`OR` joins its two neighbours, if it has both. Function words are left out, unless there are no others."""
    found = _PHRASE_OR_WORD.findall(printable(typed))
    parts = [_Part(phrase + star or word, not word) for phrase, star, word in found]
    parts = [part for part in parts if folded(part.text)]
    if len(parts) > 2 * _MOST_PARTS:
        raise UsageError(f"a query may have {_MOST_PARTS} words or phrases")
    groups: list[list[_Part]] = []
    joins = False
    for part in parts:
        if part == ("OR", False) and len(set(parts)) > 1:
            joins = bool(groups)
            continue
        if not joins:
            groups.append([])
        groups[-1].append(part)
        joins = False
    telling = [
        g for g in groups if len(g) > 1 or g[0].is_quoted or g[0].text not in _FUNCTION_WORDS
    ]
    if len(telling or groups) > _MOST_PARTS:
        raise UsageError(f"a query may have {_MOST_PARTS} words or phrases")
    return telling or groups


def _phrases(part: _Part, spellings: Spellings) -> list[str]:
    """All that a word or a quoted phrase stands for."""
    if (letters := part.text.strip(",?").replace(".", "")) in ACRONYMS:
        return [ACRONYMS[letters], " ".join(letters.lower())]  # the second as in "U.S."
    as_typed, unhyphenated = folded(part.text), _HYPHEN.sub("", part.text)
    phrases = [as_typed, folded(unhyphenated)]
    has_particles = "가" <= as_typed[-1] <= "힣"  # Korean writes them onto the word
    if has_particles or re.search(r"\w\*\W*$", part.text):
        return [f"{each}*" for each in (as_typed, *spellings.with_any_hyphens(phrases[1]))]
    if part.is_quoted or " " in phrases[1]:
        return phrases
    forms = spellings.with_any_ending(re.sub(r"^\W+|[,.;:!?)]+$", "", unhyphenated))
    return [*phrases, *(each for form in forms for each in spellings.with_any_hyphens(form))]


def _bare(phrase: str) -> str:
    return folded(phrase) if phrase in ACRONYMS.values() else phrase


def _is_about(phrase: str) -> str:
    phrase = _bare(phrase)
    words = [word for word in phrase.split() if word not in _FUNCTION_WORDS] or phrase.split()
    return f"({' AND '.join(quoted(ABOUT + word) for word in words)})"
