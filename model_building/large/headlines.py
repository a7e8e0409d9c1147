"""The recipe of the local titler's adapter.

A prompt's first word says who wrote its title. A model wrote those under `title:`, the one in use.
"""

from __future__ import annotations

import gzip
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from bench import data
from torch import Tensor

from model_building.builtin.training_mix import LOOSE
from model_building.large.fitting import fitted
from storyseg import Programme
from storyseg.pretrained.headlines import PROMPT, HeadlineWriter
from storyseg.results.grounding import has_its_names
from storyseg.results.local_titler import shortened

STEPS, BATCH = 1250, 32

_MODEL_LABELLED, _PUBLISHED = ("bbc", "tv", "talk"), ("changelog", "ami", "committee")
_MOST_CHAPTERS_OF_A_SHOW, _MOST_HEADLINES_OF_A_SOURCE = 400, 1200
_BEST_WEIGHT, _LABEL_WEIGHT, _LONGEST_TITLE = 2.5, 1.2, 40  # the last in tokens


class Titled(NamedTuple):
    prompt: str
    title: str
    weight: float = 1


def trained(steps: int, batch: int) -> dict[str, Tensor]:
    torch.manual_seed(0)
    writer, rng = HeadlineWriter(), np.random.default_rng(0)
    examples = [*_by_models(), *filter(_is_borne_out, _published(rng))]
    weights = np.array([each.weight for each in examples])

    def loss() -> Tensor:
        chosen = [
            examples[at] for at in rng.choice(len(examples), batch, p=weights / weights.sum())
        ]
        labels = writer.encoded([each.title for each in chosen])["input_ids"][:, :_LONGEST_TITLE]
        labels = labels.masked_fill(labels == writer.tokenizer.pad_token_id, -100)  # no loss there
        return writer.network(
            **writer.encoded([each.prompt for each in chosen]), labels=labels
        ).loss

    return fitted(writer.network, loss, steps, rate=1e-3, decay=0.01, warm_up=40)


def _sources() -> Iterator[tuple[str, bool, list[Programme]]]:
    """Each English one's name, whether it is model-labelled, and its programmes."""
    for name in (*_MODEL_LABELLED, *_PUBLISHED):
        yield name, name in _MODEL_LABELLED, data.corpus(f"{name}.train")
    for show in data.shows("train"):
        if show.language == "en":
            yield show.name, show.is_model_labelled, show.programmes


def _units(programmes: list[Programme]) -> Iterator[tuple[tuple[str, int], str, str, str]]:
    """The place, kind, title and text of each."""
    for each in programmes:
        spans = pairwise([0, *(each.boundaries or ()), len(each.cues)])
        for number, (first, end) in enumerate(spans):
            text = shortened(" ".join(cue.text for cue in each.cues[first:end]))
            kind = each.kinds[number] if each.kinds else "story"
            yield (each.id, first), kind, (each.titles and each.titles[number]) or "", text


def _by_models() -> Iterator[Titled]:
    with gzip.open(data.corpus_path("written-titles")) as lines:
        rows = map(json.loads, lines)
        written = {(row["show"], row["id"], row["first_block"]): row["title"] for row in rows}
    for name, is_model_labelled, programmes in _sources():
        for place, kind, label, text in _units(programmes):
            is_usable = is_model_labelled and (kind == "story" or name == "talk")
            better = written.get((name, *place))
            title = better or (label[:1].upper() + label[1:] if is_usable else "")
            if title and has_its_names(title, text):
                weight = _BEST_WEIGHT if better or name == "talk" else _LABEL_WEIGHT
                yield Titled(PROMPT + text, title, weight)


def _published(rng: np.random.Generator) -> Iterator[Titled]:
    for _, is_model_labelled, programmes in _sources():
        chapters = [
            Titled(f"chapter: {text}", title)
            for _, kind, title, text in _units([] if is_model_labelled else programmes)
            if kind == "story" and 2 <= len(title.split()) <= 14 and len(text.split()) > 25
        ]
        yield from (
            chapters[at] for at in rng.permutation(len(chapters))[:_MOST_CHAPTERS_OF_A_SHOW]
        )
    for name in LOOSE:
        headlines = [
            Titled(f"headline: {text}", title)
            for _, _, title, text in _units(data.corpus(f"{name}.stories"))
            if 3 <= len(title.split()) <= 12
        ]
        yield from headlines[:_MOST_HEADLINES_OF_A_SOURCE]


def _is_borne_out(example: Titled) -> bool:
    """Any other would teach it to invent."""
    words = re.findall(r"[^\W_]{4,}", example.title.lower())
    return sum(word[:5] in example.prompt.lower() for word in words) >= 0.7 * max(len(words), 1)
