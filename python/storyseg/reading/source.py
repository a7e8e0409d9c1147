"""What the reader of a format is given, and how it hands back its cues."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.checks import Misread, sign_of_misreading
from storyseg.reading.options import ReadOptions
from storyseg.storage.walk import InputFile
from storyseg.strings import counted
from storyseg.transcript import Cues, Transcript

# Cues as the file has them, and an account of what could not be read. See cpp/reading/.
Recording: TypeAlias = core.Recording
Fault: TypeAlias = core.Fault
Outcome: TypeAlias = Transcript | InputError  # one bad part of a file does not hide the others

_WORDINGS = {
    Fault.untimed: "with an unreadable time (the text is kept, and the time estimated)",
    Fault.unreadable: "could not be read",
    Fault.wrong_hour: "with a mistyped hour (it is put right)",
    Fault.clock_restart: "where the clock starts again (later times are moved on)",
}
_PLACES_SHOWN = 5
# Seconds. Stamps in text may be times of day, while captions often start at 10:00:00 on purpose.
_LATEST_START, _LATEST_START_OF_ANY = 3600, 10**8


@dataclass(frozen=True)
class Source:
    format: str
    text: str
    file: InputFile
    options: ReadOptions
    line: int | None = None  # its place in a file that has a transcript on each line
    data: bytes = b""  # in place of the text, for a binary format
    is_string: bool = False  # given to `from_text`, so it is prose unless all of it fits the format

    def transcripts(self, recordings: dict[str, Recording]) -> list[Transcript]:
        """For a file that may hold several recordings, by their names."""
        return [
            self.transcript(recording, f"{self.file.id}#{name}" if len(recordings) > 1 else None)
            for name, recording in recordings.items()
        ]

    def transcript(
        self,
        recording: Recording,
        id: str | None = None,
        *,
        prose: str = "",
        document: Any = None,
        may_be_of_the_day: bool = False,
        **fields: Any,
    ) -> Transcript:
        """Every format's cues come through here, and are checked for having been misread.

        That check needs the `prose` or the JSON `document` that they were read from, if any.
        """
        cues, warnings = recording.tidied(), warnings_of(recording)
        is_on_purpose = self.format == "text" and (self.options.input_format or self.is_string)
        if sign := None if is_on_purpose else sign_of_misreading(cues, prose, document):
            if not self.options.input_format:
                raise Misread(f"it seems to be misread: {sign}; {self._advice()}")
            warnings += (sign,)
        start = (cues.row(0)[1] or 0) if len(cues) and self.options.offset is None else 0
        if start >= (_LATEST_START if may_be_of_the_day else _LATEST_START_OF_ANY):
            warnings += (_about_the_clock(int(start)),)
        return Transcript(Cues(cues), id or self.file.id, self.file.path, warnings, **fields)

    def _advice(self) -> str:
        mend = "call the times `start`" if self.format == "json" else "convert it to SRT or a table"
        insist = "read it as prose" if self.format == "text" else "take it as it is"
        return f"{mend}, or give --input-format {self.format} to {insist} all the same"


def _about_the_clock(start: int) -> str:
    is_date = start >= _LATEST_START_OF_ANY
    clock = str(start) if is_date else f"{start // 3600:02}:{start // 60 % 60:02}:{start % 60:02}"
    return (
        f"its clock starts at {clock}, perhaps a {'Unix time' if is_date else 'time of day'};"
        f" to count from there, give --offset {clock}"
    )


class UnclearUnit(InputError):
    """Neither seconds nor milliseconds give the times a pace that people speak at."""


def units_per_second(recording: Recording, usual: int | None) -> int:
    """1 or 1000. The unit that is `usual` in the format is only checked."""
    per_second, example = recording.time_unit(usual)
    if per_second is None:
        raise UnclearUnit(
            f"its times, such as {example:g}, may be seconds or milliseconds: give --time-unit s or ms"
        )
    return per_second


def warnings_of(recording: Recording) -> tuple[str, ...]:
    by_fault: dict[Fault, list[str]] = {}
    for fault, place in recording.faults:
        by_fault.setdefault(fault, []).append(place)
    return tuple(
        f"{counted(len(places), 'cue')} {_WORDINGS[fault]}: {', '.join(places[:_PLACES_SHOWN])}"
        + (", …" if len(places) > _PLACES_SHOWN else "")
        for fault, places in by_fault.items()
    )
