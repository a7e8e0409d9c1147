"""EBU STL, as EBU Tech 3264 defines it. ttconv decodes its Latin alphabet, ISO 6937."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from storyseg.errors import InputError
from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Cue, Cues, Transcript

_HEADER_BYTES = 1024
_BLOCK = struct.Struct("<3xBx4s4s2xB112s")  # its extension number, times, comment flag and text
# Extension numbers: of a subtitle's last block, and the first that marks user or reserved data.
_LAST_BLOCK, _FIRST_RESERVED = 0xFF, 0xF0
_ALPHABETS = {b"01": "iso8859_5", b"02": "iso8859_6", b"03": "iso8859_7", b"04": "iso8859_8"}
# A teletext control code takes a space on the screen, and one for italics or boxing takes none.
_AS_TEXT = bytes.maketrans(bytes([*range(0x20), 0x8A]), b" " * 0x20 + b"\n")
_UNSEEN = bytes(code for code in range(0x80, 0xA0) if code != 0x8A)
_LONGEST_SUBTITLE = 300  # seconds; a later out-time was mistyped


def is_stl(data: bytes) -> bool:
    return True  # the opening bytes that reading/table.py tests are proof enough


def parse(source: Source) -> list[Transcript]:
    data, recording = source.data, Recording()
    if len(data) < _HEADER_BYTES or not data[6:8].isdigit() or not int(data[6:8]):
        raise InputError("the EBU STL data has no whole header")
    rate, cues = int(data[6:8]), []
    for number, time_in, time_out, text in _subtitles(data, recording):
        start, end = _seconds(time_in, rate), _seconds(time_out, rate)
        has_end = (end - start) % 86400 <= _LONGEST_SUBTITLE  # it may pass midnight
        if not has_end:
            recording.report(Fault.untimed, f"block {number}")
        cues.append(Cue(_decoded(text, data[12:14]), start, end if has_end else None))
    recording.extend(cues)
    transcript = source.caption_transcript(recording)
    if source.options.offset is None and (start_of_programme := data[256:264]).isdigit():
        offset = _seconds(bytes(int(start_of_programme[at : at + 2]) for at in (0, 2, 4, 6)), rate)
        with suppress(InputError):  # if most subtitles come earlier, the header is wrong
            return [replace(transcript, cues=Cues(transcript.cues.columns.from_offset(offset)))]
    return [transcript]


def _subtitles(data: bytes, recording: Recording) -> Iterator[tuple[int, bytes, bytes, bytes]]:
    """Yield each subtitle's block number, in-time, out-time and text, skipping comments.

    The header's count of blocks is often wrong, so the size of the file is used.
    """
    blocks, spare = divmod(len(data) - _HEADER_BYTES, _BLOCK.size)
    if spare:
        recording.report(Fault.unreadable, f"block {blocks + 1}")
    text = b""
    fields = _BLOCK.iter_unpack(data[_HEADER_BYTES : len(data) - spare])
    for number, (extension, time_in, time_out, is_comment, part) in enumerate(fields, 1):
        if is_comment == 1 or _FIRST_RESERVED <= extension < _LAST_BLOCK:
            continue
        text += part
        if extension == _LAST_BLOCK or number == blocks:
            yield number, time_in, time_out, text
            text = b""


def _seconds(timecode: bytes, rate: int) -> float:
    hours, minutes, seconds, frames = timecode
    return round(3600 * hours + 60 * minutes + seconds + frames / rate, 3)


def _decoded(field: bytes, alphabet: bytes) -> str:
    data = field.translate(_AS_TEXT, _UNSEEN)
    if alphabet in _ALPHABETS:
        text = data.decode(_ALPHABETS[alphabet], "replace")
    else:  # an accent comes before its letter
        text = re.sub("[\xc1-\xcf].|[\xa0-\xff]", _from_iso_6937, data.decode("latin-1"))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _from_iso_6937(found: re.Match[str]) -> str:
    from ttconv.stl import iso6937

    return iso6937.decode(found[0].encode("latin-1"), "replace")[0]
