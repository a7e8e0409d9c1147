"""The options that say how to read an input."""

from __future__ import annotations

from dataclasses import dataclass

from storyseg.errors import UsageError
from storyseg.native import core
from storyseg.reading.table import FORMAT_NAMES

_PER_SECOND = {"s": 1, "ms": 1000}


@dataclass(frozen=True)
class ReadOptions:
    """The first four fields are the user's, and the docstring of `storyseg.read` explains them."""

    input_format: str | None = None
    encoding: str | None = None
    time_unit: str | None = None
    offset: float | str | None = None  # seconds, once the instance is made
    marks: bool = False  # whether to read a corpus's `marks`
    labels: bool = False  # whether to read a corpus's `boundaries`, `kinds` and `titles`

    def __post_init__(self) -> None:
        if self.input_format is not None:
            name = self.input_format.lower()
            if name not in FORMAT_NAMES:
                raise UsageError(
                    f"unknown input format {name!r}: use one of {', '.join(FORMAT_NAMES)}"
                )
            object.__setattr__(self, "input_format", name)
        if self.time_unit not in (None, *_PER_SECOND):
            raise UsageError(f"the time unit must be s or ms, not {self.time_unit!r}")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise UsageError(f"unknown encoding {self.encoding!r}") from None
        if self.offset is not None:
            object.__setattr__(self, "offset", _seconds(self.offset))

    @property
    def per_second(self) -> int | None:
        """How many of the user's time units make a second, or None if no unit was given."""
        return _PER_SECOND.get(self.time_unit or "")


def _seconds(offset: float | str) -> float:
    spelt = offset.strip() if isinstance(offset, str) else f"{offset:f}"
    seconds = core.parse_clock(spelt.lstrip("+-"))
    if seconds is None:
        raise UsageError(f"the offset must be seconds or a time such as 10:00:00, not {offset!r}")
    return -seconds if spelt.startswith("-") else seconds
