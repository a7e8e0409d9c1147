"""The titler that runs on this machine. It would rather give no title than a false one."""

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

_OPENING, _PASSAGE = 240, 70  # words that the model reads: the opening, and two later passages
_FEWEST_WORDS = 20  # a shorter story leaves it to invent
_TITLES_TO_CHECK = 4
# As log odds. The likeliest title is taken at once if it is sure, and else the best supported.
_SURE_SUPPORT, _LEAST_SUPPORT = 1.2, 0.8

_turn = threading.Lock()  # one call already uses every core


@dataclass(frozen=True)
class LocalTitler:
    model = "local"

    def __post_init__(self) -> None:
        folder_of(FLAN_T5)

    def __call__(self, story: str) -> str | None:
        """None if it has no title that the text bears out."""
        if len(story.split()) < _FEWEST_WORDS or not is_english(story):
            return None
        text = shortened(story)
        best, most = None, _LEAST_SUPPORT
        with _turn:
            grounded = [title for title in _writer().titles(text) if is_grounded(title, text)]
            for title in grounded[:_TITLES_TO_CHECK]:
                if most < _SURE_SUPPORT and (support := _writer().support(title, text)) > most:
                    best, most = title, support
        return best


def is_english(text: str) -> bool:
    return (
        Analyzer().language_of([Cutter().cut(Transcript.from_cues([text], given_blocks=True))])
        == "english"
    )


def shortened(story: str) -> str:
    words = story.split()
    if (spare := len(words) - _OPENING - 2 * _PASSAGE) > 0:
        second, third = _OPENING + spare // 3, _OPENING + _PASSAGE + 2 * spare // 3
        passages = words[:_OPENING], words[second:][:_PASSAGE], words[third:][:_PASSAGE]
        words = " ... ".join(map(" ".join, passages)).split()
    text = " ".join(words)
    return text.lower() if sum(map(str.isupper, text)) > sum(map(str.islower, text)) else text


@cache
def _writer() -> HeadlineWriter:
    from storyseg.pretrained.headlines import HeadlineWriter

    return HeadlineWriter.trained()
