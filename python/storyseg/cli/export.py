"""The command `export`."""

from __future__ import annotations

from typing import Any

import click

from storyseg.cli import shared
from storyseg.cli.destination import Destination, output_options


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@output_options
@click.option(
    "--retitle", is_flag=True, help="Make every title afresh, and not only those that are missing."
)
@shared.titler_options
@shared.metadata_option
@shared.language_option
@shared.reading_options
def export(inputs: tuple[str, ...], metadata: str | None, **options: Any) -> int:
    """Convert stories that are already cut to another format.

    An INPUT is a file of saved results, the output folder of `storyseg batch`, a labelled corpus
    file, or a transcript with its publisher's chapters beside it. The stories keep their
    boundaries, kinds and titles, and a title is made only where there is none.

    The output goes to standard output, or to `--output`. If that is a folder, or ends in `/`, each
    transcript gets a file in it. The formats `corpus` and `html` cannot be made from saved results.
    """
    from storyseg.results.export import export as exported

    destination = Destination(options, [*inputs, metadata], may_be_folder=True)
    titler, failures = shared.take_titler(options), shared.Failures()
    with shared.metadata_table(metadata) as table:
        results = exported(inputs, titler=titler, metadata=table, on_error=failures, **options)
        destination.write(results, failures)
    return failures.status
