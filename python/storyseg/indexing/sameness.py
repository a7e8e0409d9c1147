"""Whether a result is of a recording that the index already holds. In doubt, it is not.

Three things must agree: the text, the date and channel, and the file that it came from.
"""

from __future__ import annotations

import enum
import os
import re
from contextlib import suppress

from storyseg.errors import InputError
from storyseg.indexing.programmes import Programme
from storyseg.native import core
from storyseg.reading.api import read_all
from storyseg.results.export import LABELS
from storyseg.results.ids import name_within
from storyseg.results.metadata import Facts

# Shares of a text's words that another has too. One misheard word in 25 leaves 0.95, and one in ten
# 0.85; but so may tomorrow's forecast. A passage of another story has about 0.1 by chance.
_NEARLY_ALL, _MOST, _SOME_OF_EACH_PASSAGE = 0.9, 0.75, 0.3
_CHANNEL_COLUMN = re.compile(
    r"channel|station|network|broadcaster|service|feed|outlet|sender|[ck]anal|cha[iî]ne", re.I
)
_ADDRESS_COLUMNS = ("media", "manifest")  # these change when an archive moves


class Relation(enum.Enum):
    OTHER = enum.auto()
    SAME = enum.auto()  # corrected, cut again, moved or grown
    LESSER = enum.auto()  # the same, but only a part of it, or without its text


def relation(
    new: Programme, stored: Programme, is_stored_in_this_run: bool, model: str
) -> Relation:
    """What `new`, a result of that model, is to `stored`."""
    is_same_file = _is_same_file(new, stored)
    if _facts_differ(new, stored, is_same_file):
        return Relation.OTHER
    by_text = _by_text(new, stored)
    if by_text is Relation.OTHER or not _names_agree(new, stored):
        return Relation.OTHER
    if is_same_file or _is_made_from(new, stored, model):
        return by_text
    has_moved = not is_stored_in_this_run and _has_moved(new, stored)
    return by_text if has_moved else Relation.OTHER


def _facts_differ(new: Programme, stored: Programme, is_same_file: bool) -> bool:
    """A table given to `index` may overrule a result's own facts, but not an earlier table's."""
    said, was_said = new.table_facts, stored.table_facts
    if said and was_said and _conflict(said, was_said, is_same_file):
        return True
    if _conflict(new.identity.facts, stored.identity.facts, is_same_file):
        return True
    is_same_result = new.digest == stored.digest
    keeps_its_table = not said and new.identity.facts == stored.identity.facts
    return not (is_same_result or keeps_its_table) and _conflict(
        new.facts, stored.facts, is_same_file
    )


def _conflict(a: Facts, b: Facts, is_same_file: bool) -> bool:
    """A missing value agrees with any, and a day with any time on it.

    For one file, a column that names no channel may have been corrected. For two, any column may
    be the one that tells their channels apart.
    """
    if a.date and b.date and not (a.date.startswith(b.date) or b.date.startswith(a.date)):
        return True
    changed = (name for name, value in a.columns.items() if b.columns.get(name, value) != value)
    if is_same_file:
        return any(map(_CHANNEL_COLUMN.search, changed))
    return any(name not in _ADDRESS_COLUMNS for name in changed)


def _by_text(new: Programme, stored: Programme) -> Relation:
    if new.digest == stored.digest:
        return Relation.SAME
    if not (new.identity.has_text and stored.identity.has_text):
        if not _outlines_agree(new, stored):
            return Relation.OTHER
        return Relation.LESSER if stored.identity.has_text else Relation.SAME
    if stored.wording.is_beginning_of(new.wording):
        return Relation.SAME
    if new.wording.is_beginning_of(stored.wording):  # an earlier state of a file that grew
        return Relation.LESSER
    has_same_start, has_same_end = (a is not None and a == b for a, b in zip(new.span, stored.span))
    least = _MOST if has_same_end else _NEARLY_ALL
    if _is_whole(_stories_of(stored).coverage_in(new.wording), least):
        return Relation.SAME
    if has_same_end and _is_whole(new.wording.coverage_in(stored.wording), _NEARLY_ALL):
        # A correction took a passage out, or else the result lacks its first stories.
        return Relation.SAME if has_same_start else Relation.LESSER
    return Relation.OTHER


def _stories_of(programme: Programme) -> core.Wording:
    """Less adverts and the like, which --skip-other may have left out of another result."""
    texts = [story.text for story in programme.stories if story.kind == "story"]
    return core.Wording(" ".join(texts)) if texts else programme.wording


def _is_whole(coverage: core.Coverage, least_share: float) -> bool:
    """Scattered words may differ, but no story may be missing."""
    return coverage.share >= least_share and coverage.least_share >= _SOME_OF_EACH_PASSAGE


def _outlines_agree(a: Programme, b: Programme) -> bool:
    """Without text, a recording is known by its exact length and its leading keywords, or by
    its stories' places and titles."""
    fewer, more = sorted((set(a.identity.keywords), set(b.identity.keywords)), key=len)
    have_same_keywords = bool(fewer) and 2 * len(fewer & more) >= len(fewer)
    ours, theirs = ([s[:5] for s in each.stories if s.kind == "story"] for each in (a, b))
    return (a.extent == b.extent and have_same_keywords) or (bool(ours) and ours == theirs)


def _name(programme: Programme) -> str:
    return name_within(programme.identity.id, programme.source)


def _names_agree(new: Programme, stored: Programme) -> bool:
    """Two ids that the user chose, as with `live --id`, or two members of one file, are two."""
    return _name(new) == _name(stored) or _ids_agree(new, stored)


def _ids_agree(new: Programme, stored: Programme) -> bool:
    return new.identity.id == stored.identity.id


def _is_made_from(new: Programme, stored: Programme, model: str) -> bool:
    """A corpus file, as the review page saves it, carries the id of the transcript's own file."""
    return _ids_agree(new, stored) and (model == LABELS or bool(_name(new)) != bool(_name(stored)))


def _is_same_file(a: Programme, b: Programme) -> bool:
    """By their real paths where both could be seen, since a source may be relative."""
    if a.identity.path and b.identity.path:
        return a.identity.path == b.identity.path
    return a.source == b.source


def _has_moved(new: Programme, stored: Programme) -> bool:
    """A copy that stands beside the old file may be another channel's. Where the files cannot be
    seen from here, only the same words, ending at the same time, show a move."""
    if (stored.identity.facts.date and not new.facts.date) or _is_still_in_its_file(stored):
        return False
    is_exact = new.extent == stored.extent and new.wording.is_beginning_of(stored.wording)
    return is_exact or bool(new.identity.path)


def _is_still_in_its_file(programme: Programme) -> bool:
    """A name such as latest.srt may by now hold another recording."""
    path = programme.identity.path or programme.source
    if not (path and os.path.isfile(path)):
        return False
    if _name(programme) or not programme.identity.has_text:  # a corpus is too long to look through
        return True
    with suppress(InputError):
        now = core.Wording(" ".join(each.text for each in read_all(path)))
        return programme.wording.coverage_in(now).share >= _MOST
    return True
