"""TTML's time expressions, as TTML2's sections 12.3.1 and I.3 define them."""

from __future__ import annotations

import re

from storyseg.errors import InputError
from storyseg.native import core

_OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,18})?)(h|ms|m|s|f|t)")
_WITH_FRAMES = re.compile(r"(\d+:\d\d:\d\d)[:;](\d{2,3})(?:\.(\d{1,6}))?")
# Frame numbers that are left out: how many, in which minutes, and save in which.
_DROPS = {"dropNTSC": (2, 1, 10), "dropPAL": (4, 2, 20)}


class Clock:
    def __init__(self, root: dict[str, str]) -> None:
        """Takes the attributes of the root element."""
        try:
            numerator, denominator = map(int, root.get("frameRateMultiplier", "1 1").split())
            self._rate, self._sub_frames = (
                float(root.get("frameRate", 30)),
                int(root.get("subFrameRate", 1)),
            )
            frame = denominator / numerator / self._rate
            # Without a tick rate, a tick is a sub-frame if there is a frame rate, and else a second.
            sub_frame = frame / self._sub_frames
            tick = (
                1 / int(root["tickRate"])
                if "tickRate" in root
                else sub_frame
                if "frameRate" in root
                else 1
            )
        except (ValueError, ArithmeticError):
            raise InputError("its frame rate or tick rate is not a positive number") from None
        self._units = {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": frame, "t": tick}
        self._counts_frames, self._drops = (
            root.get("timeBase") == "smpte",
            _DROPS.get(root.get("dropMode", "")),
        )

    def seconds(self, value: str) -> float | None:
        if (
            (seconds := core.parse_clock(value)) is not None
            and value.count(":") < 3
            and ";" not in value
        ):
            return seconds
        if found := _OFFSET.fullmatch(value):
            return float(found[1]) * self._units[found[2]]
        if not (found := _WITH_FRAMES.fullmatch(value)):
            return None
        whole = core.parse_clock(found[1]) or 0
        frames = int(found[2]) + int(found[3] or 0) / self._sub_frames
        if not self._counts_frames:
            return whole + frames * self._units["f"]
        if self._drops:
            count, every, spared = self._drops
            frames -= count * (whole // 60 // every - whole // 60 // spared)
        return (whole * self._rate + frames) * self._units["f"]
