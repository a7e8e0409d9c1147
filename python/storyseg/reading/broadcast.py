"""Scenarist closed captions and EBU STL, decoded by ttconv."""

from __future__ import annotations

import io
import re
from collections.abc import Callable
from typing import Any

from storyseg.errors import InputError
from storyseg.reading.recording import Fault, Recording, Recordings
from storyseg.transcript import Cue

_SCC_LINE = re.compile(r"(\d\d:\d\d:\d\d[:;]\d\d)\s+((?:[\da-f]{4}\s+)*[\da-f]{4})", re.IGNORECASE)
_STL_HEADER, _STL_BLOCK = 1024, 128  # bytes

is_scc = re.compile(r"\s*Scenarist_SCC").match


def is_stl(data: bytes) -> bool:
    return re.match(rb"\d{3}STL\d\d\.01", data) is not None


def parse_scc(text: str) -> Recordings:
    from ttconv.scc import reader

    recording, lines = Recording(), []
    # ttconv skips what it cannot read in silence, so lines are checked here.
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if found := _SCC_LINE.match(line):
            lines.append(f"{found[1]}\t{' '.join(found[2].split())}")
        if line and not is_scc(line) and not (found and found.end() == len(line)):
            recording.report(Fault.unreadable, f"line {number}")
    return _filled(recording, "SCC", lambda: reader.to_model("\n".join(lines)))


def parse_stl(data: bytes) -> Recordings:
    from ttconv.stl import reader

    recording = Recording()
    blocks, spare = divmod(len(data) - _STL_HEADER, _STL_BLOCK)
    if spare:
        recording.report(Fault.unreadable, f"block {blocks + 1}")
    return _filled(
        recording, "EBU STL", lambda: reader.to_model(io.BytesIO(data[: len(data) - spare]))
    )


def _filled(recording: Recording, name: str, decoded: Callable[[], Any]) -> Recordings:
    import logging

    from ttconv import model

    def text_of(element: Any) -> str:
        if isinstance(element, model.Text):
            return element.get_text()
        return "\n" if isinstance(element, model.Br) else "".join(map(text_of, element))

    logger = logging.getLogger("ttconv")  # its remarks are on layout
    logger.handlers = logger.handlers or [logging.NullHandler()]
    try:
        body = decoded().get_body()
    except Exception as error:  # it raises many kinds, and none of its own
        raise InputError(
            f"the {name} data cannot be decoded: {' '.join(str(error).split())[:200]}"
        ) from None
    recording.extend(
        Cue("\n".join(map(str.strip, text_of(each).split("\n"))), each.get_begin(), each.get_end())
        for each in body.dfs_iterator()
        if isinstance(each, model.P)
    )
    recording.put_in_time_order(one_voice=True)
    recording.drop_repeats()
    return {"": recording}
