"""Turning what a user types into an expression for FTS5. No query is ever a syntax error."""

from __future__ import annotations

import re
import sqlite3
from typing import NamedTuple

from storyseg.errors import UsageError
from storyseg.indexing.lexicon import ABOUT, ACRONYMS, is_in_use, quoted
from storyseg.indexing.spellings import Spellings, search_tokens
from storyseg.results.grounding import ENGLISH_FUNCTION_WORDS
from storyseg.strings import printable

_PHRASE_OR_WORD = re.compile(r'["“„«]([^"“”„«»]*)["”“»](\*?)|(\S+)')
_HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
_MOST_PARTS = 64


class _Part(NamedTuple):
    """One word of a query, or one quoted phrase, as it was typed."""

    text: str
    is_quoted: bool


class Query(NamedTuple):
    """A parsed query. A story matches if it has at least one phrase from each group.

    A phrase is search tokens with spaces between them, and may end in *.
    """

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
        """All the phrases, in the form in which a snippet looks for them in a story's text."""
        return [_without_acronym_mark(phrase) for group in self.groups for phrase in group]

    def expression(self, about: bool = False) -> str:
        """The query in FTS5's syntax. With `about`, passing mentions do not match."""
        required = [list(map(quoted, group)) for group in self.groups]
        if about:
            required += [list(map(_is_about, group)) for group in self.groups]
        return " AND ".join(f"({' OR '.join(group)})" for group in required) or '""'


def near_spellings(db: sqlite3.Connection, typed: str) -> dict[str, list[str]]:
    """For each word of a query that the index lacks, the words like it that it has."""
    spellings, found = Spellings(db), {}
    for word in (w for group in _groups(typed) for part in group for w in part.text.split()):
        phrases = _phrases(_Part(word, False), spellings) if search_tokens(word) else []
        if phrases and not any(is_in_use(db, phrase) for phrase in phrases):
            found[word] = spellings.near(search_tokens(word))
    return {word: near for word, near in found.items() if near}


def _groups(typed: str) -> list[list[_Part]]:
    """Split a query into groups of alternatives, which are the parts that `OR` joins.

    A function word that stands alone is left out, unless the query has nothing else.
    """
    found = _PHRASE_OR_WORD.findall(printable(typed))
    parts = [_Part(phrase + star or word, not word) for phrase, star, word in found]
    parts = [part for part in parts if search_tokens(part.text)]
    or_is_operator = len(set(parts)) > 1  # by itself, it is a word to search for
    groups: list[list[_Part]] = []
    joins = False
    for part in parts:
        if part == ("OR", False) and or_is_operator:
            joins = bool(groups)
            continue
        if not joins:
            groups.append([])
        groups[-1].append(part)
        joins = False
    groups = [group for group in groups if not _is_function_word(group)] or groups
    if len(groups) > _MOST_PARTS or len(parts) > 2 * _MOST_PARTS:  # each part may have an OR
        raise UsageError(f"a query may have {_MOST_PARTS} words or phrases")
    return groups


def _is_function_word(group: list[_Part]) -> bool:
    return len(group) == 1 and not group[0].is_quoted and group[0].text in ENGLISH_FUNCTION_WORDS


def _phrases(part: _Part, spellings: Spellings) -> list[str]:
    """All the phrases that one part of a query matches, with other endings and hyphens."""
    if (letters := part.text.strip(",?").replace(".", "")) in ACRONYMS:
        return [ACRONYMS[letters], " ".join(letters.lower())]  # the second matches "U.S."
    as_typed, unhyphenated = search_tokens(part.text), _HYPHEN.sub("", part.text)
    phrases = [as_typed, search_tokens(unhyphenated)]
    has_particles = "가" <= as_typed[-1] <= "힣"  # Korean joins particles to a word's end
    if has_particles or re.search(r"\w\*\W*$", part.text):
        return [f"{each}*" for each in (as_typed, *spellings.with_any_hyphens(phrases[1]))]
    if part.is_quoted or " " in phrases[1]:
        return phrases
    forms = spellings.with_any_ending(re.sub(r"^\W+|[,.;:!?)]+$", "", unhyphenated))
    return [*phrases, *(each for form in forms for each in spellings.with_any_hyphens(form))]


def _without_acronym_mark(phrase: str) -> str:
    return search_tokens(phrase) if phrase in ACRONYMS.values() else phrase


def _is_about(phrase: str) -> str:
    """An FTS5 expression for the stories that are tagged as being about a phrase's tokens."""
    tokens = _without_acronym_mark(phrase).split()
    tokens = [token for token in tokens if token not in ENGLISH_FUNCTION_WORDS] or tokens
    return f"({' AND '.join(quoted(ABOUT + token) for token in tokens)})"
