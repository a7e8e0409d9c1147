"""Fit the weights that decide whether a story joins a thread, for storyseg/indexing/linking.py."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator
from datetime import date

import click
import numpy as np
from bench import data
from sklearn.linear_model import LogisticRegression

import storyseg
from storyseg.indexing import linking
from storyseg.native import core

# A wrong link costs B-cubed about as much as a missed one, but a missed one is never made good.
_LENIENCY = 0.25


def labelled_stories(name: str) -> Iterator[tuple[int, bytes, str | None]]:
    """The day, the signature and the true thread of each."""
    path = data.corpus_path(name)
    with gzip.open(path) as lines:
        labels = [json.loads(line)["threads"] for line in lines]
    pairs = sorted(zip(storyseg.export(path), labels), key=lambda pair: (pair[0].date, pair[0].id))
    for result, threads in pairs:
        signatures = linking.signed([story.text for story in result.stories]).signatures
        for story, signature, thread in zip(result.stories, signatures, threads):
            if story.kind == "story":
                yield date.fromisoformat(result.date[:10]).toordinal(), signature, thread


def examples(name: str) -> Iterator[tuple[list[float], bool]]:
    """Each story against each candidate, with the past linked as it should be."""
    linker, numbers = core.Linker(), {}
    for at, (day, signature, label) in enumerate(labelled_stories(name)):
        linker.forget_before(day - linking.WINDOW)
        story, own = linker.weighted(signature), numbers.setdefault(label or at, len(numbers))
        for thread, features in linker.candidates(story, day).items():
            yield features, thread == own
        linker.add(story, day, own)


@click.command(help=__doc__)
@click.argument("corpora", nargs=-1, required=True)
def main(corpora: tuple[str, ...]) -> None:
    features, labels = map(np.array, zip(*(each for name in corpora for each in examples(name))))
    scales = features.std(axis=0)
    fitted = LogisticRegression().fit(features / scales, labels)
    weights = [*(fitted.coef_[0] / scales), fitted.intercept_[0] + _LENIENCY]
    click.echo(f"WEIGHTS = {tuple(round(float(each), 2) for each in weights)}")


if __name__ == "__main__":
    main()
