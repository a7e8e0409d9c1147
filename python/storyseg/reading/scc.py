"""Scenarist closed captions, decoded by pycaption."""

from __future__ import annotations

import re

from storyseg.errors import InputError
from storyseg.reading.recording import Fault, Recording, Recordings
from storyseg.transcript import Cue

_HEADER = "Scenarist_SCC V1.0"
_LINE = re.compile(r"(\d\d:\d\d:\d\d[:;]\d\d)\s+((?:[\da-f]{4}\s+)*[\da-f]{4})", re.IGNORECASE)

is_scc = re.compile(r"\s*Scenarist_SCC").match


def parse_scc(text: str) -> Recordings:
    try:
        from pycaption import SCCReader
    except ImportError:
        raise InputError(
            'SCC needs an extra: run pip install ".[scc]" in a clone of storyseg'
        ) from None

    # pycaption skips what it cannot read in silence, so lines are checked here.
    recording, lines = Recording(), [_HEADER]
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if found := _LINE.match(line):
            lines.append(f"{found[1]}\t{' '.join(found[2].split())}")
        if line and not is_scc(line) and not (found and found.end() == len(line)):
            recording.report(Fault.unreadable, f"line {number}")
    if len(lines) > 1:
        try:
            captions = SCCReader().read("\n".join(lines), lang="en").get_captions("en")
        except Exception as error:  # it raises many kinds, not all of them its own
            raise InputError(
                f"the SCC data cannot be decoded: {' '.join(str(error).split())[:200]}"
            ) from None
        recording.extend(
            Cue(each.get_text(), each.start / 1e6, each.end / 1e6) for each in captions
        )
        recording.put_in_time_order(one_voice=True)
    return {"": recording}
