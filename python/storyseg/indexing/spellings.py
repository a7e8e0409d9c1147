"""The ways in which an index spells a word: its other endings, its hyphens, and its near misses."""

from __future__ import annotations

import re
import sqlite3
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq

import Stemmer

from storyseg.indexing.lexicon import is_in_use, quoted
from storyseg.native import core

_SHORTEST_PART = 4  # letters; "cease fire" is "ceasefire", but "not able" is not "notable"
_STORIES_TO_JUDGE_BY = 30
_MOST_NEAR, _LEAST_LIKENESS = 5, 0.74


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
        """The folded words that share its stem, in any language of the index. A name has no others."""
        word = folded(typed)
        languages = self._languages & {"german"} if self._is_name(typed) else self._languages
        # What was typed may lack the accents that a stemmer goes by.
        spelt = [
            typed,
            *(
                each
                for (each,) in self._db.execute(
                    "SELECT spelling FROM words WHERE word = ? AND parts = ''", [word]
                )
            ),
        ]
        forms = {word}
        for language in languages & set(Stemmer.algorithms()):
            stem_of = Stemmer.Stemmer(language).stemWord
            for stem in {stem_of(each.lower()) for each in spelt}:
                listed = self._opening_with(_sure_beginning(word, folded(stem)))
                forms |= {
                    own
                    for own, spelling in listed
                    if stem_of(spelling.lower().replace("-", "")) == stem
                }
        return sorted(forms)

    def near(self, word: str) -> list[str]:
        """How the index spells the words that are most like this folded one."""
        size = max(len(word) // 3, 2)  # two slips leave one of three pieces whole
        pieces = word[:size], word[size : 2 * size], word[-size:]
        query = """SELECT word, spelling FROM words WHERE parts = '' AND abs(length(word) - ?) <= 2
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

    def _is_name(self, typed: str) -> bool:
        """By how the stories write it inside a sentence, or else by how it was typed. German gives
        every noun a capital, so its stemmer is used all the same."""
        word, capitals, small = folded(typed), 0, 0
        query = f"""SELECT text FROM texts WHERE story IN
            (SELECT rowid FROM folded WHERE folded MATCH ? LIMIT {_STORIES_TO_JUDGE_BY})"""
        for (text,) in self._db.execute(query, [quoted(word)]):
            has_case = not (text.islower() or text.isupper())
            for own in core.Folded(text).spellings_of(word) if has_case else ():
                small += own.islower()
                capitals += own.istitle() and bool(re.search(rf"[\w,] {re.escape(own)}", text))
        return capitals > small if capitals + small else typed.istitle()
