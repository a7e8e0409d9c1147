"""Options and habits that the commands have in common."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from storyseg.strings import printable

OUTPUT_FORMATS = "jsonl, vtt, podcast, youtube, ffmetadata, audacity, csv, markdown, corpus or html"

Command = TypeVar("Command", bound=Callable[..., Any])


def complain(message: str) -> None:

    print(f"storyseg: {printable(message)}", file=sys.stderr, flush=True)


def take_reading_options(options: dict[str, Any]) -> dict[str, Any]:
    """Move the options of `reading_options` out of a command's other ones."""
    names = ("input_format", "encoding", "time_unit", "offset")
    return {"marks": options["marks"], **{name: options.pop(name) for name in names}}


def _group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


model_option = click.option(
    "-m",
    "--model",
    metavar="NAME_OR_FILE",
    help="A model file, or a name that `storyseg info` lists.",
)
language_option = click.option(
    "--language", metavar="CODE", help="Such as en, de or zh. By default, told from the text."
)
force_option = click.option(
    "--force",
    is_flag=True,
    help="Replace an output that storyseg did not write, or that was edited.",
)
threads_option = click.option(
    "--threads", type=click.IntRange(1), metavar="N", help="Changes the speed, never the result."
)
writing_options = _group(
    click.option("--no-text", is_flag=True, help="Leave the stories' text out."),
    click.option(
        "--skip-other", is_flag=True, help="Leave out adverts, headline lists, teasers and credits."
    ),
)
reading_options = _group(
    click.option(
        "--input-format",
        metavar="NAME",
        help="srt, vtt, json, csv, tsv, text, ttml, scc, stl, timedtext, html, ctm, stm or tdt2. By default, told from the content.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="Such as utf-8 or cp1252. By default, told from the content.",
    ),
    click.option(
        "--time-unit", metavar="s|ms", help="What plain numbers in a table or in JSON mean."
    ),
    click.option(
        "--offset",
        default="0",
        metavar="TIME",
        help="The file's clock at the start of the recording, such as 10:00:00. Taken off every time.",
    ),
)
segmenting_options = _group(
    click.option(
        "--stories",
        type=int,
        metavar="N",
        help="Make exactly N stories, besides adverts and the like.",
    ),
    click.option("--min-seconds", type=float, metavar="S", help="The shortest story."),
    click.option("--max-seconds", type=float, metavar="S", help="The longest story."),
    click.option("--min-words", type=int, metavar="N", help="The shortest story."),
    click.option("--max-words", type=int, metavar="N", help="The longest story."),
    click.option(
        "--granularity",
        type=float,
        default=1.0,
        metavar="G",
        help="2 asks for about twice as many stories, 0.5 for half.",
    ),
    language_option,
    click.option("--marks", is_flag=True, help="Use a corpus's `marks` as evidence."),
)
