"""Rebuild the built-in model from the corpora under STORYSEG_DATA.

It downloads all-MiniLM-L6-v2 from huggingface.co for the word vectors.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click
import numpy as np

import storyseg
from bench import data
from bench.builtin import diet
from bench.builtin.word_vectors import ENCODER, term_vectors
from storyseg import Model
from storyseg.arrays import Floats, Ints
from storyseg.methods.table import all_methods
from storyseg.models.loading import BUILTIN_FILE
from storyseg.recipes import DEFAULT_FUSION
from storyseg.text import Vocabulary

_CACHE = Path("build/builtin")
_ENGLISH_TERMS, _CHINESE_TERMS = 36_000, 12_000
# The penalty is set, since it must also suit shows that are not in dev: it was chosen together
# with the other settings of the search on the dev sets of shows that were left out of training.
_SETTINGS = {
    "epochs": 20,
    "patience": 6,
    "epoch_blocks": 200_000,
    "learning_rate": 0.003,
    "penalty": -1.6,
}


def word_vector_model(without: tuple[str, ...]) -> Model:
    """A model with a vocabulary and its vectors, and no network yet."""
    english, vectors = term_vectors(
        diet.english_text(without), "en", _ENGLISH_TERMS, DEFAULT_FUSION.network.vector_size, _CACHE
    )
    terms, tables = list(english.terms), [_as_bytes(vectors)]
    if "xinwen" not in without:  # the two languages never meet, so they can share the dimensions
        chinese, vectors = term_vectors(
            data.corpus("xinwen.train"),
            "zh",
            _CHINESE_TERMS,
            DEFAULT_FUSION.network.vector_size,
            _CACHE,
        )
        kept = [english(term) < 0 and not term.isascii() for term in chinese.terms]
        terms += [term for term, is_kept in zip(chinese.terms, kept) if is_kept]
        tables.append(_as_bytes(vectors)[kept])
    return Model(
        all_methods()["fusion"], "word vectors", Vocabulary(terms), {"vectors": np.vstack(tables)}
    )


def _as_bytes(vectors: Floats) -> Ints:
    scaled = vectors * 100 / np.quantile(abs(vectors), 0.999)
    return np.clip(np.round(scaled), -127, 127).astype(np.int8)


@click.command(help=__doc__)
@click.option(
    "--output",
    default=BUILTIN_FILE,
    type=click.Path(path_type=Path),
    help="By default, into the package.",
)
@click.option(
    "--without",
    multiple=True,
    type=click.Choice(["bbc", "tagesschau", "changelog", "xinwen"]),
    help="Leave out all of a show's text.",
)
def main(output: Path, without: tuple[str, ...]) -> None:
    if without and output == BUILTIN_FILE:
        raise click.UsageError("a model that leaves out a show needs an --output of its own")
    start, training, dev = (
        word_vector_model(without),
        diet.training_set(without),
        diet.dev_set(without),
    )
    model = storyseg.train("fusion", training, dev, start=start, progress=True, **_SETTINGS)
    sources = [name for name in diet.SHOWS if name not in without]
    sources += [name for name, source in diet.LOOSE.items() if source not in without]
    provenance = {k: v for k, v in model.provenance.items() if k != "started_from"}
    replace(
        model, provenance={**provenance, "corpora": ", ".join(sources), "word_vectors": ENCODER}
    ).save(output)


if __name__ == "__main__":
    main()
