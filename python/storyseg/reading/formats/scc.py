"""Scenarist closed captions, channel CC1.

ttconv supplies the meaning of each code. Its model of the screen is not used: a transcript needs no
layout, and that model is far slower and drops text that is sent to a row which is still in use.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Cue, Transcript

_LINE = r"(?i)(\d\d):(\d\d):(\d\d)([:;])(\d\d)\s+((?:[\da-f]{4}\s+)*[\da-f]{4})"
_FRAME = 1001 / 30000  # seconds; a line sends one code in each
_MODES = {"RCL": "pop-on", "RDC": "direct", "RU2": "direct", "RU3": "direct", "RU4": "direct"}
_MODES |= {"TR": "text", "RTD": "text"}  # a text service, which is no caption

is_scc = re.compile(r"\s*Scenarist_SCC").match


def parse(source: Source) -> list[Transcript]:
    recording, decoder = Recording(), _Decoder()
    for number, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        found = re.match(_LINE, line) if line else None
        if found:
            decoder.feed(found[6].split(), _frame_of(found))
        if line and not (found and found.end() == len(line)) and not is_scc(line):
            recording.report(Fault.unreadable, f"line {number}")
    recording.extend(decoder.closed())
    return [source.caption_transcript(recording)]


def _frame_of(found: re.Match[str]) -> int:
    """A timecode in frames. Drop-frame (;) skips two frames in nine minutes out of ten."""
    minutes = 60 * int(found[1]) + int(found[2])
    dropped = 2 * (minutes - minutes // 10) if found[4] == ";" else 0
    return 30 * (60 * minutes + int(found[3])) + int(found[5]) - dropped


@cache
def _meaning(code: str) -> tuple[str, Any]:
    """A code's kind, and its value: text, a place on the screen, or the name of a command."""
    from ttconv.scc import codes
    from ttconv.scc.word import SccWord

    word = SccWord.from_str(code)
    if word.byte_1 >= 0x20 or not word.byte_1:
        return "characters", word.to_text()
    if word.get_channel() is not codes.SccChannel.CHANNEL_1:
        return "other channel", None
    meaning = word.get_code()
    kind = type(meaning).__name__
    if kind == "SccPreambleAddressCode":
        return "place", (meaning.get_row(), meaning.get_indent() or 0)
    if kind in ("SccSpecialCharacter", "SccExtendedCharacter"):
        return "extended" if "Extended" in kind else "special", meaning.get_unicode_value()
    return ("special", " ") if kind == "SccMidRowCode" else ("command", meaning.name)


@dataclass
class _Run:
    """Characters that were written one after another."""

    row: int
    column: int
    text: str = ""

    @property
    def end(self) -> tuple[int, int]:
        return self.row, self.column + len(self.text)


class _Decoder:
    """Follows the codes as a television would, and makes a cue of each caption that it erases."""

    def __init__(self) -> None:
        self._cues: list[Cue] = []
        self._mode, self._last_code = "direct", ""
        self._is_cc1 = True  # whether the characters that come are for CC1
        self._shown: list[_Run] = []
        self._hidden: list[_Run] = []  # a pop-on caption that is being loaded
        self._shown_at, self._cursor = 0, (15, 0)
        self._run: _Run | None = None  # the run that the next character extends

    def feed(self, codes: list[str], first_frame: int) -> None:
        for frame, code in enumerate(codes, first_frame):
            kind, value = _meaning(code)
            if kind == "characters":
                if value and self._is_cc1:
                    (self._run or self._new_run(frame)).text += value
                    self._last_code = ""
            elif code == self._last_code:  # control codes are sent twice
                self._last_code = ""
            else:
                self._last_code, self._is_cc1 = code, kind != "other channel"
                self._obey(kind, value, frame)

    def closed(self) -> list[Cue]:
        self._erase(None)
        return self._cues

    def _obey(self, kind: str, value: Any, frame: int) -> None:
        # An extended character replaces the plain one that was sent before it for older sets.
        if kind in ("special", "extended"):
            run = self._run or self._new_run(frame)
            run.text = (run.text[:-1] if kind == "extended" else run.text) + value
        elif kind == "place":
            self._run, self._cursor = None, value
        elif value in _MODES:
            self._run = self._run if _MODES[value] == self._mode else None
            self._mode = _MODES[value]
        elif value in ("TO1", "TO2", "TO3"):  # tab offset
            row, column = self._run.end if self._run else self._cursor
            self._run, self._cursor = None, (row, column + int(value[-1]))
        elif value == "BS" and self._run:  # backspace
            self._run.text = self._run.text[:-1]
        elif value == "ENM":  # erase the hidden caption
            self._hidden, self._run = [], None if self._mode == "pop-on" else self._run
        elif value in ("EDM", "EOC") or (value == "CR" and self._mode == "direct"):
            # Erase the screen, end of caption, or carriage return: the shown caption is over.
            self._erase(frame)
            if value == "EOC":
                self._shown = sorted(self._hidden, key=lambda run: (run.row, run.column))
                self._hidden, self._run = [], None

    def _new_run(self, frame: int) -> _Run:
        runs = {"pop-on": self._hidden, "direct": self._shown}.get(self._mode, [])
        if not runs or runs[-1].end != self._cursor:
            if self._mode == "direct" and frame - self._shown_at > 30:  # a second on: a new caption
                self._erase(frame)
                runs = self._shown
            runs.append(_Run(*self._cursor))
        self._run = runs[-1]
        return runs[-1]

    def _erase(self, frame: int | None) -> None:
        """Clear the screen at this frame, and make a cue of the text that it showed."""
        if text := "\n".join(filter(None, (run.text.strip() for run in self._shown))):
            end = frame and round(frame * _FRAME, 3)
            self._cues.append(Cue(text, round(self._shown_at * _FRAME, 3), end))
        self._shown, self._shown_at = [], frame or 0
        self._run = self._run if self._mode == "pop-on" else None
