"""Finding the variants of a search token in an index: other endings, hyphens and near spellings."""

from __future__ import annotations

import re
import sqlite3
from difflib import SequenceMatcher
from typing import NamedTuple

import Stemmer

from storyseg.indexing.lexicon import is_in_use, quoted
from storyseg.native import core
from storyseg.text.languages import UNKNOWN

_SHORTEST_PART = 4  # letters; "cease fire" is "ceasefire", but "not able" is not "notable"
_STORIES_TO_JUDGE_BY = 30
_MOST_NEAR, _LEAST_LIKENESS = 5, 0.74
# In these languages a name takes case endings. In German, every noun also looks like a name.
_DECLINING_NAMES = {
    *("arabic", "armenian", "basque", "czech", "finnish", "german", "greek", "hungarian"),
    *("lithuanian", "polish", "romanian", "russian", "serbian", "tamil", "turkish"),
}


class _Use(NamedTuple):
    is_name: bool
    has_plural: bool  # it follows an article or is also a common noun, like "Minister"


def search_tokens(text: str) -> str:
    """The search tokens of a text, with a space between each two."""
    return core.Folded(text).words


def _common_prefix(token: str, stem: str) -> str:
    """The prefix of all tokens with this stem, given that a stemmer may change its last letter."""
    differences = (at for at, (a, b) in enumerate(zip(token, stem)) if a != b)
    shared = next(differences, min(len(token), len(stem)))
    return token[: max(shared - 1, 3)]


class Spellings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._languages = {"english", *(name for (name,) in db.execute("SELECT * FROM languages"))}

    def with_any_hyphens(self, token: str) -> list[str]:
        """The token itself, and the phrases that spell it with a hyphen or a space inside."""
        query = "SELECT parts FROM words WHERE word = ? AND parts != ''"
        hyphenated = [parts for (parts,) in self._db.execute(query, [token])]
        places = range(_SHORTEST_PART, min(len(token), 30) - _SHORTEST_PART + 1)
        apart = [
            f"{token[:at]} {token[at:]}"
            for at in places
            if self._has(token[:at]) and self._has(token[at:])
        ]
        return [token, *hyphenated, *apart]

    def with_any_ending(self, typed: str) -> list[str]:
        """The index's tokens that share a stem with a typed word, in any language of the index.

        A name matches only itself, unless its language declines names or it has a plural, as "a
        Democrat" has.
        """
        token = search_tokens(typed)
        use = _use_of(typed, stories := self._stories_with(token))
        if not use.is_name:
            return sorted(self._with_its_stem(typed, self._languages))
        declining = self._languages & _DECLINING_NAMES
        if declining and stories:
            from storyseg.indexing.linking import language_of  # importing the models is slow

            if own_languages := set(map(language_of, stories)) - {UNKNOWN}:
                declining &= own_languages
        forms = self._with_its_stem(typed, declining)
        plurals = (
            (f"{token}s", f"{token}es", f"{token.removesuffix('y')}ies") if use.has_plural else ()
        )
        return sorted(forms | set(filter(self._has, plurals)))

    def _with_its_stem(self, typed: str, languages: set[str]) -> set[str]:
        token = search_tokens(typed)
        query = "SELECT spelling FROM words WHERE word = ? AND parts = ''"
        # What was typed may lack the accents that a stemmer goes by.
        spelt = [typed, *(each for (each,) in self._db.execute(query, [token]))]
        forms = {token}
        for language in languages & set(Stemmer.algorithms()):
            stem_of = Stemmer.Stemmer(language).stemWord
            for stem in {stem_of(each.lower()) for each in spelt}:
                beginnings = {
                    _common_prefix(each, search_tokens(stem))
                    for each in (token, search_tokens(stem))
                }
                listed = (row for letters in beginnings for row in self._opening_with(letters))
                forms |= {
                    own
                    for own, spelling in listed
                    if stem_of(spelling.lower().replace("-", "")) == stem
                }
        return forms

    def near(self, token: str) -> list[str]:
        """The index's spellings of the tokens that are most like this one."""
        size = max(len(token) // 3, 2)  # two typing errors leave one of three pieces whole
        pieces = token[:size], token[size : 2 * size], token[-size:]
        query = """SELECT word, spelling FROM words WHERE parts = '' AND abs(length(word) - ?) <= 1
            AND (instr(word, ?) OR instr(word, ?) OR instr(word, ?))"""
        matcher, rated = SequenceMatcher(b=token), []
        for own, spelling in self._db.execute(query, (len(token), *pieces)).fetchall():
            matcher.set_seq1(own)
            if matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS:
                rated.append((-matcher.ratio(), own, spelling))
        return [
            spelling for _, own, spelling in sorted(rated)[:_MOST_NEAR] if is_in_use(self._db, own)
        ]

    def _has(self, token: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM words WHERE word = ?", [token]).fetchone())

    def _opening_with(self, letters: str) -> list[tuple[str, str]]:
        query = "SELECT word, spelling FROM words WHERE word BETWEEN ? AND ?"
        # Too many tokens begin with one or two letters, so such a prefix must match exactly.
        last = letters + "\U0010ffff" if len(letters) > 2 else letters
        return self._db.execute(query, (letters, last)).fetchall()

    def _stories_with(self, token: str) -> list[str]:
        query = f"""SELECT text FROM texts WHERE story IN
            (SELECT rowid FROM folded WHERE folded MATCH ? LIMIT {_STORIES_TO_JUDGE_BY})"""
        return [text for (text,) in self._db.execute(query, [quoted(token)])]


def _use_of(typed: str, stories: list[str]) -> _Use:
    """Judge whether a word is a name by its capitals in these stories, or else as it was typed."""
    capitals, small, has_article = 0, 0, False
    for text in stories:
        has_case = not (text.islower() or text.isupper())
        for own in set(core.Folded(text).spellings_of(search_tokens(typed))):
            small += has_case and own.islower()
            capitals += own.istitle() and bool(re.search(rf"[\w,] {re.escape(own)}", text))
            has_article |= bool(re.search(rf"(?i)\b(?:an?|the) {re.escape(own)}\b", text))
    is_name = capitals > small if capitals + small else typed.istitle()
    return _Use(is_name, has_article or small > 0)
