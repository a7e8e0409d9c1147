from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from storyseg.cli.shared import force_option, segmenting_options, threads_option
from storyseg.errors import UsageError
from storyseg.strings import encodable, printable


@click.command()
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@click.option(
    "-m",
    "--model",
    "models",
    multiple=True,
    metavar="NAME_OR_FILE",
    help="Repeat it to compare models.",
)
@click.option(
    "--predictions",
    metavar="FILE",
    help="Score these saved results (from segment, batch or live), or this corpus file.",
)
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line, for each model.")
@click.option(
    "--html",
    "page",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also write a page with intervals, baselines and each programme's boundaries.",
)
@click.option(
    "--tolerance-words",
    type=click.IntRange(0),
    default=50,
    metavar="N",
    help="For F1. 50 by default.",
)
@click.option(
    "--tolerance-seconds",
    type=click.FloatRange(0, 1e6),
    default=15,
    metavar="S",
    help="For F1. 15 by default.",
)
@click.option("--known-count", is_flag=True, help="Tell the model each true number of stories.")
@force_option
@segmenting_options
@threads_option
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
    """Score models on labelled corpora, taken together."""
    from storyseg.evaluation import intervals, scoring
    from storyseg.evaluation.baselines import baseline_reports
    from storyseg.evaluation.comparison import comparison_page
    from storyseg.models import load
    from storyseg.storage.files import check_output
    from storyseg.storage.replacing import output_file
    from storyseg.writing.text import json_line

    if not tolerance_seconds >= 0:
        raise UsageError("--tolerance-seconds must be a number")
    if page:
        check_output(page, filter(None, [*corpora, *models, predictions]), force)
    loaded = [load(name) for name in models] or ([] if predictions else [load()])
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
        with output_file(page, force) as file:
            file.write(comparison_page(corpus, reports, baselines).encode())
    if as_json:
        for (name, report), found in zip(reports, intervals.differences(reports)):
            paired = (
                {
                    f"{found[0]}_difference": found[1].value,
                    f"{found[0]}_difference_interval": found[1][1:3],
                }
                if found
                else {}
            )
            click.echo(json_line({"model": encodable(name), **report, **paired}), nl=False)
    else:
        click.echo("\n".join([_table(reports), *map(printable, intervals.in_words(reports))]))


def _table(reports: list[tuple[str, Any]]) -> str:

    facts = {key: value for _, report in reports for key, value in report.items()}
    notes = ("programmes", "tolerance_words", "tolerance_seconds", "window_words")
    rows = [["", *(printable(name) for name, _ in reports)]]
    for key in (key for key in facts if key not in notes):
        rows.append(
            [key, *(f"{report[key]:.3f}" if key in report else "-" for _, report in reports)]
        )
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows]
    lines.append(f"\n{facts['programmes']} programmes.")
    if "window_words" in facts:
        lines[-1] += (
            f" f1 is within {facts['tolerance_words']} words. The window of pk and wd is half a"
            f" programme's mean story: {facts['window_words']:.0f} words on average."
        )
    return "\n".join(lines)
