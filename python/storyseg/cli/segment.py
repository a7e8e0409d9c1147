"""The command `segment`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from storyseg.cli import shared
from storyseg.cli.destination import Destination, output_options
from storyseg.errors import InputError

if TYPE_CHECKING:
    from storyseg.models import Model
    from storyseg.reading.api import Unparsed
    from storyseg.reading.options import ReadOptions
    from storyseg.segmentation import Segmentation


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@shared.model_option
@output_options
@shared.segmenting_options
@shared.titles_option
@shared.titler_options
@shared.metadata_option
@shared.reading_options
@shared.threads_option
def segment(
    inputs: tuple[str, ...], model: str | None, metadata: str | None, **options: Any
) -> int:
    """Cut transcripts into stories, and give each story a title.

    An INPUT is a file of captions, speech recognition output or plain text, a folder of such files,
    or `-` for standard input. An input that fails is reported, and the others go on.

    By default it prints a table of the stories. `--format` and `--output` give chapters, JSON Lines,
    a page for review and more. For a large archive, use `storyseg batch`, which can resume.
    """
    from storyseg.models import load

    destination, failures = Destination(options, [*inputs, model, metadata]), shared.Failures()
    options["titler"] = shared.take_titler(options)
    chosen = load(model).for_language(options.pop("language"))
    with shared.metadata_table(metadata) as table:
        results = _results(inputs, chosen, {**options, "metadata": table}, failures)
        destination.write(results, failures)
    return failures.status


def _results(
    inputs: tuple[str, ...], model: Model, options: dict[str, Any], fail: shared.Failures
) -> Iterator[Segmentation]:
    """The results in the order of the inputs. Several documents are worked on in parallel."""
    from storyseg.native import thread_count
    from storyseg.reading.api import unparsed
    from storyseg.reading.options import ReadOptions
    from storyseg.sequences import on_threads

    how = shared.take(options, "input_format", "encoding", "time_unit", "offset")
    reading = ReadOptions(marks=options["marks"], **how)
    documents = (each for path in inputs for each in unparsed(path))
    # Look ahead to see whether there are several, but not in a pipe, which may be slow to give more.
    ahead = list(islice(documents, 1 if "-" in inputs else 2))
    # A titler and `large` have CPU threads of their own, and Ctrl-C must be able to stop them.
    is_parallel = len(ahead) > 1 and not (options["titler"] or model.method.scorer.base)
    # The cores go either to the documents, or if `threads` stays in the options, to the model.
    threads = thread_count(options.pop("threads")) if is_parallel else 1
    work = partial(_segmented, model, reading, options)
    has_met_labels = False
    for wait in on_threads(work, chain(ahead, documents), threads, _bytes_in):
        for outcome, has_labels in wait():
            if isinstance(outcome, InputError):
                fail(outcome)
                continue
            if has_labels and not has_met_labels:
                has_met_labels = True
                shared.complain(
                    f"{outcome.source}: segment ignores its labels and cuts afresh; storyseg export keeps them"
                )
            yield outcome


def _bytes_in(found: Unparsed) -> int:
    return 0 if isinstance(found, InputError) else len(found[1].data)


def _segmented(
    model: Model, reading: ReadOptions, options: dict[str, Any], found: Unparsed
) -> list[tuple[Segmentation | InputError, bool]]:
    """The outcome of each transcript in a document, and whether it came with labels."""
    from storyseg.reading.dispatch import transcripts_in

    if isinstance(found, InputError):
        return [(found, False)]
    outcomes: list[tuple[Segmentation | InputError, bool]] = []
    file, document = found
    for each in transcripts_in(document, file, reading):
        try:
            outcome = each if isinstance(each, InputError) else model.segment(each, **options)
        except InputError as error:
            outcome = error
        outcomes.append((outcome, getattr(each, "has_unread_labels", False)))
    return outcomes
