"""What passes between the file and the parser of its format."""

from __future__ import annotations

from typing import TypeAlias

from storyseg.native import core

# Cues as the file has them, and an account of what could not be read. See cpp/reading/.
Recording: TypeAlias = core.Recording
Recordings: TypeAlias = dict[str, Recording]  # by name; that of a file's only one is not used
Fault: TypeAlias = core.Fault

_WORDINGS = {
    Fault.untimed: "with an unreadable time (the text is kept, and the time estimated)",
    Fault.unreadable: "could not be read",
    Fault.wrong_hour: "with a mistyped hour (it is put right)",
    Fault.clock_restart: "where the clock starts again (later times are moved on)",
}
_PLACES_SHOWN = 5


def warnings_of(recording: Recording) -> tuple[str, ...]:
    by_fault: dict[Fault, list[str]] = {}
    for fault, place in recording.faults:
        by_fault.setdefault(fault, []).append(place)
    return tuple(
        f"{len(places)} cue{'s' * (len(places) > 1)} {_WORDINGS[fault]}: "
        + ", ".join(places[:_PLACES_SHOWN] + ["…"] * (len(places) > _PLACES_SHOWN))
        for fault, places in by_fault.items()
    )
