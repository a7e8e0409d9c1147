"""Whether a written title stays within what its story says. It goes by words, and not by sense."""

from __future__ import annotations

import re
from itertools import pairwise

from storyseg import recipes

_WORD = re.compile(r"[^\W_]+")
_STEM = 5  # letters, so that "Ukrainian" bears out "Ukraine"
_NEAR = 40  # words
_OPENS_WITH_A_PERSON = re.compile(
    r"(?!The |Why |How |What |Whether |New |\w+ing )(?:[A-Z][a-z]+ )(?:[A-Z]\. )?[A-Z][a-z]+(?:'s | on | \w+(?:s|ed) )"
)
_FUNCTION_WORDS = frozenset(dict(recipes.DEFAULT.terms.function_words)["english"].split())


def is_grounded(title: str, text: str) -> bool:
    """It has the story's names and numbers, and under a third of its other words are new.

    Most false titles give a deed or an opinion to the wrong person. So a name must stand near the
    words that the title puts beside it, and a title may not open with a person's full name.
    """
    said = _WORD.findall(text.lower())
    content = [word for word in _WORD.findall(title) if word.lower() not in _FUNCTION_WORDS]
    places = [_places_of(word.lower(), said) for word in content]
    if 3 * places.count([]) >= len(content) or _OPENS_WITH_A_PERSON.match(title):
        return False
    are_names = [word.istitle() and _is_written_so(word, title, text) for word in content]
    return has_its_names(title, text) and all(
        any(abs(a - b) <= _NEAR for a in left for b in right)
        for (left, right), names in zip(pairwise(places), pairwise(are_names))
        if any(names)
    )


def _places_of(word: str, said: list[str]) -> list[int]:
    stem = word[: max(min(len(word) - 2, _STEM), 3)]
    return [at for at, own in enumerate(said) if own.startswith(stem)]


def _is_written_so(word: str, title: str, text: str) -> bool:
    """A title's first word is a name only if the story gives it a capital inside a sentence."""
    return not title.startswith(word) or bool(re.search(rf"[\w,] {word}", text))


def has_its_names(title: str, text: str) -> bool:
    """Each name and number is in the text, and each pair of names is a pair there too."""
    words, said = (
        _WORD.findall(title.replace(".", "")),
        _WORD.findall(text.lower().replace(".", "")),
    )
    letters = "".join(said)  # a recogniser writes "Air Asia" for "AirAsia"
    names = [word for at, word in enumerate(words) if _is_name(word, is_first=at == 0)]
    if not all(
        word in said if word.isdigit() else word.lower()[:_STEM] in letters for word in names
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
    return all(_stand_together(first, second.partition("'")[0], said) for first, second in pairs)


def _is_name(word: str, is_first: bool) -> bool:
    """A first word has a capital anyway, but one such as "Why" or "Choosing" names nothing."""
    is_framing = is_first and (word.lower() in _FUNCTION_WORDS or word.endswith("ing"))
    return (word[0].isupper() or word.isdigit()) and not is_framing


def _stand_together(first: str, second: str, said: list[str]) -> bool:
    """Or else the first is never a first name: "Tilda Marsh" is wrong, and "Texas Democrats" is not."""
    followers = [said[at + 1 : at + 3] for at, word in enumerate(said[:-1]) if word == first]
    is_always_followed_alike = len({each[0] for each in followers}) == 1
    return not is_always_followed_alike or any(word.startswith(second[:4]) for word in followers[0])
