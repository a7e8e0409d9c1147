"""The ids of results: keeping them unique, and telling which part of one is just a file's name."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from storyseg.storage.opening import STANDARD_INPUT
from storyseg.storage.walk import named


def possible_ids(id: str, source: str | None, first_number: int = 2) -> Iterator[str]:
    """Without end, what a result may be called where ids must be unique, the best first.

    After its own id comes one with its source, and then that one with a number.
    """
    yield id
    if source not in (None, STANDARD_INPUT):
        name = name_within(id, source)
        id = f"{source}#{name}" if name else source
        yield id
    yield from (f"{id}#{number}" for number in count(first_number))


def name_within(id: str, source: str | None) -> str:
    """What an id says beyond its file's path, and so keeps when the file is moved.

    That is "" for a whole file, "a" for `news#a` in news.ctm, and all of a corpus's own id.
    """
    if source is None:
        return id
    path, stem = "/" + source.replace("\\", "/"), named(source).id
    ends = [len(id), *(at for at in reversed(range(len(id))) if id[at] == "#")]
    for end in ends:
        if id[:end] == stem or path.endswith("/" + id[:end].replace("\\", "/")):
            return id[end + 1 :]
    return id
