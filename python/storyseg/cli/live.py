from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from storyseg.cli.shared import (
    complain,
    encoding_options,
    limit_options,
    model_option,
    titles_option,
)
from storyseg.errors import InputError

if TYPE_CHECKING:
    from storyseg.live.feed import Feed
    from storyseg.live.stream import Stream
    from storyseg.live.tail import Tail
    from storyseg.segmentation import Story

_SILENT_AFTER = 10  # seconds without input; a recogniser may be this far behind


@click.command()
@click.argument("path", default="-", metavar="[FILE|-]")
@click.option(
    "--delay",
    default=60.0,
    metavar="S",
    help="How long after its end a story is written. 60 by default.",
)
@click.option(
    "--id", "name", metavar="NAME", help="What to call this transcript. A date in it is its date."
)
@click.option(
    "--idle", type=click.FloatRange(0), metavar="S", help="End when nothing has come for this long."
)
@model_option
@limit_options
@titles_option
@encoding_options
def live(
    path: str, delay: float, name: str | None, idle: float | None, model: str | None, **options: Any
) -> int:
    """Write a line of JSON for each story as it becomes final.

    It reads SRT, WebVTT, JSON lines of cues or plain lines: from a pipe until that ends, or from a
    growing FILE until Ctrl-C.
    """
    from storyseg.live.feed import Feed
    from storyseg.live.tail import Tail
    from storyseg.methods.table import LARGE
    from storyseg.models.loading import large_model, load
    from storyseg.reading.options import ReadOptions
    from storyseg.storage.walk import named
    from storyseg.transcript import Cues, Transcript
    from storyseg.writing.text import json_line

    def warn(message: str) -> None:
        complain(f"warning: {message}")

    how = ReadOptions(*(options.pop(each) for each in ("input_format", "encoding", "time_unit")))
    # `large` will refuse to stream, and need not be fetched for that.
    chosen = (large_model() if model == LARGE else load(model)).for_language(
        options.pop("language")
    )
    stream, feed, tail = (
        chosen.stream(delay, **options),
        Feed(how, warn),
        Tail(path, how.encoding, warn),
    )
    shared = chosen.result(Transcript(Cues(()), name or named(path).id, path), [], None).to_dict()
    del shared["stories"]
    with _stopped_by_signals(tail.stop) as signals:
        if tail.is_file and idle is None:
            complain(f"following {path} until Ctrl-C")
        for number, story in enumerate(_stories(tail, feed, stream, idle)):
            sys.stdout.buffer.write(json_line({**shared, "story": number, **story.to_dict()}))
            sys.stdout.buffer.flush()
    return 128 + signals[0] if signals else 0


@contextmanager
def _stopped_by_signals(stop: Callable[[], None]) -> Iterator[list[int]]:
    """Ctrl-C, a request to end and a hang-up call `stop`. Gives the list of those that came."""
    signals = []

    def handle(number: int, _: object) -> None:
        signals.append(number)
        stop()

    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # by nohup
        numbers.append(signal.SIGHUP)
    usual = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield signals
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def _stories(tail: Tail, feed: Feed, stream: Stream, idle: float | None) -> Iterator[Story]:
    """Whatever goes wrong, the text so far is given first."""
    failure = None
    try:
        for line in tail.lines():
            if isinstance(line, str):
                yield from (story for cue in feed.add(line) for story in stream.push(cue))
            elif idle is not None and line >= idle:
                tail.stop()
            elif line > _SILENT_AFTER:
                yield from (story for cue in feed.pause() for story in stream.push(cue))
                yield from stream.fall_silent(line - _SILENT_AFTER)
    except InputError as error:
        failure = error
    try:
        yield from (story for cue in feed.close() for story in stream.push(cue))
    except InputError as error:
        failure = failure or error
    yield from stream.close()
    if failure:
        raise failure
