"""The options, and the ways of reporting and writing, that several commands share."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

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
    """Print an error or a warning as one line on stderr."""
    with suppress(OSError):  # the terminal may have hung up, and there are still results to write
        print(f"storyseg: {printable(message)}", file=sys.stderr, flush=True)


class Failures:
    """An `on_error` callback that reports each input that fails, so that the others can go on."""

    status = 0  # for the command to exit with

    def __call__(self, error: StorysegError) -> None:
        complain(str(error))
        self.status = 1


@contextmanager
def metadata_table(path: str | None) -> Iterator[Metadata | None]:
    """Read the table of `--metadata`, and at the end warn of its rows that matched nothing."""
    if path is None:
        yield None
        return
    from storyseg.results.metadata import Metadata

    yield (table := Metadata(path))
    if report := table.unmatched():
        complain(f"warning: {report}")


def local_output(path: str | None, may_be_folder: bool = False) -> Path | None:
    """The path of `--output`, or None for stdout."""
    if path and "://" in path:
        raise UsageError(f"{path}: only storyseg batch writes to an object store")
    if path and path.endswith(("/", os.sep)) and not may_be_folder:
        raise UsageError(f"{path}: the output must be a file, and this names a folder")
    return None if path in (None, "-") else Path(str(path))


def opened_output(path: Path | None, force: bool) -> AbstractContextManager[BinaryIO]:
    """Open a file to be written atomically, or with None, stdout."""
    if path is None:
        return nullcontext(sys.stdout.buffer)
    from storyseg.storage.replacing import output_file

    return output_file(path, force)


def take(options: dict[str, Any], *names: str) -> dict[str, Any]:
    """Remove these names from a command's options, and return them with their values."""
    return {name: options.pop(name) for name in names}


def take_titler(options: dict[str, Any]) -> Titler | None:
    """Remove `--titler` and `--titler-model` from a command's options, and make their titler."""
    where, model = options.pop("titler"), options.pop("titler_model")
    if bool(model) != (where not in (None, "local")):
        raise UsageError("give --titler local, or --titler URL with --titler-model NAME")
    check_titles(options.get("titles", True), where)
    if not where:
        return None
    from storyseg.results.chat import ChatTitler
    from storyseg.results.titlers import as_titler

    return ChatTitler(where, model) if model else as_titler(where)


def group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator that adds all these options to a command, in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _limit_torch(
    _context: click.Context, _option: click.Parameter, threads: int | None
) -> int | None:
    """Pass `--threads` on to torch, which reads these variables if it is imported later."""
    if threads:
        os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = str(threads)
    return threads


model_option = click.option(
    "-m",
    "--model",
    metavar="NAME_OR_FILE",
    help="The model that finds the stories: `builtin` (the default), `large`, a model file,"
    " or a method that `storyseg info` marks as needing no training.",
)
language_option = click.option(
    "--language",
    metavar="CODE",
    help="The language of the text, such as `en`, `de` or `zh`. By default it is detected.",
)
force_option = click.option(
    "--force",
    is_flag=True,
    help="Replace the output file even if storyseg did not write it, or it has been edited since.",
)
fps_option = click.option(
    "--fps",
    metavar="RATE",
    help="The frame rate for the format `edl`: 23.976, 24, 25 (the default), 29.97, 30, 50, 59.94 or 60.",
)
output_option = click.option(
    "-o", "--output", type=click.Path(), help="The file to write. By default, standard output."
)
_threads = partial(
    click.option, "--threads", type=click.IntRange(1), metavar="N", callback=_limit_torch
)
threads_option = _threads(
    help="The most CPU cores to use. By default, all. It changes the speed, never the result."
)
training_threads_option = _threads(
    help="The most CPU cores to use. By default, all. It does not change the model, except for a"
    " network with over two million weights besides its word vectors."
)
metadata_option = click.option(
    "--metadata",
    metavar="TABLE",
    help="A CSV file of facts to add to the results. Its column `id` or `source` names a transcript,"
    " `date` dates it, `media` is its recording's address, and other columns are kept as they are.",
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
        help="Have a language model write the titles, which by default are quoted from the text."
        " Written titles can be wrong. Give `local` to run a model on this machine (English only;"
        " needs the extra `[large]`), or the URL of an OpenAI-compatible endpoint to send the text"
        " to. Its key is read from `STORYSEG_TITLER_KEY`.",
    ),
    click.option(
        "--titler-model",
        metavar="NAME",
        help="The model that the endpoint is to use. It is required if `--titler` is a URL.",
    ),
)
content_options = group(
    click.option("--no-text", is_flag=True, help="Leave the stories' text out of the output."),
    click.option(
        "--skip-other",
        is_flag=True,
        help="Leave out what is not a story: adverts, headline lists, teasers and credits.",
    ),
)
time_unit_option = click.option(
    "--time-unit",
    metavar="s|ms",
    help="The unit, `s` or `ms`, of times that are plain numbers in a table or in JSON."
    " By default it is told from the column's name or the pace of speech.",
)
reading_options = group(
    click.option(
        "--input-format",
        metavar="NAME",
        help=f"The format of the input: {', '.join(sorted(FORMAT_NAMES))}."
        " By default it is detected from the content.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="The input's character encoding, such as `utf-8` or `cp1252`. By default it is detected.",
    ),
    time_unit_option,
    click.option(
        "--offset",
        metavar="TIME",
        help="What the input's clock shows when the recording starts, in seconds or such as"
        " `10:00:00`. It is subtracted from every time. By default 0, or what an STL header says.",
    ),
)


def _limit_option(name: str, kind: type, help: str) -> Callable[[Command], Command]:
    return click.option(name, type=kind, metavar="N" if kind is int else "S", help=help)


limit_options = group(
    _limit_option("--min-seconds", float, "The shortest story, in seconds. No limit by default."),
    _limit_option("--max-seconds", float, "The longest story, in seconds. No limit by default."),
    _limit_option("--min-words", int, "The shortest story, in words. No limit by default."),
    _limit_option(
        "--max-words",
        int,
        "The longest story, in words. By default 12,000, unless other options need more.",
    ),
    click.option(
        "--granularity",
        default=1.0,
        metavar="G",
        help="How finely to cut: 2 asks for about twice as many stories as usual, and 0.5 for"
        " half as many. 1 by default.",
    ),
    language_option,
)
segmenting_options = group(
    click.option(
        "--stories",
        type=int,
        metavar="N",
        help="Cut each transcript into exactly this many stories, not counting adverts and the"
        " like. By default the model decides.",
    ),
    limit_options,
    click.option(
        "--marks",
        is_flag=True,
        help="Use a corpus file's `marks`, the places where a captioner marked a new story, as"
        " evidence. Such marks in caption files (`>>>`) are always used.",
    ),
)
