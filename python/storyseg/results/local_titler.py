"""The titler `local`, which runs a small language model. It prefers no title to a false one.

Lengths here are counted in tokens that are split at white space, which is enough for English.
"""

from __future__ import annotations

import threading
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from storyseg.pretrained.bases import FLAN_T5, folder_of
from storyseg.results.grounding import is_grounded
from storyseg.text import Analyzer, Cutter
from storyseg.transcript import Transcript

if TYPE_CHECKING:
    from storyseg.pretrained.headlines import HeadlineWriter

_OPENING, _PASSAGE = 240, 70  # the model reads a story's opening and two later passages
_FEWEST_TOKENS = 20  # with a shorter story, the model invents facts
_TITLES_TO_CHECK = 4
# Support is the model's log odds that the story bears a title out. The first title with sure
# support is taken, or else the best one that has more than the least.
_SURE_SUPPORT, _LEAST_SUPPORT = 1.2, 0.8

_model_lock = threading.Lock()  # one call already uses every core


@dataclass(frozen=True)
class LocalTitler:
    model = "local"

    def __post_init__(self) -> None:
        folder_of(FLAN_T5)

    def __call__(self, story: str) -> str | None:
        """A title for a story's text, or None if the text supports none of the model's titles."""
        if len(story.split()) < _FEWEST_TOKENS or not is_english(story):
            return None
        text = shortened(story)
        best, best_support = None, _LEAST_SUPPORT
        with _model_lock:
            grounded = [title for title in _writer().titles(text) if is_grounded(title, text)]
            for title in grounded[:_TITLES_TO_CHECK]:
                if (
                    best_support < _SURE_SUPPORT
                    and (support := _writer().support(title, text)) > best_support
                ):
                    best, best_support = title, support
        return best


def is_english(text: str) -> bool:
    blocks = Cutter().cut(Transcript.from_cues([text], given_blocks=True))
    return Analyzer().language_of([blocks]) == "english"


def shortened(story: str) -> str:
    """The part of a story that the model reads, in lower case if it is mostly capitals."""
    tokens = story.split()
    if (spare := len(tokens) - _OPENING - 2 * _PASSAGE) > 0:
        second, third = _OPENING + spare // 3, _OPENING + _PASSAGE + 2 * spare // 3
        passages = tokens[:_OPENING], tokens[second:][:_PASSAGE], tokens[third:][:_PASSAGE]
        tokens = " ... ".join(map(" ".join, passages)).split()
    text = " ".join(tokens)
    return text.lower() if sum(map(str.isupper, text)) > sum(map(str.islower, text)) else text


@cache
def _writer() -> HeadlineWriter:
    from storyseg.pretrained.headlines import HeadlineWriter

    return HeadlineWriter.trained()
