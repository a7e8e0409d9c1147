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
from storyseg.reading import read_all
from storyseg.results.export import LABELS
from storyseg.results.ids import name_within
from storyseg.results.metadata import Facts

# One word in ten may be misheard and leave a coverage of 0.85. A passage of another story has
# about 0.1 by chance.
_MOST_OF_IT, _SOME_OF_EACH_PASSAGE = 0.7, 0.3
_AFTER_TRIMMING = 0.8  # what is left of a programme from which a correction took passages out
_CHANNEL_COLUMN = re.compile(
    r"channel|station|network|broadcaster|service|feed|outlet|sender|[ck]anal|cha[iî]ne", re.I
)
_ADDRESS_COLUMNS = ("media", "manifest")  # these change when an archive moves


class Relation(enum.Enum):
    OTHER = enum.auto()
    SAME = enum.auto()  # corrected, cut again, moved or grown
    LESSER = enum.auto()  # the same, but only its beginning, or without its text


def relation(
    new: Programme, stored: Programme, is_stored_in_this_run: bool, model: str
) -> Relation:
    """What `new`, a result of that model, is to `stored`."""
    is_same_file = _is_same_file(new.source, stored.source)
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
    """For the very same result, a table given to `index` corrects what an earlier table said."""
    if _conflict(new.identity.facts, stored.identity.facts, is_same_file):
        return True
    keeps_its_table = not new.table_facts and new.identity.facts == stored.identity.facts
    if keeps_its_table or new.digest == stored.digest:
        return False
    return _conflict(new.facts, stored.facts, is_same_file)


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
    if not (new.identity.has_text and stored.identity.has_text):
        if not _outlines_agree(new, stored):
            return Relation.OTHER
        return Relation.LESSER if stored.identity.has_text else Relation.SAME
    if stored.wording.is_beginning_of(new.wording):
        return Relation.SAME
    if new.wording.is_beginning_of(stored.wording):  # an earlier state of a file that grew
        return Relation.LESSER
    kept = _stories_of(stored).coverage_in(new.wording)
    is_trimmed = kept.share >= _AFTER_TRIMMING and _is_whole(
        new.wording.coverage_in(stored.wording)
    )
    return Relation.SAME if _is_whole(kept) or is_trimmed else Relation.OTHER


def _stories_of(programme: Programme) -> core.Wording:
    """Less adverts and the like, which --skip-other may have left out of another result."""
    texts = [story.text for story in programme.stories if story.kind == "story"]
    return core.Wording(" ".join(texts)) if texts else programme.wording


def _is_whole(coverage: core.Coverage) -> bool:
    """Scattered words may differ, but no story may be missing."""
    return coverage.share >= _MOST_OF_IT and coverage.least_share >= _SOME_OF_EACH_PASSAGE


def _outlines_agree(a: Programme, b: Programme) -> bool:
    """Without text, a recording is known by its exact length and by its leading keywords."""
    fewer, more = sorted((set(a.identity.keywords), set(b.identity.keywords)), key=len)
    have_same_keywords = bool(fewer) and 2 * len(fewer & more) >= len(fewer)
    return a.extent == b.extent and (have_same_keywords or a.stories == b.stories)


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


def _is_same_file(a: str | None, b: str | None) -> bool:
    with suppress(OSError, ValueError):
        return a == b or bool(a and b and os.path.samefile(a, b))
    return False


def _has_moved(new: Programme, stored: Programme) -> bool:
    """A copy that stands beside the old file may be another channel's. Where the files cannot be
    seen from here, only the same words, ending at the same time, show a move."""
    if _is_still_in_its_file(stored):
        return False
    is_exact = new.extent == stored.extent and new.wording.is_beginning_of(stored.wording)
    return is_exact or os.path.isfile(new.source or "")


def _is_still_in_its_file(programme: Programme) -> bool:
    """A name such as latest.srt may by now hold another recording."""
    if not (programme.source and os.path.isfile(programme.source)):
        return False
    if _name(programme) or not programme.identity.has_text:  # a corpus is too long to look through
        return True
    with suppress(InputError):
        now = core.Wording(" ".join(each.text for each in read_all(programme.source)))
        return programme.wording.coverage_in(now).share >= _MOST_OF_IT
    return True
