"""The options that work with every method, and their checks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, TypeVar

from storyseg.errors import UsageError

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Options:
    """How many stories to make, and how long they may be."""

    stories: int | None = None  # exactly this many
    min_words: int | None = None
    max_words: int | None = None
    min_seconds: float | None = None
    max_seconds: float | None = None
    granularity: float = 1.0  # about this many times the usual number of stories

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None:
                _check_number(name, value)
        for unit in ("words", "seconds"):
            low, high = getattr(self, f"min_{unit}"), getattr(self, f"max_{unit}")
            if low is not None and high is not None and low > high:
                raise UsageError(f"the minimum of {low:g} {unit} is above the maximum of {high:g}")
        if self.stories is not None and self.granularity != 1:
            raise UsageError("give a number of stories or a granularity, not both")

    def describe(self) -> str:
        """The options in words, for an error message: "3 stories of at least 20 seconds"."""
        limits = [
            f"at {extreme} {value:g} {unit}"
            for unit in ("words", "seconds")
            for extreme, prefix in (("least", "min"), ("most", "max"))
            if (value := getattr(self, f"{prefix}_{unit}"))
        ]
        count = {None: "stories", 1: "1 story"}.get(self.stories, f"{self.stories} stories")
        return f"{count} of {' and '.join(limits)}" if limits else count


def _check_number(name: str, value: float) -> None:
    whole = name == "stories" or name.endswith("words")
    may_be_zero = name.startswith("min")
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not (is_number and (value >= 0 if may_be_zero else value > 0) and value < 1e12):
        wanted = "a whole number" if whole else "a number"
        wanted += " from 0" if may_be_zero else " above 0"
        raise UsageError(f"{name.replace('_', ' ')} must be {wanted}, not {value!r}")


def check_titles(titles: bool, titler: object) -> None:
    if not isinstance(titles, bool):
        raise UsageError(
            f"titles is True or False, not {titles!r}; for written ones, give a titler"
        )
    if titler is not None and not titles:
        raise UsageError("a titler writes titles, so it cannot go with --no-titles")


def from_keywords(kind: type[Kind], given: Mapping[str, Any]) -> Kind:
    """Make a dataclass from keywords. An unknown name is a UsageError, and not a TypeError."""
    known = [field.name for field in fields(kind)]  # type: ignore[arg-type]
    for name in given:
        if name not in known:
            raise UsageError(f"there is no option {name!r}; see help() for those that there are")
    return kind(**given)
