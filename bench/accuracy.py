"""Accuracy tables, with 95% intervals over programmes."""

from __future__ import annotations

from statistics import mean

import click

import storyseg
from bench import data, variations
from bench.tables import markdown
from storyseg import Model, Programme, Transcript
from storyseg.evaluation.intervals import with_interval
from storyseg.evaluation.report import Hypothesis, Report, measure

models_option = click.option("-m", "--model", "models", multiple=True, metavar="NAME_OR_FILE")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("corpora", nargs=-1, required=True)
@models_option
@click.option("--marks", is_flag=True)
@click.option("--known-count", is_flag=True)
def table(corpora: tuple[str, ...], models: tuple[str, ...], **options: bool) -> None:
    """Each model on each corpus."""
    keys = ["f1", "f1_exact", "pk", "wd", "other_f1"]
    rows = []
    for name in corpora:
        for model in map(storyseg.load, models or [None]):
            report = storyseg.evaluate(model, data.corpus(name), **options)
            scores = [with_interval(report, key) for key in keys]
            rows.append([name, model.name, *scores, f"{report.ratio:.2f}"])
    click.echo(markdown(["corpus", "model", *keys, "ratio"], rows))


@main.command()
@click.argument("corpus")
@models_option
@click.option("--raw", metavar="CORPUS", help="The same programmes as a recogniser wrote them.")
def robustness(corpus: str, models: tuple[str, ...], raw: str | None) -> None:
    """Each model on the corpus as it is, joined six at a time, story by story, and as raw files."""
    programmes = data.corpus(corpus)
    transcripts = list(storyseg.read_all(data.corpus_path(raw))) if raw else []
    header = ["model", "f1", "f1, six joined", "single stories cut"]
    rows = []
    for model in map(storyseg.load, models or [None]):
        report = storyseg.evaluate(model, programmes)
        joined = storyseg.evaluate(model, variations.joined(programmes))
        cut = mean(len(model.segment(s).stories) > 1 for s in variations.single_stories(programmes))
        rows.append([model.name, with_interval(report, "f1"), f"{joined.f1:.3f}", f"{cut:.1%}"])
        if raw:
            bare = [variations.unpunctuated(each) for each in transcripts]
            timed = [report, *(_by_time(model, each, programmes) for each in (transcripts, bare))]
            rows[-1] += [f"{each.f1_15s:.3f}" for each in timed]
    if raw:
        header += ["f1_15s", "from raw files", "unpunctuated"]
    click.echo(markdown(header, rows))


def _by_time(model: Model, transcripts: list[Transcript], references: list[Programme]) -> Report:
    starts = {
        each.id: [s.start or 0.0 for s in model.segment(each).stories] for each in transcripts
    }
    return Report(
        [measure(each, Hypothesis(None, starts[each.id], ()), 50, 15) for each in references]
    )


if __name__ == "__main__":
    main()
