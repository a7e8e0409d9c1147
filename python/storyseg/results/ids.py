"""The ids of results: keeping them unique, and telling which part of one is just a file's name."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from storyseg.storage.opening import STANDARD_INPUT
from storyseg.storage.walk import named


def possible_ids(id: str, source: str | None, first_number: int = 2) -> Iterator[str]:
    """Yield ever more ids for a result, best first, for a place where ids must be unique.

    Its own id is followed by one made from its source, and then by that one with a number.
    """
    yield id
    if source not in (None, STANDARD_INPUT):
        name = name_within(id, source)
        id = f"{source}#{name}" if name else source
        yield id
    yield from (f"{id}#{number}" for number in count(first_number))


def name_within(id: str, source: str | None) -> str:
    """The part of an id that does not come from the file's path, and so survives a move.

    It is "" for a whole file, "a" for `news#a` in news.ctm, and the whole id for a corpus's own.
    """
    if source is None:
        return id
    path, stem = "/" + source.replace("\\", "/"), named(source).id
    ends = [len(id), *(at for at in reversed(range(len(id))) if id[at] == "#")]
    for end in ends:
        if id[:end] == stem or path.endswith("/" + id[:end].replace("\\", "/")):
            return id[end + 1 :]
    return id
