"""`Source`: the input that a format's reader is given, and through which it returns its cues."""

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

# A Recording holds the cues as the file has them, and a Fault for each that could not be read.
# Both are defined in cpp/reading/.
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
# A first cue this many seconds in suggests a time of day, or a Unix time. Only text and logs are
# tested for the first, since broadcast captions often start at 10:00:00 on purpose.
_LATEST_START, _EARLIEST_UNIX_TIME = 3600, 10**8


@dataclass(frozen=True)
class Source:
    """One document to read: its decoded text, its file, and the user's options."""

    format: str
    text: str
    file: InputFile
    options: ReadOptions
    line: int | None = None  # its place in a file that has a transcript on each line
    data: bytes = b""  # in place of the text, for a binary format
    is_string: bool = False  # given to `from_text`, so it is prose unless all of it fits the format

    def transcripts(self, recordings: dict[str, Recording]) -> list[Transcript]:
        """A transcript for each named recording. If there are several, their ids end in #NAME."""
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
        """Tidy a recording's cues, check that they were not misread, and make their transcript.

        The check looks at the `prose` or the JSON `document` that the cues came from, if any. With
        `may_be_of_the_day`, a late first cue gets a warning. `fields` are passed to `Transcript`.
        """
        cues, warnings = recording.tidied(), warnings_of(recording)
        is_on_purpose = self.format == "text" and (self.options.input_format or self.is_string)
        if not is_on_purpose and (sign := sign_of_misreading(cues, prose, document)):
            if not self.options.input_format:
                raise Misread(f"it seems to be misread: {sign}; {self._advice()}")
            warnings += (sign,)
        start = (cues.row(0)[1] or 0) if len(cues) and self.options.offset is None else 0
        if start >= (_LATEST_START if may_be_of_the_day else _EARLIEST_UNIX_TIME):
            warnings += (_late_start_warning(int(start)),)
        return Transcript(Cues(cues), id or self.file.id, self.file.path, warnings, **fields)

    def caption_transcript(self, recording: Recording, **details: Any) -> Transcript:
        """As `transcript`, but first sort the captions and drop the lines that roll-up repeats."""
        recording.put_in_time_order(one_voice=True)
        recording.drop_repeats()
        return self.transcript(recording, **details)

    def _advice(self) -> str:
        mend = "call the times `start`" if self.format == "json" else "convert it to SRT or a table"
        insist = "read it as prose" if self.format == "text" else "take it as it is"
        return f"{mend}, or give --input-format {self.format} to {insist} all the same"


def _late_start_warning(start: int) -> str:
    is_date = start >= _EARLIEST_UNIX_TIME
    clock = str(start) if is_date else f"{start // 3600:02}:{start // 60 % 60:02}:{start % 60:02}"
    return (
        f"its clock starts at {clock}, perhaps a {'Unix time' if is_date else 'time of day'};"
        f" to count from there, give --offset {clock}"
    )


class UnclearUnit(InputError):
    """Neither seconds nor milliseconds give the times a pace that people speak at."""


def units_per_second(recording: Recording, usual: int | None) -> int:
    """1 if the times are seconds and 1000 if milliseconds, judged by the pace of speech.

    `usual` is the value that the format normally has. It is kept unless the pace shows
    milliseconds.
    """
    per_second, example = recording.time_unit(usual)
    if per_second is None:
        raise UnclearUnit(
            f"its times, such as {example:g}, may be seconds or milliseconds: give --time-unit s or ms"
        )
    return per_second


def warnings_of(recording: Recording) -> tuple[str, ...]:
    """One warning for each kind of fault in the recording, with a count and the first places."""
    by_fault: dict[Fault, list[str]] = {}
    for fault, place in recording.faults:
        by_fault.setdefault(fault, []).append(place)
    return tuple(
        f"{counted(len(places), 'cue')} {_WORDINGS[fault]}: {', '.join(places[:_PLACES_SHOWN])}"
        + (", …" if len(places) > _PLACES_SHOWN else "")
        for fault, places in by_fault.items()
    )
