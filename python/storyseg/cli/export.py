from __future__ import annotations

from typing import Any

import click

from storyseg.cli.results import Destination, output_options, with_warnings_shown
from storyseg.cli.shared import (
    Failures,
    language_option,
    metadata_option,
    metadata_table,
    reading_options,
    take_titler,
    titler_options,
)


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@output_options
@click.option(
    "--retitle", is_flag=True, help="Make every title afresh, and not only those that are missing."
)
@titler_options
@metadata_option
@language_option
@reading_options
def export(inputs: tuple[str, ...], metadata: str | None, **options: Any) -> int:
    """Write stories that are already cut in another format.

    An INPUT is a labelled corpus file, saved results, a batch's folder, or a transcript with its
    publisher's chapters beside it. If --output is a folder, each transcript gets a file in it.
    """
    from storyseg.results.export import export as exported

    destination = Destination(options, [*inputs, metadata], may_be_folder=True)
    titler, failures = take_titler(options), Failures()
    with metadata_table(metadata) as table:
        results = exported(inputs, titler=titler, metadata=table, on_error=failures, **options)
        destination.write(with_warnings_shown(results), failures)
    return failures.status
