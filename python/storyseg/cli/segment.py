from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from storyseg.cli.results import Destination, output_options, with_warnings_shown
from storyseg.cli.shared import (
    Failures,
    complain,
    metadata_option,
    metadata_table,
    model_option,
    reading_options,
    segmenting_options,
    take_reading_options,
    take_titler,
    threads_option,
    titler_options,
)
from storyseg.errors import InputError

if TYPE_CHECKING:
    from storyseg.models import Model
    from storyseg.segmentation import Segmentation


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@model_option
@output_options
@segmenting_options
@titler_options
@metadata_option
@reading_options
@threads_option
def segment(
    inputs: tuple[str, ...], model: str | None, metadata: str | None, **options: Any
) -> int:
    """Cut transcripts into stories. An INPUT is a file, a folder, or - for standard input."""
    from storyseg.models import load

    destination, failures = Destination(options, [*inputs, model, metadata]), Failures()
    titler, chosen = take_titler(options), load(model).for_language(options.pop("language"))
    with metadata_table(metadata) as table:
        results = _results(
            inputs, chosen, {**options, "titler": titler, "metadata": table}, failures
        )
        destination.write(with_warnings_shown(results), failures)
    return failures.status


def _results(
    inputs: tuple[str, ...], model: Model, options: dict[str, Any], fail: Failures
) -> Iterator[Segmentation]:
    from storyseg.reading.api import read_all

    reading, has_met_labels = take_reading_options(options), False
    for path in inputs:
        for transcript in read_all(path, on_error=fail, **reading):
            if getattr(transcript, "has_unread_labels", False) and not has_met_labels:
                complain(
                    f"{path}: segment ignores its labels and cuts afresh; storyseg export keeps them"
                )
                has_met_labels = True
            try:
                yield model.segment(transcript, **options)
            except InputError as error:
                fail(error)
