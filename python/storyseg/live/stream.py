"""The Python wrapper of the stream in cpp/live/, which cuts cues into stories as they arrive."""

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
    """Cuts a transcript into stories while its cues arrive. `Model.stream` makes one.

    Give it each cue with `push`, and call `close` at the end. Every method returns the stories that
    have just become final. A story becomes final once the cues' clock is `delay` seconds past its
    end, and it is never taken back. Every word is in exactly one story. Streams on one model can run
    in parallel CPU threads.
    """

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
        """Add the next cue.

        Args:
            cue: A string, a `(text, start, end, speaker)` tuple, a mapping with those keys, or a
                `Cue`. Without times, 2.5 words count as a second.

        Returns:
            The stories that have become final, which is usually none.
        """
        return self._stories(self._native.push, cue)

    def tick(self, time: float) -> list[Story]:
        """Tell the stream that time has passed without speech, which can make stories final.

        A silence ends the current story once it has lasted for the delay, or for 20 seconds if the
        delay is shorter than that.

        Args:
            time: The time up to which nothing more was spoken, in seconds on the cues' clock.

        Returns:
            The stories that have become final.
        """
        if not isinstance(time, Real) or not abs(time) <= core.LATEST_TIME:
            raise UsageError(f"a time must be a number of seconds, not {time!r}")
        return self._stories(self._native.tick, time)

    def fall_silent(self, seconds: float) -> list[Story]:
        """Do what `tick` does, for a caller that does not know the time on the cues' clock.

        Args:
            seconds: How long it has been silent since the last speech.

        Returns:
            The stories that have become final.
        """
        return self._stories(self._native.fall_silent, seconds)

    def close(self) -> list[Story]:
        """End the stream. After this, it takes no more cues.

        Returns:
            The stories that had not yet become final.
        """
        stories = [Story(*row) for row in self._native.close()]
        self._is_closed = True
        return stories

    def _stories(self, step: Callable[[Any], list[tuple[Any, ...]]], value: Any) -> list[Story]:
        if self._is_closed:
            raise UsageError("the stream is closed")
        return [Story(*row) for row in step(value)]
