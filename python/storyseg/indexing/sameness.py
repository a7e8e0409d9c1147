"""Deciding whether a result is of a recording that the index already holds. In doubt, it is not.

Three things must agree: the text, the date and channel, and the file that it came from.
"""

from __future__ import annotations

import enum
import os
import re
from contextlib import suppress

from storyseg.errors import InputError
from storyseg.indexing.programmes import IndexedProgramme
from storyseg.native import core
from storyseg.reading.api import read_all
from storyseg.results.export import LABELS
from storyseg.results.ids import name_within
from storyseg.results.metadata import Facts

# Thresholds for the share of a text's words that another text has too. One misheard word in 25
# leaves 0.95, and one in ten leaves 0.85, but two days' weather forecasts may share as much. A
# passage of another story shares about 0.1 by chance.
_NEARLY_ALL, _MOST, _SOME_OF_EACH_PASSAGE = 0.9, 0.75, 0.3
_CHANNEL_COLUMN = re.compile(
    r"channel|station|network|broadcaster|service|feed|outlet|sender|[ck]anal|cha[iî]ne", re.I
)
_ADDRESS_COLUMNS = ("media", "manifest")  # these change when an archive moves


class Relation(enum.Enum):
    OTHER = enum.auto()  # another recording
    SAME = enum.auto()  # the same recording, though perhaps corrected, cut again, moved or grown
    LESSER = enum.auto()  # the same recording, but only a part of it, or without its text


def relation(
    new: IndexedProgramme, stored: IndexedProgramme, is_stored_in_this_run: bool, model: str
) -> Relation:
    """How the result `new`, which the model named `model` made, relates to a stored programme."""
    is_same_file = _is_same_file(new, stored)
    if _facts_differ(new, stored, is_same_file):
        return Relation.OTHER
    by_text = _by_text(new, stored)
    if by_text is Relation.OTHER or not _names_agree(new, stored):
        return Relation.OTHER
    if is_same_file or _is_corrected_copy(new, stored, model):
        return by_text
    has_moved = not is_stored_in_this_run and _has_moved(new, stored)
    return by_text if has_moved else Relation.OTHER


def _facts_differ(new: IndexedProgramme, stored: IndexedProgramme, is_same_file: bool) -> bool:
    """True if the dates or metadata show two different recordings.

    A table given to `index` may overrule a result's own facts, but not those of an earlier table.
    """
    table_facts, earlier_table_facts = new.table_facts, stored.table_facts
    if (
        table_facts
        and earlier_table_facts
        and _conflict(table_facts, earlier_table_facts, is_same_file)
    ):
        return True
    if _conflict(new.identity.facts, stored.identity.facts, is_same_file):
        return True
    is_same_result = new.digest == stored.digest
    keeps_its_table = not table_facts and new.identity.facts == stored.identity.facts
    return not (is_same_result or keeps_its_table) and _conflict(
        new.facts, stored.facts, is_same_file
    )


def _conflict(a: Facts, b: Facts, is_same_file: bool) -> bool:
    """True if two sets of facts disagree.

    A missing value agrees with any, and a day with any time on it. For one file, only the date and
    the channel count, since another column may just have been corrected. For two files, any column
    may be the one that tells their channels apart.
    """
    if a.date and b.date and not (a.date.startswith(b.date) or b.date.startswith(a.date)):
        return True
    changed = (name for name, value in a.columns.items() if b.columns.get(name, value) != value)
    if is_same_file:
        return any(map(_CHANNEL_COLUMN.search, changed))
    return any(name not in _ADDRESS_COLUMNS for name in changed)


def _by_text(new: IndexedProgramme, stored: IndexedProgramme) -> Relation:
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


def _stories_of(programme: IndexedProgramme) -> core.Wording:
    """A programme's text without its `other` units, which another result may have left out."""
    texts = [story.text for story in programme.stories if story.kind == "story"]
    return core.Wording(" ".join(texts)) if texts else programme.wording


def _is_whole(coverage: core.Coverage, least: float) -> bool:
    """True if the share `least` of the words is covered, and no whole passage is missing."""
    return coverage.share >= least and coverage.least_share >= _SOME_OF_EACH_PASSAGE


def _outlines_agree(a: IndexedProgramme, b: IndexedProgramme) -> bool:
    """Compare results without text: by length and keywords, or by stories' places and titles."""
    fewer, more = sorted((set(a.identity.keywords), set(b.identity.keywords)), key=len)
    have_same_keywords = bool(fewer) and 2 * len(fewer & more) >= len(fewer)
    ours, theirs = (
        [story._replace(text="") for story in each.stories if story.kind == "story"]
        for each in (a, b)
    )
    return (a.extent == b.extent and have_same_keywords) or (bool(ours) and ours == theirs)


def _name(programme: IndexedProgramme) -> str:
    return name_within(programme.identity.id, programme.source)


def _names_agree(new: IndexedProgramme, stored: IndexedProgramme) -> bool:
    """False for two ids that the user chose, as with `live --id`, or two members of one file."""
    return _name(new) == _name(stored) or _ids_agree(new, stored)


def _ids_agree(new: IndexedProgramme, stored: IndexedProgramme) -> bool:
    return new.identity.id == stored.identity.id


def _is_corrected_copy(new: IndexedProgramme, stored: IndexedProgramme, model: str) -> bool:
    """True if one is from a corpus file that the review page saved for the other.

    Such a file carries the id of the transcript's own file.
    """
    return _ids_agree(new, stored) and (model == LABELS or bool(_name(new)) != bool(_name(stored)))


def _is_same_file(a: IndexedProgramme, b: IndexedProgramme) -> bool:
    """Compare real paths where both are known, since a source may be a relative path."""
    if a.identity.path and b.identity.path:
        return a.identity.path == b.identity.path
    return a.source == b.source


def _has_moved(new: IndexedProgramme, stored: IndexedProgramme) -> bool:
    """True if `new` comes from the file of `stored`, which is now in another place.

    If the old file is still there, the new one is a copy and may be another channel's. If the new
    file cannot be seen from here, it must have exactly the same words and end time.
    """
    if (stored.identity.facts.date and not new.facts.date) or _is_still_in_its_file(stored):
        return False
    is_exact = new.extent == stored.extent and new.wording.is_beginning_of(stored.wording)
    return is_exact or bool(new.identity.path)


def _is_still_in_its_file(programme: IndexedProgramme) -> bool:
    """True if the source file still holds this recording. One such as latest.srt may not."""
    path = programme.identity.path or programme.source
    if not (path and os.path.isfile(path)):
        return False
    if _name(programme) or not programme.identity.has_text:  # a corpus is too long to look through
        return True
    with suppress(InputError):
        now = core.Wording(" ".join(each.text for each in read_all(path)))
        return programme.wording.coverage_in(now).share >= _MOST
    return True
