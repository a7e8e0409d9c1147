"""The command `evaluate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from storyseg.cli import shared
from storyseg.errors import UsageError
from storyseg.strings import encodable, printable

if TYPE_CHECKING:
    from storyseg.evaluation.report import NamedReports


@click.command()
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@click.option(
    "-m",
    "--model",
    "models",
    multiple=True,
    metavar="NAME_OR_FILE",
    help="A model to score: `builtin`, `large`, a model file, or a method that needs no training."
    " Repeat it to compare several. By default `builtin`, unless you give `--predictions`.",
)
@click.option(
    "--predictions",
    metavar="FILE",
    help="Score stories that are already cut: results saved by `segment`, `batch` or `live`, or a"
    " corpus file. They are matched to the programmes by id.",
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print a line of JSON for each model, and no table."
)
@click.option(
    "--html",
    "page",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also write a web page with confidence intervals, baselines, and each programme's"
    " boundaries beside the true ones, worst first.",
)
@click.option(
    "--tolerance-words",
    type=click.IntRange(0),
    default=50,
    metavar="N",
    help="In `f1`, a boundary is right if it is within this many words of a true one. 50 by default.",
)
@click.option(
    "--tolerance-seconds",
    type=click.FloatRange(0, 1e6),
    default=15,
    metavar="S",
    help="In the F1 by time, a boundary is right if it is within this many seconds. 15 by default.",
)
@click.option(
    "--known-count", is_flag=True, help="Tell the model how many stories each programme has."
)
@shared.force_option
@shared.segmenting_options
@shared.threads_option
def evaluate(
    corpora: tuple[str, ...],
    models: tuple[str, ...],
    predictions: str | None,
    as_json: bool,
    page: Path | None,
    force: bool,
    tolerance_words: int,
    tolerance_seconds: float,
    **options: Any,
) -> None:
    """Score models against transcripts whose true stories are known.

    A CORPUS is a labelled corpus file, a transcript with its publisher's chapters beside it, or a
    folder of those. All their programmes are scored together.

    It prints a table with a column for each `--model`, and then one for `--predictions`. Higher is
    better, except for the error rates `pk` and `wd`, and for `ratio`, which is the number of
    boundaries found over the true number. Each column after the first also gets its paired
    difference in F1 from the first, with a 95% confidence interval.
    """
    from storyseg.evaluation import intervals, scoring
    from storyseg.evaluation.baselines import baseline_reports
    from storyseg.evaluation.comparison import comparison_page
    from storyseg.models import load
    from storyseg.storage.files import check_output
    from storyseg.writing.text import json_line

    if not tolerance_seconds >= 0:
        raise UsageError("--tolerance-seconds must be a number")
    if page:
        check_output(page, filter(None, [*corpora, *models, predictions]), force)
    loaded = [load(name) for name in models] if models or predictions else [load()]
    corpus = scoring.references_in(corpora)
    tolerances: dict[str, Any] = {
        "tolerance_words": tolerance_words,
        "tolerance_seconds": tolerance_seconds,
    }
    reports = [(m.name, scoring.evaluate(m, corpus, **tolerances, **options)) for m in loaded]
    if predictions:
        reports.append(
            (predictions, scoring.evaluate_predictions(predictions, corpus, **tolerances))
        )
    if page:
        baselines = baseline_reports(corpus, **tolerances)
        with shared.opened_output(page, force) as file:
            file.write(comparison_page(corpus, reports, baselines).encode())
    if as_json:
        for number, (name, report) in enumerate(reports):
            record = {"model": encodable(name), **report}
            if number and (paired := intervals.f1_difference(reports[0][1], report)):
                key, difference = paired
                record[f"{key}_difference"] = difference.value
                record[f"{key}_difference_interval"] = difference.low, difference.high
            click.echo(json_line(record), nl=False)
    else:
        click.echo("\n".join([_table(reports), *map(printable, intervals.in_words(reports))]))


def _table(reports: NamedReports) -> str:
    """A row for each score and a column for each report, above a note on how they were measured."""
    facts = {key: value for _, report in reports for key, value in report.items()}
    notes = ("programmes", "tolerance_words", "tolerance_seconds", "window_words")
    rows = [["", *(printable(name) for name, _ in reports)]]
    for key in facts:
        if key not in notes:
            cells = (f"{report[key]:.3f}" if key in report else "-" for _, report in reports)
            rows.append([key, *cells])
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows]
    note = f"{facts['programmes']} programmes."
    if "window_words" in facts:
        note += (
            f" f1 is within {facts['tolerance_words']} words. The window of pk and wd is half a"
            f" programme's mean story: {facts['window_words']:.0f} words on average."
        )
    return "\n".join([*lines, "", note])
