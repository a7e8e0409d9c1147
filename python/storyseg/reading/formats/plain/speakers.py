"""Tells a speaker's name from speech, when it stands beside a stamp or on a line of its own."""

from __future__ import annotations

import re
from collections import Counter

from storyseg.transcript import Cue

_PLAIN_NAME = r"\[?[^\W\d_][\w.,'’ -]{0,38}?(?: ?[(\[][^\W\d][^()\[\]]{0,30}[)\]])?\]?"
_CAPITALISED = r"[^\W\d_a-z][\w.,'’-]*(?: [^\Wa-z][\w.'’-]*){0,3}(?: \(\w+\))?"
_ENDS_A_SENTENCE = r"(?:[!?…,。！？]|(?<!\b[A-Z])(?<!\b[JS]r)(?<!\bInc)(?<!\bLtd)\.)[\"”’]?$"
# Words that come before a time in a sentence, as in "at 10:30", and so do not end a name.
BEFORE_A_TIME = frozenset(
    "a about after and around at before between by for from in is of on or since than the till to "
    "until was were à ab bis las um von".split()
)


def is_plain_name(name: str) -> bool:
    """True if this is clearly a name, and could hardly be the first words of a sentence."""
    words = name.split()
    ends_small = len(words) > 1 and words[-1].islower() and words[-1].isalpha()
    is_name = re.fullmatch(_PLAIN_NAME, name) and (not ends_small or words[-1] == "speaker")
    return bool(is_name) and is_loose_name(name)


def is_loose_name(name: str) -> bool:
    """True if this could be a display name that someone typed, such as "ann's iPad"."""
    if not (words := name.split()):
        return False
    goes_on = words[-1] in BEFORE_A_TIME or (
        len(words) == 1 and name.lower() in BEFORE_A_TIME - {"a"}
    )
    return (
        len(name) <= 80 and len(words) <= 10 and not (goes_on or re.search(_ENDS_A_SENTENCE, name))
    )


def with_speakers(cues: dict[int, Cue], lines: list[str]) -> dict[int, Cue]:
    """Give the stamped cues the names that stand next to them, and blank those names in `lines`.

    Word puts the name after the stamp (side 0), Teams on the line above (-1), and Premiere below
    (1).
    """
    if len(cues) < 2 or any(cue.speaker for cue in cues.values()):
        return cues
    filled = [at for at, line in enumerate(lines) if line]
    if len(filled) < 1.5 * len(cues):
        return cues
    for side in (0, -1, 1):
        places = _places_of_names(cues, filled, side)
        names = {
            at: (lines[to] if side else cues[at].text).strip(" -–|:") for at, to in places.items()
        }
        names = {at: name for at, name in names.items() if is_loose_name(name)}
        if len(names) >= 0.8 * len(cues) and _are_names(list(names.values()), cues, side):
            for at, name in names.items():
                cues[at] = cues[at]._replace(speaker=name, text=cues[at].text if side else "")
                if side:
                    lines[places[at]] = ""
            break
    return cues


def _places_of_names(cues: dict[int, Cue], filled: list[int], side: int) -> dict[int, int]:
    """Map each stamp's line to the line on that `side` of it, if that may hold a name.

    It may only if the stamp has speech elsewhere. `filled` lists the lines that are not blank.
    """
    places = {}
    for rank, at in enumerate(filled):
        if at not in cues or not 0 <= rank + side < len(filled):
            continue
        following = rank + 2 if side == 1 else rank + 1  # where speech after the name would be
        is_followed = following < len(filled) and filled[following] not in cues
        has_own_text = bool(cues[at].text.strip())
        fits = {
            0: is_followed,
            -1: has_own_text or is_followed,
            1: is_followed and not has_own_text,
        }
        if fits[side] and (not side or filled[rank + side] not in cues):
            places[at] = filled[rank + side]
    return places


def _are_names(names: list[str], cues: dict[int, Cue], side: int) -> bool:
    """True if the candidates recur, are like "Speaker 1", or are capitalised beside lone stamps."""
    recurring = sum(count for count in Counter(names).values() if count > 1)
    are_alone = side and not any(cue.text.strip() for cue in cues.values())
    pattern = _CAPITALISED if are_alone else r"(?i)speaker ?\w{1,2}"
    return recurring >= 0.6 * len(names) or all(re.fullmatch(pattern, name) for name in names)
