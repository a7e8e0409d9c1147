"""Options and habits that the commands have in common."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from storyseg.errors import StorysegError, UsageError
from storyseg.options import check_titles
from storyseg.reading.table import FORMAT_NAMES
from storyseg.strings import printable

if TYPE_CHECKING:
    from storyseg.results.metadata import Metadata
    from storyseg.results.titlers import Titler

Command = TypeVar("Command", bound=Callable[..., Any])


def complain(message: str) -> None:
    with suppress(OSError):  # the terminal may have hung up, and there are still results to write
        print(f"storyseg: {printable(message)}", file=sys.stderr, flush=True)


class Failures:
    """Reports each input that fails, so that the others can go on."""

    status = 0  # for the command to exit with

    def __call__(self, error: StorysegError) -> None:
        complain(str(error))
        self.status = 1


@contextmanager
def metadata_table(path: str | None) -> Iterator[Metadata | None]:
    """Reports, at the end, the rows that matched nothing."""
    if path is None:
        yield None
        return
    from storyseg.results.metadata import Metadata

    yield (table := Metadata(path))
    if report := table.unmatched():
        complain(f"warning: {report}")


def local_output(path: str | None) -> Path | None:
    if path and "://" in path:
        raise UsageError(f"{path}: only storyseg batch writes to an object store")
    return None if path in (None, "-") else Path(str(path))


def take_titler(options: dict[str, Any]) -> Titler | None:
    where, model = options.pop("titler"), options.pop("titler_model")
    if bool(model) != (where not in (None, "local")):
        raise UsageError("give --titler local, or --titler URL with --titler-model NAME")
    check_titles(options.get("titles", True), where)
    if not where:
        return None
    from storyseg.results.chat import ChatTitler
    from storyseg.results.titlers import as_titler

    return ChatTitler(where, model) if model else as_titler(where)


def take_reading_options(options: dict[str, Any]) -> dict[str, Any]:
    """Move the options of `reading_options` out of a command's other ones."""
    names = ("input_format", "encoding", "time_unit", "offset")
    return {"marks": options["marks"], **{name: options.pop(name) for name in names}}


def group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _limit_torch(
    _context: click.Context, _option: click.Parameter, threads: int | None
) -> int | None:
    """torch reads these when it is imported, which is later if at all."""
    if threads:
        os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = str(threads)
    return threads


model_option = click.option(
    "-m",
    "--model",
    metavar="NAME_OR_FILE",
    help="A model file, large, or a name that `storyseg info` lists.",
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
    "--threads",
    type=click.IntRange(1),
    metavar="N",
    callback=_limit_torch,
    help="The most cores to use; by default, all. It changes the speed, never the result.",
)
metadata_option = click.option(
    "--metadata",
    metavar="TABLE",
    help="A CSV with an id or source column, and a date, media or any others.",
)
titles_option = click.option(
    "--no-titles",
    "titles",
    flag_value=False,
    default=True,
    help="Make no titles or keywords, which saves up to a third of the time.",
)
titler_options = group(
    click.option(
        "--titler",
        metavar="local|URL",
        help="Have titles written, which can be wrong: on this machine (English; the extra [large]), or by an OpenAI-compatible endpoint, whose key is STORYSEG_TITLER_KEY.",
    ),
    click.option("--titler-model", metavar="NAME", help="The model that the endpoint is to use."),
)
writing_options = group(
    click.option("--no-text", is_flag=True, help="Leave the stories' text out."),
    click.option(
        "--skip-other", is_flag=True, help="Leave out adverts, headline lists, teasers and credits."
    ),
)
encoding_options = group(
    click.option(
        "--input-format",
        metavar="NAME",
        help=f"One of {', '.join(sorted(FORMAT_NAMES))}. By default, told from the content.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="Such as utf-8 or cp1252. By default, told from the content.",
    ),
    click.option(
        "--time-unit", metavar="s|ms", help="What plain numbers in a table or in JSON mean."
    ),
)
reading_options = group(
    encoding_options,
    click.option(
        "--offset",
        metavar="TIME",
        help="The file's clock at the start of the recording, such as 10:00:00. Taken off every time.",
    ),
)
limit_options = group(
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
)
segmenting_options = group(
    click.option(
        "--stories",
        type=int,
        metavar="N",
        help="Make exactly N stories, besides adverts and the like.",
    ),
    limit_options,
    click.option("--marks", is_flag=True, help="Use a corpus's `marks` as evidence."),
)
