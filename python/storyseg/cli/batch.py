"""The command `batch`."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from storyseg.cli import shared
from storyseg.errors import UsageError
from storyseg.strings import counted, printable

if TYPE_CHECKING:
    from storyseg.batching import Summary


@click.command()
@click.argument("inputs", nargs=-1, metavar="FOLDER_OR_FILE...")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False),
    metavar="FOLDER",
    help="The folder to write the results to, or to resume in.",
)
@click.option(
    "--files-from",
    type=click.File("rb"),
    metavar="LIST",
    help="Also take the inputs that this file lists, a path on each line. `-` is standard input.",
)
@click.option(
    "--include",
    multiple=True,
    metavar="PATTERN",
    help="In folders, take only the files whose names match this pattern, such as `'*.srt'`."
    " Repeat it for several. By default, all are taken.",
)
@shared.model_option
@click.option(
    "-f",
    "--format",
    multiple=True,
    metavar="NAME",
    help="`jsonl` (the default) or `parquet` is the format of the files in `stories/`. Any other"
    " format of `storyseg segment` adds a folder with a file for each transcript. Repeat it for several.",
)
@click.option("--prune", is_flag=True, help="Remove the results whose input file is gone.")
@click.option(
    "--force",
    is_flag=True,
    help="Replace a transcript's output file even if you wrote or edited it.",
)
@shared.content_options
@click.option(
    "--workers",
    type=click.IntRange(1),
    metavar="N",
    help="The number of worker processes. By default, one for each CPU core, if memory allows.",
)
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Run on the Dask cluster at this address, and not on this machine. Needs the extra `[dask]`.",
)
@click.option(
    "--timeout",
    type=float,
    metavar="S",
    help="Count a file as failed if it takes longer than this many seconds. 300 by default, or"
    " 7200 with `--model large` or `--titler local`.",
)
@shared.segmenting_options
@shared.titles_option
@shared.titler_options
@shared.metadata_option
@shared.reading_options
def batch(
    inputs: tuple[str, ...],
    output: str,
    files_from: BinaryIO | None,
    no_text: bool,
    **options: Any,
) -> int:
    """Cut a whole archive into stories, in a job that can be resumed.

    Each FOLDER_OR_FILE is a transcript, or a folder that is searched for them. The inputs and the
    output may be `s3://` addresses, with the extra `[s3]`.

    In the output folder, `stories/` gets the results, `failures.jsonl` lists the files that failed,
    and `.state/` records what is finished. Run the same command again to resume, or to take up new
    and changed files. Without `--model`, a folder goes on with the model that it began with.
    """
    from storyseg import batching

    if not inputs and not files_from:
        raise UsageError("give a folder, files or --files-from")
    paths = chain(inputs, _listed(files_from)) if files_from else inputs
    titler = shared.take_titler(options)
    summary = batching.batch(
        paths, output, text=not no_text, progress=True, titler=titler, **options
    )
    for line in _report(summary, options["prune"]):
        click.echo(printable(line), err=True)
    if summary.unmatched:
        shared.complain(f"warning: {summary.unmatched}")
    return 1 if summary.failed or summary.unwritten else 0


def _report(summary: Summary, prune: bool) -> Iterator[str]:
    """The lines that close a run: its counts, and whatever needs the user's attention."""
    yield str(summary)
    for folder in summary.empty_folders:
        yield f"{folder} holds no file to segment; is it mounted?"
    if summary.pruned:
        yield f"Pruned {counted(summary.pruned, 'result')} whose input is gone"
    if count := summary.without_input:
        lost = "has lost its input" if count == 1 else "have lost their input"
        advice = (
            "nothing is pruned for an empty folder" if prune else "--prune removes such results"
        )
        yield f"{counted(count, 'result')} {lost}; {advice}"
    if count := summary.lacking_titles:
        yield f"Some written titles failed in {counted(count, 'transcript')}; run again to ask for them"
    if count := summary.not_english:
        yield f"{counted(count, 'transcript')} kept quoted titles, since the local titler writes only English"
    if summary.failed:
        yield f"The causes are in {summary.failures_path}"


def _listed(lines: BinaryIO) -> Iterator[str]:
    """The paths in `--files-from`, decoded as file names, which need not be valid UTF-8."""
    names = (line.rstrip(b"\r\n").removeprefix(codecs.BOM_UTF8) for line in lines)
    return (os.fsdecode(name) for name in names if name.strip())
