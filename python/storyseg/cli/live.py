"""The command `live`."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from storyseg.cli import shared
from storyseg.errors import InputError

if TYPE_CHECKING:
    from storyseg.live.feed import Feed
    from storyseg.live.stream import Stream
    from storyseg.live.tail import Tail
    from storyseg.segmentation import Story

# After this many seconds without input, the real time that passes counts as silence. A speech
# recogniser may be this far behind.
_SILENT_AFTER = 10


@click.command()
@click.argument("path", default="-", metavar="[FILE|-]")
@click.option(
    "--delay",
    default=60.0,
    metavar="S",
    help="Write a story once the transcript's clock is this many seconds past the story's end. A"
    " longer delay gives better boundaries. 60 by default.",
)
@click.option(
    "--id",
    "name",
    metavar="NAME",
    help="The id of the transcript in the output. A date in it becomes the stories' date."
    " By default, the file's name or `stdin`.",
)
@click.option(
    "--idle",
    type=click.FloatRange(0),
    metavar="S",
    help="Stop when no input has come for this many seconds. By default there is no limit.",
)
@click.option(
    "-m",
    "--model",
    metavar="NAME_OR_FILE",
    help="The model that finds the stories: `builtin` (the default), a model file, or a method that"
    " `storyseg info` marks as needing no training.",
)
@shared.limit_options
@shared.titles_option
@click.option(
    "--input-format",
    metavar="NAME",
    help="The format of the input: srt, vtt, json, text. By default it is detected from the content.",
)
@click.option(
    "--encoding",
    metavar="NAME",
    help="The input's character encoding. By default UTF-8, or UTF-16 if it has a byte-order mark.",
)
@shared.time_unit_option
def live(
    path: str, delay: float, name: str | None, idle: float | None, model: str | None, **options: Any
) -> int:
    """Cut a transcript into stories while it is still arriving.

    It reads SRT, WebVTT, JSON Lines with one caption or word on each line, or plain text. Without a
    FILE, or with `-`, it reads standard input until that ends. A FILE is followed as it grows, until
    Ctrl-C.

    It prints a line of JSON for each story as soon as the story is final, and never takes one back.
    `storyseg export` and `storyseg index` read such lines. `live` refuses the model `large`, which is
    too slow.
    """
    from storyseg.live.feed import Feed
    from storyseg.live.tail import Tail
    from storyseg.models.loading import find_model
    from storyseg.reading.options import ReadOptions
    from storyseg.storage.walk import named
    from storyseg.transcript import Cues, Transcript
    from storyseg.writing.text import json_line

    def warn(message: str) -> None:
        shared.complain(f"warning: {message}")

    how = ReadOptions(**shared.take(options, "input_format", "encoding", "time_unit"))
    chosen = find_model(model).for_language(options.pop("language"))
    stream = chosen.stream(delay, **options)
    feed, tail = Feed(how, warn), Tail(path, how.encoding, warn)
    # Each line repeats the fields of a result, which are taken from one that has no stories.
    fields = chosen.result(Transcript(Cues(()), name or named(path).id, path), [], None).to_dict()
    del fields["stories"]
    with _stopped_by_signals(tail.stop) as signals:
        if tail.is_file and idle is None:
            shared.complain(f"following {path} until Ctrl-C")
        for number, story in enumerate(_stories(tail, feed, stream, idle)):
            sys.stdout.buffer.write(json_line({**fields, "story": number, **story.to_dict()}))
            sys.stdout.buffer.flush()
    return 128 + signals[0] if signals else 0  # as a shell reports a death by that signal


@contextmanager
def _stopped_by_signals(stop: Callable[[], None]) -> Iterator[list[int]]:
    """Call `stop` on Ctrl-C, SIGTERM or a hang-up. Yields a list that collects their numbers."""
    signals = []

    def handle(number: int, _: object) -> None:
        signals.append(number)
        stop()

    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup a hang-up is ignored, and must stay so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    usual = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield signals
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def _stories(tail: Tail, feed: Feed, stream: Stream, idle: float | None) -> Iterator[Story]:
    """The stories as they become final. If the input fails, the text so far comes before the error."""
    failure = None
    try:
        for line in tail.lines():  # a line of text, or the seconds for which none has come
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
