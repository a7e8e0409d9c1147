"""What passes between the file and the parser of its format."""

from __future__ import annotations

from typing import TypeAlias

from storyseg.errors import InputError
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
        f"{len(places)} cue{'s' * (len(places) > 1)} {_WORDINGS[fault]}: "
        + ", ".join(places[:_PLACES_SHOWN] + ["…"] * (len(places) > _PLACES_SHOWN))
        for fault, places in by_fault.items()
    )
