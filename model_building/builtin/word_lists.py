"""Words and their frequencies, for languages of which there is little or no labelled text.

The multilingual encoder gives a word its vector, so a list is all that such a language needs. The
lists are wordfreq's (Robyn Speer; CC BY-SA 4.0).
"""

from __future__ import annotations

import re
from functools import cache
from itertools import accumulate, islice

import wordfreq

from storyseg import Transcript
from storyseg.text import Analyzer, Blocks, Cutter
from storyseg.text.languages import UNKNOWN, language_name

# With English and Chinese, which have text enough, these are about the thirty most spoken.
LANGUAGES = (
    "ar bn cs da de el es fa fi fil fr he hi hu id it ja ko nb nl pl pt ro ru sv ta tr uk ur vi"
).split()
_MOST_WORDS = 40_000
_FUNCTION_SHARE, _MOST_FUNCTION_WORDS = 0.42, 170  # of running text, and of a list


@cache
def frequencies(code: str) -> dict[str, float]:
    """The commonest first."""
    listed = wordfreq.get_frequency_dict(code, "small").items()
    words = ((word, share) for word, share in listed if not re.search(r"[\d\s._]", word))
    return {re.sub(r"σ\b", "ς", word): share for word, share in islice(words, _MOST_WORDS)}


def function_words(known: set[str]) -> tuple[tuple[str, str], ...]:
    """For the languages that are not `known` by name, their commonest words."""
    lists = []
    for code in LANGUAGES:
        if (name := language_name(code)) not in (UNKNOWN, *known):
            shares = zip(frequencies(code), accumulate(frequencies(code).values()))
            common = [word for word, share in shares if share <= _FUNCTION_SHARE]
            lists.append((name, " ".join(common[:_MOST_FUNCTION_WORDS])))
    return tuple(lists)


def as_blocks(words: list[str]) -> Blocks:
    return Cutter("given").cut(Transcript(words, given_blocks=True))


def term_rates(code: str, analyzer: Analyzer) -> tuple[dict[str, float], dict[str, str]]:
    """Each term's uses for each word of running text, and the commonest word that has it."""
    words = list(frequencies(code))
    counted = analyzer.count(as_blocks(words))
    matrix = counted.counts.to_scipy().tocsc()
    rates = matrix.T @ list(frequencies(code).values())
    firsts = (matrix.indices[a:b].min() for a, b in zip(matrix.indptr, matrix.indptr[1:]))
    return dict(zip(counted.terms, rates)), dict(zip(counted.terms, (words[at] for at in firsts)))
