from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from storyseg.cli.shared import (
    complain,
    force_option,
    metadata_option,
    model_option,
    reading_options,
    segmenting_options,
    take_titler,
    titler_options,
    titles_option,
    writing_options,
)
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
)
@click.option(
    "--files-from",
    type=click.File("rb"),
    metavar="LIST",
    help="A path on each line; - is standard input.",
)
@click.option(
    "--include",
    multiple=True,
    metavar="PATTERN",
    help="In folders, take only names such as '*.srt'.",
)
@model_option
@click.option(
    "-f",
    "--format",
    multiple=True,
    metavar="NAME",
    help="jsonl (the default) or parquet, and any format of `segment` for a file per transcript. Repeat it for several.",
)
@click.option("--prune", is_flag=True, help="Remove the results whose input is gone.")
@force_option
@writing_options
@click.option(
    "--workers",
    type=click.IntRange(1),
    metavar="N",
    help="By default, one for each core, if memory allows.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--timeout",
    type=float,
    metavar="S",
    help="A file that takes longer fails. 300 by default, or 7200 with large or the local titler.",
)
@segmenting_options
@titles_option
@titler_options
@metadata_option
@reading_options
def batch(
    inputs: tuple[str, ...],
    output: str,
    files_from: BinaryIO | None,
    no_text: bool,
    **options: Any,
) -> int:
    """Segment a whole archive. Run it again to resume, or to take up new and changed files."""
    from storyseg import batching

    if not inputs and not files_from:
        raise UsageError("give a folder, files or --files-from")
    paths = chain(inputs, _listed(files_from)) if files_from else inputs
    titler = take_titler(options)
    summary = batching.batch(
        paths, output, text=not no_text, progress=True, titler=titler, **options
    )
    for line in _report(summary, options["prune"]):
        click.echo(printable(line), err=True)
    if summary.unmatched:
        complain(f"warning: {summary.unmatched}")
    return 1 if summary.failed or summary.unwritten else 0


def _report(summary: Summary, prune: bool) -> Iterator[str]:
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
    """Names are bytes to the file system, so they are not decoded as text is."""
    names = (line.rstrip(b"\r\n").removeprefix(b"\xef\xbb\xbf") for line in lines)
    return (os.fsdecode(name) for name in names if name.strip())
