"""Rebuild the built-in model from the corpora under STORYSEG_DATA.

It downloads two sentence encoders from huggingface.co, for the vectors of terms and phrases.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click
from bench import data

import storyseg
from model_building.builtin import encoders, recipe, training_mix
from model_building.builtin.common_phrases import phrase_table
from model_building.builtin.streaming import with_stream_network
from model_building.builtin.word_vectors import term_vectors
from model_building.decision import Trials
from storyseg import Model
from storyseg.methods.table import find_method
from storyseg.models.loading import BUILTIN_FILE


def starting_model(without: tuple[str, ...]) -> Model:
    """A model with its terms and phrases, and no network yet."""
    vocabulary, vectors = term_vectors(
        training_mix.text_by_language(without), recipe.FUSION.network.vector_size
    )
    keys, meanings = phrase_table(training_mix.shows_by_language(without), recipe.FUSION)
    weights = {"vectors": vectors, "phrase_keys": keys, "phrase_meanings": meanings}
    return Model(find_method("fusion").with_recipe(recipe.RECIPE), "start", vocabulary, weights)


def built(start: Model, without: tuple[str, ...]) -> Model:
    training, dev = training_mix.training_set(without), training_mix.dev_set(without)
    model = storyseg.train(
        "fusion", training, dev, start=start, progress=True, **recipe.SEARCH, **recipe.SCHEDULE
    )
    model = replace(model, method=Trials(model, data.by_genre("dev")).calibrated(model.method))
    model = with_stream_network(model, training)
    corpora = [name for name in training_mix.CORPORA if name not in without]
    corpora += [name for name, source in training_mix.LOOSE.items() if source not in without]
    provenance = {k: v for k, v in model.provenance.items() if k != "started_from"} | {
        "corpora": ", ".join(corpora),
        "shows": sum(show.name not in without for show in data.shows("train")),
        "word_vectors": f"{encoders.ENGLISH}, {encoders.MULTILINGUAL}",
    }
    return replace(model, provenance=provenance)


@click.command(help=__doc__)
@click.option(
    "--output",
    default=BUILTIN_FILE,
    type=click.Path(path_type=Path),
    help="By default, into the package.",
)
@click.option("--without", multiple=True, metavar="SHOW", help="Leave out all of a show's text.")
def main(output: Path, without: tuple[str, ...]) -> None:
    if without and output == BUILTIN_FILE:
        raise click.UsageError("a model that leaves out a show needs an --output of its own")
    known = {
        *training_mix.CORPORA,
        *training_mix.LOOSE.values(),
        *(show.name for show in data.shows("train")),
    }
    if unknown := set(without) - (known - {"tv", "ami", "committee"}):
        raise click.UsageError(f"{unknown.pop()} is not a show that can be left out")
    built(starting_model(without), without).save(output)


if __name__ == "__main__":
    main()
