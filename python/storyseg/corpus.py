"""A transcript with its reference boundaries."""

from __future__ import annotations

from dataclasses import dataclass, replace

from storyseg.transcript import Cues, Mark, Transcript


@dataclass(frozen=True)
class Programme(Transcript):
    """One line of a corpus file. Segmenting it looks at none of these fields."""

    boundaries: tuple[int, ...] | None = None  # the cues that start a unit; None if unlabelled
    kinds: tuple[str, ...] | None = None  # one for each unit
    titles: tuple[str | None, ...] | None = None
    marks: tuple[int, ...] = ()  # the cues that the captioner marked with `>>>`
    weight: float = 1.0  # how often the fusion network draws on each of its blocks
    stitched: bool = False  # made of loose stories, and so without hand-overs
    has_unread_labels: bool = False  # it was read for segmenting

    def with_marks(self) -> Programme:
        """This programme with its marks as evidence for the segmenter."""
        marks = self.cues.columns.marks.copy()
        marks[list(self.marks)] = Mark.STORY
        return replace(self, cues=Cues(self.cues.columns.with_marks(marks)))


@dataclass(frozen=True)
class LooseStory(Programme):
    """One story by itself. Training stitches such stories into programmes."""
