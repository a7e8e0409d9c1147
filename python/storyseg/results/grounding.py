"""Checking that a written title says only what its story says, by comparing their tokens.

A token here is a run of letters and digits, so "don't" has two. Meaning is not compared.
"""

from __future__ import annotations

import re
from itertools import pairwise

from storyseg import recipes

_TOKEN = re.compile(r"[^\W_]+")
_PREFIX_LETTERS = 5  # only so many are compared, so that "Ukrainian" supports "Ukraine"
_NEAR_TOKENS = 40  # how far a name may be in the story from its neighbour in the title
_OPENS_WITH_A_PERSON = re.compile(
    r"(?!The |Why |How |What |Whether |New |\w+ing )(?:[A-Z][a-z]+ )(?:[A-Z]\. )?[A-Z][a-z]+(?:'s | on | \w+(?:s|ed) )"
)
ENGLISH_FUNCTION_WORDS = frozenset(dict(recipes.DEFAULT.terms.function_words)["english"].split())


def is_grounded(title: str, text: str) -> bool:
    """True if the story has the title's names and numbers, and over two thirds of its content.

    Most false titles give a deed or an opinion to the wrong person. So in the story a name must be
    near the tokens that the title puts beside it, and a title may not open with a person's full
    name.
    """
    story_tokens = _TOKEN.findall(text.lower())
    content = [
        token for token in _TOKEN.findall(title) if token.lower() not in ENGLISH_FUNCTION_WORDS
    ]
    places = [_places_of(token.lower(), story_tokens) for token in content]
    if 3 * places.count([]) >= len(content) or _OPENS_WITH_A_PERSON.match(title):
        return False
    are_names = [
        token.istitle() and _is_capitalised_as_a_name(token, title, text) for token in content
    ]
    return has_its_names(title, text) and all(
        any(abs(a - b) <= _NEAR_TOKENS for a in left for b in right)
        for (left, right), names in zip(pairwise(places), pairwise(are_names))
        if any(names)
    )


def _places_of(token: str, story_tokens: list[str]) -> list[int]:
    """The positions in the story of the tokens that begin as this one does."""
    stem = token[: max(min(len(token) - 2, _PREFIX_LETTERS), 3)]
    return [at for at, own in enumerate(story_tokens) if own.startswith(stem)]


def _is_capitalised_as_a_name(token: str, title: str, text: str) -> bool:
    """A title's first token counts only if the story also capitalises it inside a sentence."""
    return not title.startswith(token) or bool(re.search(rf"[\w,] {token}", text))


def has_its_names(title: str, text: str) -> bool:
    """True if the text has each of the title's names and numbers, and its pairs of names."""
    tokens = _TOKEN.findall(title.replace(".", ""))
    story_tokens = _TOKEN.findall(text.lower().replace(".", ""))
    letters = "".join(story_tokens)  # a recogniser writes "Air Asia" for "AirAsia"
    names = [token for at, token in enumerate(tokens) if _is_name(token, is_first=at == 0)]
    if not all(
        token in story_tokens if token.isdigit() else token.lower()[:_PREFIX_LETTERS] in letters
        for token in names
    ):
        return False
    pairs = (
        (first.lower(), second.lower())
        for first, second in pairwise(title.split())
        if first in names
        and first.istitle()
        and second.partition("'")[0] in names
        and second[0].isupper()
    )
    return all(
        _stand_together(first, second.partition("'")[0], story_tokens) for first, second in pairs
    )


def _is_name(token: str, is_first: bool) -> bool:
    """True for a number or a capitalised token, except an opening such as "Why" or "Choosing"."""
    is_framing = is_first and (token.lower() in ENGLISH_FUNCTION_WORDS or token.endswith("ing"))
    return (token[0].isupper() or token.isdigit()) and not is_framing


def _stand_together(first: str, second: str, story_tokens: list[str]) -> bool:
    """False if the story always follows `first` with one same token, and that is not `second`.

    So "Tilda Marsh" fails in a story about Tilda Brandt, while "Texas Democrats" passes in one
    where various words follow "Texas".
    """
    followers = [
        story_tokens[at + 1 : at + 3]
        for at, token in enumerate(story_tokens[:-1])
        if token == first
    ]
    is_always_followed_alike = len({each[0] for each in followers}) == 1
    return not is_always_followed_alike or any(
        token.startswith(second[:4]) for token in followers[0]
    )
