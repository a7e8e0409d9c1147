from __future__ import annotations

from statistics import mean

import click
import numpy as np
from bench import data
from bench.tables import markdown
from safetensors.numpy import save_file

import storyseg
from model_building import titles
from model_building.titles import stories
from storyseg.text.titles import WEIGHTS, assembled

_CASED_SHOWS = ("bbc", "tv", "changelog", "bbc2225", "abc-australia", "wikinews", "npr-news-now")


@click.group(help=titles.__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--steps", default=25_000, help="The steps of the span network's training.")
def fit(steps: int) -> None:
    """Write the weights into the package. It needs the spaCy models in grammar.PARSERS."""
    import torch

    from model_building.titles import casing, salience, spans, weights

    torch.manual_seed(0)
    texts = [
        cue.text
        for show, _, programmes in stories.training_shows()
        if show in _CASED_SHOWS
        for programme in programmes
        for cue in programme.cues
        if not cue.text.isupper()
    ]
    parts = {name: weights.as_array(text) for name, text in casing.fit_casing(texts).items()}
    # Each stage reads its inputs from a model in which the later stages are still blank.
    parts |= salience.Salience([""]).exported() | spans.Spans(np.zeros(1, np.uint32)).exported()
    examples = list(stories.examples(stories.pipeline_with(assembled(parts))))
    parts |= salience.fit_salience(examples, assembled(parts)).exported()
    parts |= spans.fit_spans(spans.labelled_passages(examples, assembled(parts)), steps).exported()
    save_file(parts, WEIGHTS)


_SYSTEMS = {
    "title": lambda story: story.title,
    "keywords": lambda story: " ".join(story.keywords),
    "first 8 words": lambda story: " ".join(story.text.split()[:8]),
}


@main.command()
@click.argument("corpora", nargs=-1, required=True)
def score(corpora: tuple[str, ...]) -> None:
    """The mean F1 between the word beginnings of a title and of the reference, on the true stories."""
    rows = []
    for name in corpora:
        pairs = [
            (story, stories.beginnings(title))
            for programme in data.corpus(name)
            for result in storyseg.export(programme, retitle=True)
            for story, title in zip(result.stories, stories.reference_titles(programme))
            if title
        ]
        scores = (
            mean(stories.overlap(stories.beginnings(system(story)), true) for story, true in pairs)
            for system in _SYSTEMS.values()
        )
        rows.append([name, *(f"{each:.3f}" for each in scores)])
    click.echo(markdown(["corpus", *_SYSTEMS], rows))


if __name__ == "__main__":
    main()
