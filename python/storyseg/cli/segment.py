from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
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
    titles_option,
)
from storyseg.errors import InputError

if TYPE_CHECKING:
    from storyseg.models import Model
    from storyseg.reading.documents import Document
    from storyseg.reading.options import ReadOptions
    from storyseg.segmentation import Segmentation
    from storyseg.storage.walk import InputFile


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@model_option
@output_options
@segmenting_options
@titles_option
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
    """In the order of the inputs, though each thread parses and segments documents of its own."""
    from storyseg.native import thread_count
    from storyseg.reading.api import unparsed
    from storyseg.reading.options import ReadOptions
    from storyseg.sequences import on_threads

    reading = ReadOptions(**take_reading_options(options))
    documents = (each for path in inputs for each in unparsed(path, fail))
    first_two = list(
        islice(documents, 1 if "-" in inputs else 2)
    )  # a pipe may be slow to give more
    # A titler and `large` have threads of their own, and Ctrl-C must be able to stop them.
    is_spread = len(first_two) > 1 and not (options["titler"] or model.method.scorer.base)
    threads = thread_count(options.pop("threads")) if is_spread else 1
    work = partial(_segmented, model, reading, options)
    has_met_labels = False
    for wait in on_threads(work, chain(first_two, documents), threads, lambda it: len(it[1].data)):
        for outcome, has_labels in wait():
            if isinstance(outcome, InputError):
                fail(outcome)
                continue
            if has_labels and not has_met_labels:
                has_met_labels = True
                complain(
                    f"{outcome.source}: segment ignores its labels and cuts afresh; storyseg export keeps them"
                )
            yield outcome


def _segmented(
    model: Model, reading: ReadOptions, options: dict[str, Any], found: tuple[InputFile, Document]
) -> list[tuple[Segmentation | InputError, bool]]:
    """The outcome of each transcript in a document, and whether it came with labels."""
    from storyseg.reading.dispatch import transcripts_in

    outcomes: list[tuple[Segmentation | InputError, bool]] = []
    for each in transcripts_in(found[1], found[0], reading):
        try:
            outcome = each if isinstance(each, InputError) else model.segment(each, **options)
        except InputError as error:
            outcome = error
        outcomes.append((outcome, getattr(each, "has_unread_labels", False)))
    return outcomes
