from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from storyseg.cli.shared import complain, encoding_options, limit_options, model_option

if TYPE_CHECKING:
    from storyseg.models.stream import Stream
    from storyseg.reading.feed import Feed
    from storyseg.reading.following import Follower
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
@encoding_options
def live(
    path: str, delay: float, name: str | None, idle: float | None, model: str | None, **options: Any
) -> int:
    """Write a line of JSON for each story as it becomes final.

    It reads SRT, WebVTT, JSON lines of cues or plain lines: from a pipe until that ends, or from a
    growing FILE until Ctrl-C.
    """
    from storyseg.models import load
    from storyseg.reading.feed import Feed
    from storyseg.reading.following import Follower
    from storyseg.reading.options import ReadOptions
    from storyseg.reading.walk import named
    from storyseg.transcript import Transcript
    from storyseg.writing.text import json_line

    how = ReadOptions(*(options.pop(each) for each in ("input_format", "encoding", "time_unit")))
    chosen = load(model).for_language(options.pop("language"))
    stream, follower = chosen.stream(delay, **options), Follower(path, how.encoding)
    shared = chosen.result(Transcript((), name or named(path).id, path), [], None).to_dict()  # type: ignore[arg-type]
    del shared["stories"]
    signals = []

    def stop(number: int, _: object) -> None:
        signals.append(number)
        follower.stop()

    usual = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    if follower.is_file and idle is None:
        complain(f"following {path} until Ctrl-C")
    try:
        feed = Feed(how, lambda message: complain(f"warning: {message}"))
        for number, story in enumerate(_stories(follower, feed, stream, idle)):
            sys.stdout.buffer.write(json_line({**shared, "story": number, **story.to_dict()}))
            sys.stdout.buffer.flush()
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    return 128 + signals[0] if signals else 0


def _stories(follower: Follower, feed: Feed, stream: Stream, idle: float | None) -> Iterator[Story]:
    """Whatever goes wrong, the text so far is given first."""
    from storyseg.errors import InputError

    clock, has_warned = None, False
    try:
        for line in follower.lines():
            if isinstance(line, float):
                if idle is not None and line >= idle:
                    follower.stop()
                if clock is not None and line > _SILENT_AFTER:
                    yield from stream.tick(clock + line - _SILENT_AFTER)
                continue
            if "\ufffd" in line and not has_warned:
                complain(
                    "warning: some bytes are not valid text, and are replaced by \ufffd; give --encoding"
                )
                has_warned = True
            for cue in feed.add(line):
                clock = cue[2] or cue[1] or clock
                yield from stream.push(cue)
        for cue in feed.flush():
            yield from stream.push(cue)
    except InputError:
        yield from stream.close()
        raise
    yield from stream.close()
