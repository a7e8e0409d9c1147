"""A transcript as it is read from a file: its cues, in order."""

from __future__ import annotations

import enum
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from storyseg.errors import InputError
from storyseg.native import core


class Mark(enum.IntEnum):
    """The break that a file marks at the start of a cue. Each kind implies the weaker ones."""

    NONE = 0
    PARAGRAPH = 1
    TURN = 2  # a new speaker: `>>` in captions
    STORY = 3  # `>>>` in captions


class Cue(NamedTuple):
    """One piece of a transcript file: a caption, a speech recogniser's segment or a word.

    Attributes:
        text: What was said.
        start: When it begins, in seconds, or `None` if that is not known.
        end: When it ends, in seconds, or `None`.
        speaker: Who said it, or `None`.
        mark: The break that the file shows before it: 0 for none, 1 for a new paragraph, 2 for a
            new speaker (`>>` in captions) and 3 for a new story (`>>>`).
    """

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    mark: Mark = Mark.NONE


class Cues(Sequence[Cue]):
    """A sequence of cues that the core keeps as columns. A Cue is made only when it is asked for."""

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
    """The text of one recording, as a sequence of cues.

    `storyseg.read` makes one from a file, and `from_text` and `from_cues` from what is in memory.

    Attributes:
        cues: A read-only sequence of `Cue`, in order.
        id: The name that its result will have. For a file, it comes from the file's name.
        source: The path that it was read from, or `None`.
        warnings: What could not be read, with counts and places.
        given_blocks: Whether a story may begin only where a cue does, as in a corpus file.
            Otherwise the text is first divided into sentences.
        date: The date that the file states, in ISO 8601, or `None`.
    """

    cues: Cues = field(repr=False)  # any iterable of cues is taken
    id: str = "transcript"
    source: str | None = None
    warnings: tuple[str, ...] = ()
    given_blocks: bool = False
    date: str | None = field(default=None, kw_only=True)
    # For plain text, the string as it was given, to which a story's `start_char` refers.
    written: str = field(default="", kw_only=True, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.cues, Cues):
            object.__setattr__(self, "cues", Cues(self.cues))

    @classmethod
    def from_text(cls, text: str, *, id: str = "transcript") -> Transcript:
        """Make a transcript from a string.

        Args:
            text: It is read as prose, with or without time stamps, unless all of it is in another
                input format: captions, a known JSON layout, or a table with a header and times.
                Prose is never refused.
            id: The name that its result will have.
        """
        from storyseg.reading.memory import from_prose

        return from_prose(text, id)

    @classmethod
    def from_cues(
        cls, cues: Any, *, id: str = "transcript", given_blocks: bool = False
    ) -> Transcript:
        """Make a transcript from a list of cues, or from other data in memory.

        Args:
            cues: A list in which each cue is a string, a `(text, start, end, speaker)` tuple, a
                mapping with those keys, or a `Cue`. Times are in seconds. It may also be an open
                file or bytes in any input format, a speech recogniser's result such as Whisper's,
                or a pandas, Polars or Arrow table.
            id: The name that its result will have.
            given_blocks: Let a story begin only where a cue does.
        """
        from storyseg.reading.memory import from_memory

        if isinstance(cues, (str, os.PathLike)):
            raise InputError(
                "from_cues takes a list of cues; for one string, use from_text, and for a path, storyseg.read"
            )
        return from_memory(cues, id, given_blocks)

    @property
    def text(self) -> str:
        """The whole text: that of all the cues, joined by one space."""
        return self.cues.columns.text

    @property
    def label(self) -> str:
        """The name of this transcript in messages: its source, its id, or both."""
        if self.source is None:
            return self.id
        shares_its_file = self.given_blocks or "#" in self.id
        return f"{self.source} ({self.id})" if shares_its_file else self.source
