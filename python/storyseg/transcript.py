"""What a file holds: cues, in order."""

from __future__ import annotations

import enum
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from storyseg.errors import InputError
from storyseg.native import core


class Mark(enum.IntEnum):
    """What the file says begins at a cue. Each implies those before it."""

    NONE = 0
    PARAGRAPH = 1
    TURN = 2  # a new speaker: `>>` in captions
    STORY = 3  # `>>>` in captions


class Cue(NamedTuple):
    """A caption, an ASR segment or a word. Times are seconds."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    mark: Mark = Mark.NONE


class Cues(Sequence[Cue]):
    """The core's columns, seen as a sequence. A Cue is made only when it is asked for."""

    def __init__(self, cues: core.Cues | Iterable[Any]) -> None:
        self.columns = cues if isinstance(cues, core.Cues) else core.Cues(cues, "cue", 1)

    def __len__(self) -> int:
        return len(self.columns)

    @overload
    def __getitem__(self, index: int) -> Cue: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Cue, ...]: ...
    def __getitem__(self, index: int | slice) -> Cue | tuple[Cue, ...]:
        if isinstance(index, slice):
            return tuple(map(self._cue, range(len(self))[index]))
        return self._cue(range(len(self))[index])

    def __iter__(self) -> Iterator[Cue]:
        return map(self._cue, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Cues, tuple)) and self[:] == other[:]

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return Cues, (self[:],)

    def _cue(self, index: int) -> Cue:
        text, start, end, speaker, mark = self.columns.row(index)
        return Cue(text, start, end, speaker, _MARKS[mark])


_MARKS = tuple(Mark)


@dataclass(frozen=True)
class Transcript:
    """The cues of one recording."""

    cues: Cues = field(repr=False)  # any iterable of cues is taken
    id: str = "transcript"
    source: str | None = None
    warnings: tuple[str, ...] = ()
    given_blocks: bool = False  # as in a corpus: the cues are the blocks, and are never split
    date: str | None = field(default=None, kw_only=True)  # ISO 8601, from the file's own field
    # A plain text as it was given, in which a story's characters are counted.
    written: str = field(default="", kw_only=True, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.cues, Cues):
            object.__setattr__(self, "cues", Cues(self.cues))

    @classmethod
    def from_text(cls, text: str, *, id: str = "transcript") -> Transcript:
        """Read a string as prose, unless all of it is captions, a known JSON layout, or a table
        with a header and times. Prose is never refused."""
        from storyseg.reading.memory import from_prose

        return from_prose(text, id)

    @classmethod
    def from_cues(
        cls, cues: Any, *, id: str = "transcript", given_blocks: bool = False
    ) -> Transcript:
        """Each cue is a Cue, a string, a (text, start, end, speaker) tuple or a mapping.

        It also takes an open file, bytes, a recogniser's result and a data frame.
        """
        from storyseg.reading.memory import from_memory

        if isinstance(cues, (str, os.PathLike)):
            raise InputError(
                "from_cues takes a list of cues; for one string, use from_text, and for a path, storyseg.read"
            )
        return from_memory(cues, id, given_blocks)

    @property
    def text(self) -> str:
        """The cues joined by one space."""
        return self.cues.columns.text

    @property
    def label(self) -> str:
        """What messages call this transcript."""
        if self.source is None:
            return self.id
        several = self.given_blocks or "#" in self.id
        return f"{self.source} ({self.id})" if several else self.source
