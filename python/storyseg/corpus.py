"""A transcript with its reference boundaries."""

from __future__ import annotations

from dataclasses import dataclass, replace

from storyseg.transcript import Cues, Mark, Transcript


@dataclass(frozen=True)
class Programme(Transcript):
    """A `Transcript` with its labels, which say where its true stories are.

    `read_corpus` makes one of each line of a corpus file, and `train` and `evaluate` take them.
    Segmenting a programme never reads its `boundaries`, `kinds` or `titles`.

    Attributes:
        boundaries: The indices of the cues that start a unit, without 0. A unit is a story, or a
            stretch such as an advert. `None` if the programme has no labels.
        kinds: `"story"` or `"other"` for each unit, or `None` if they are not known.
        titles: A title or `None` for each unit, or `None` if they are not known.
        marks: The indices of the cues that a captioner marked with `>>>`. Segmenting uses them
            only with `marks=True`.
    """

    boundaries: tuple[int, ...] | None = None
    kinds: tuple[str, ...] | None = None
    titles: tuple[str | None, ...] | None = None
    marks: tuple[int, ...] = ()
    weight: float = 1.0  # how often training draws on each block, relative to other programmes
    stitched: bool = False  # made of loose stories, so no presenter leads from one to the next
    has_unread_labels: bool = False  # its file has labels, but it was read only to be segmented

    def with_marks(self) -> Programme:
        """A copy whose `marks` are set on its cues, where a model sees them as evidence."""
        marks = self.cues.columns.marks.copy()
        marks[list(self.marks)] = Mark.STORY
        return replace(self, cues=Cues(self.cues.columns.with_marks(marks)))


@dataclass(frozen=True)
class LooseStory(Programme):
    """One story by itself. Training stitches such stories into programmes."""
