"""The speed and memory of `--model large` and `--titler local`. It needs the extra [large]."""

from __future__ import annotations

import resource
from statistics import median

import click

import storyseg
from bench import data
from storyseg.benchmarks.timing import race
from storyseg.benchmarks.workload import words_in


@click.command(help=__doc__)
def main() -> None:
    (transcript,), large = data.archive(1), storyseg.load("large")
    seconds = median(*race([lambda: large.segment(transcript)]))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    click.echo(
        f"large: {words_in([transcript]) / seconds:,.0f} words a second; peak {peak / 1e9:.1f} GB"
    )
    stories = len(storyseg.segment(transcript).stories)
    seconds = median(*race([lambda: storyseg.segment(transcript, titler="local")]))
    click.echo(f"the local titler: {seconds / stories:.2f} s a story")


if __name__ == "__main__":
    main()
