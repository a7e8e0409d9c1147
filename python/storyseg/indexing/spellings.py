"""The ways in which an index spells a word: its other endings, its hyphens, and its near misses."""

from __future__ import annotations

import re
import sqlite3
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import Stemmer

from storyseg.indexing.lexicon import is_in_use, quoted
from storyseg.native import core
from storyseg.text.languages import UNKNOWN

_SHORTEST_PART = 4  # letters; "cease fire" is "ceasefire", but "not able" is not "notable"
_STORIES_TO_JUDGE_BY = 30
_MOST_NEAR, _LEAST_LIKENESS = 5, 0.74
# These give a name endings for its case. German also gives every noun a capital.
_DECLINING_NAMES = {
    *("arabic", "armenian", "basque", "czech", "finnish", "german", "greek", "hungarian"),
    *("lithuanian", "polish", "romanian", "russian", "serbian", "tamil", "turkish"),
}


class _Use(NamedTuple):
    is_name: bool
    is_counted: bool  # it may follow an article, as "Houthi" and "Minister" do


def folded(text: str) -> str:
    return core.Folded(text).words


def _sure_beginning(word: str, stem: str) -> str:
    """What all the words with that stem begin with. A stemmer may also change its last letter."""
    shared = sum(1 for _ in takewhile(bool, map(eq, word, stem)))
    return word[: max(shared - 1, 3)]


class Spellings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._languages = {"english", *(name for (name,) in db.execute("SELECT * FROM languages"))}

    def with_any_hyphens(self, word: str) -> list[str]:
        """A folded word, and the same in two parts."""
        query = "SELECT parts FROM words WHERE word = ? AND parts != ''"
        hyphenated = [parts for (parts,) in self._db.execute(query, [word])]
        places = range(_SHORTEST_PART, min(len(word), 30) - _SHORTEST_PART + 1)
        apart = [
            f"{word[:at]} {word[at:]}"
            for at in places
            if self._has(word[:at]) and self._has(word[at:])
        ]
        return [word, *hyphenated, *apart]

    def with_any_ending(self, typed: str) -> list[str]:
        """The folded words that share its stem, in any language of the index.

        A name has no others, unless the language declines names. "A Democrat" has its plural.
        """
        word = folded(typed)
        use = _use_of(typed, stories := self._stories_with(word))
        if not use.is_name:
            return sorted(self._with_its_stem(typed, self._languages))
        declining = self._languages & _DECLINING_NAMES
        if declining and stories and (own := {*map(_language_of, stories)} - {UNKNOWN}):
            declining &= own
        forms = self._with_its_stem(typed, declining)
        plurals = (
            (f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies") if use.is_counted else ()
        )
        return sorted(forms | set(filter(self._has, plurals)))

    def _with_its_stem(self, typed: str, languages: set[str]) -> set[str]:
        word = folded(typed)
        query = "SELECT spelling FROM words WHERE word = ? AND parts = ''"
        # What was typed may lack the accents that a stemmer goes by.
        spelt = [typed, *(each for (each,) in self._db.execute(query, [word]))]
        forms = {word}
        for language in languages & set(Stemmer.algorithms()):
            stem_of = Stemmer.Stemmer(language).stemWord
            for stem in {stem_of(each.lower()) for each in spelt}:
                beginnings = {_sure_beginning(each, folded(stem)) for each in (word, folded(stem))}
                listed = (row for letters in beginnings for row in self._opening_with(letters))
                forms |= {
                    own
                    for own, spelling in listed
                    if stem_of(spelling.lower().replace("-", "")) == stem
                }
        return forms

    def near(self, word: str) -> list[str]:
        """How the index spells the words that are most like this folded one."""
        size = max(len(word) // 3, 2)  # two slips leave one of three pieces whole
        pieces = word[:size], word[size : 2 * size], word[-size:]
        query = """SELECT word, spelling FROM words WHERE parts = '' AND abs(length(word) - ?) <= 1
            AND (instr(word, ?) OR instr(word, ?) OR instr(word, ?))"""
        matcher, rated = SequenceMatcher(b=word), []
        for own, spelling in self._db.execute(query, (len(word), *pieces)).fetchall():
            matcher.set_seq1(own)
            if matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS:
                rated.append((-matcher.ratio(), own, spelling))
        return [
            spelling for _, own, spelling in sorted(rated)[:_MOST_NEAR] if is_in_use(self._db, own)
        ]

    def _has(self, word: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM words WHERE word = ?", [word]).fetchone())

    def _opening_with(self, letters: str) -> list[tuple[str, str]]:
        query = "SELECT word, spelling FROM words WHERE word BETWEEN ? AND ?"
        last = letters + "\U0010ffff" if len(letters) > 2 else letters  # else there are too many
        return self._db.execute(query, (letters, last)).fetchall()

    def _stories_with(self, word: str) -> list[str]:
        query = f"""SELECT text FROM texts WHERE story IN
            (SELECT rowid FROM folded WHERE folded MATCH ? LIMIT {_STORIES_TO_JUDGE_BY})"""
        return [text for (text,) in self._db.execute(query, [quoted(word)])]


def _use_of(typed: str, stories: list[str]) -> _Use:
    """By how those stories write it inside a sentence, or else by how it was typed."""
    capitals, small, has_article = 0, 0, False
    for text in stories:
        has_case = not (text.islower() or text.isupper())
        for own in set(core.Folded(text).spellings_of(folded(typed))):
            small += has_case and own.islower()
            capitals += own.istitle() and bool(re.search(rf"[\w,] {re.escape(own)}", text))
            has_article |= bool(re.search(rf"(?i)\b(?:an?|the) {re.escape(own)}\b", text))
    is_name = capitals > small if capitals + small else typed.istitle()
    return _Use(is_name, has_article or small > 0)


def _language_of(story: str) -> str:
    from storyseg.indexing.linking import signed  # it loads the built-in model

    return signed([story]).language
