"""Stories as the broadcast happens. The work is in cpp/live/."""

from __future__ import annotations

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

from storyseg.errors import UsageError
from storyseg.native import core
from storyseg.options import Options
from storyseg.segmentation import Story


class Stream:
    """Each call returns the stories that have just become final. None is ever taken back."""

    def __init__(self, pipeline: core.Pipeline, options: Options, delay: float | None) -> None:
        delay = math.inf if delay is None else delay
        if not isinstance(delay, Real) or not delay >= 0:
            raise UsageError(f"the delay must be a number of seconds from 0, not {delay!r}")
        if options.stories is not None:
            raise UsageError(
                "a stream cannot know its number of stories: use granularity or limits"
            )
        self._native: core.Stream = core.Stream(pipeline, options, delay)
        self._is_closed: bool = False

    def push(self, cue: Any) -> list[Story]:
        """A cue is a string, a (text, start, end, speaker) tuple, a mapping with those keys, or a Cue."""
        return self._stories(self._native.push, cue)

    def tick(self, time: float) -> list[Story]:
        """Say that nothing more has been spoken up to this time, in seconds."""
        if not isinstance(time, Real) or not abs(time) <= core.LATEST_TIME:
            raise UsageError(f"a time must be a number of seconds, not {time!r}")
        return self._stories(self._native.tick, time)

    def fall_silent(self, seconds: float) -> list[Story]:
        """The same as a tick, for this many seconds after the last speech."""
        return self._stories(self._native.fall_silent, seconds)

    def close(self) -> list[Story]:
        """The stories that are left."""
        stories = [Story(*row) for row in self._native.close()]
        self._is_closed = True
        return stories

    def _stories(self, step: Callable[[Any], list[tuple[Any, ...]]], value: Any) -> list[Story]:
        if self._is_closed:
            raise UsageError("the stream is closed")
        return [Story(*row) for row in step(value)]
