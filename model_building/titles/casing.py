"""How English words are written inside a sentence, where that is not what would be guessed."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from storyseg.native import core

_CASED_WORDS = 16_000


def fit_casing(texts: list[str]) -> dict[str, str]:
    words = _usual(texts, r"(?<=[a-z,] )[A-Za-z]+", 3)
    guessed = core.Casing("", "").recased
    spellings = list(
        islice((word for word in words if word != guessed(word.upper())), _CASED_WORDS)
    )
    guessed = core.Casing(",".join(spellings), "").recased
    pairs = _usual(texts, r"(?:(?<=[a-z,] )|(?<=[a-z]-))(?=([A-Za-z]{2,}[ -][A-Za-z]{2,}))", 4)
    names = [
        pair
        for pair in pairs
        if (pair.istitle() or (pair[0].isupper() and "-" in pair)) and pair != guessed(pair.upper())
    ]
    return {"spellings": ",".join(sorted(spellings)), "pairs": ",".join(sorted(names))}


def _usual(texts: list[str], pattern: str, fewest: int) -> list[str]:
    """The commonest way to write each match, with the commonest matches first."""
    usual: dict[str, str] = {}
    found = Counter(each for text in texts for each in re.findall(pattern, text))
    for spelling, count in found.most_common():
        if count >= fewest:
            usual.setdefault(spelling.lower(), spelling)
    return list(usual.values())
