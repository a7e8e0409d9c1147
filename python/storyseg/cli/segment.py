from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from storyseg.cli.shared import (
    OUTPUT_FORMATS,
    complain,
    force_option,
    model_option,
    reading_options,
    segmenting_options,
    take_reading_options,
    threads_option,
    writing_options,
)
from storyseg.errors import InputError, UsageError

if TYPE_CHECKING:
    from storyseg.models import Model
    from storyseg.segmentation import Segmentation


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@model_option
@click.option(
    "-f",
    "--format",
    "format_name",
    metavar="NAME",
    help=f"table, {OUTPUT_FORMATS}. By default from the extension of --output, else table.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write here and not to stdout."
)
@force_option
@writing_options
@click.option("--media", metavar="FILE", help="The recording, for the review page to play.")
@segmenting_options
@reading_options
@threads_option
def segment(
    inputs: tuple[str, ...],
    model: str | None,
    format_name: str | None,
    output: Path | None,
    force: bool,
    media: str | None,
    no_text: bool,
    skip_other: bool,
    **options: Any,
) -> int:
    """Cut transcripts into stories. An INPUT is a file, a folder, or - for standard input."""
    from storyseg.files import check_output
    from storyseg.models import load
    from storyseg.writing.formats import Output, format_for

    if output:
        check_output(output, [*inputs, *filter(None, [model, media])], force)
    if media:
        from storyseg.writing.review import media_url

        media = media_url(media, output)
    how = Output(
        format_name or (format_for(output) if output else "table"), not no_text, skip_other, media
    )
    failures: list[InputError] = []
    results = _results(inputs, load(model).for_language(options.pop("language")), options, failures)
    ahead = list(islice(results, 1 if how.holds_many else 2))
    if len(ahead) > 1:
        raise UsageError(
            f"the format {how.format} holds one transcript: for several, use storyseg batch"
        )
    if ahead:  # else an earlier output is worth more than an empty one
        with _opened(output, how.format, force) as file:
            for result in chain(ahead, results):
                file.write(how.render(result, is_first=result is ahead[0]))
                file.flush()
    return 1 if failures else 0


def _opened(output: Path | None, format: str, force: bool) -> AbstractContextManager[BinaryIO]:
    if output is None:
        return nullcontext(sys.stdout.buffer)
    from storyseg.writing.replacing import result_file

    return result_file(output, format, force)


def _results(
    inputs: tuple[str, ...], model: Model, options: dict[str, Any], failures: list[InputError]
) -> Iterator[Segmentation]:
    """A failure is reported and noted, and the other inputs go on."""
    from storyseg.reading import read_all

    def fail(error: InputError) -> None:
        complain(str(error))
        failures.append(error)

    reading = take_reading_options(options)
    for path in inputs:
        for transcript in read_all(path, on_error=fail, **reading):
            for warning in transcript.warnings:
                complain(f"{transcript.label}: warning: {warning}")
            try:
                yield model.segment(transcript, **options)
            except InputError as error:
                fail(error)
