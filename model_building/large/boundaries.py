"""The recipe of the large network's adapter and of its layers over blocks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from bench import data
from torch import Tensor, nn
from torch.nn import functional

from model_building.builtin import altered
from model_building.builtin.bulletins import Story
from model_building.builtin.training_mix import LOOSE, TRANSLATED
from model_building.large.fitting import DEVICE, fitted
from storyseg import Programme
from storyseg.methods.neural.fusion_training import targets_of
from storyseg.methods.parts import Features
from storyseg.pretrained.adapters import add_adapters
from storyseg.pretrained.boundaries import BoundaryNetwork
from storyseg.pretrained.tokens import EXCERPT, SPEAKERS, TIMING, UNKNOWN, Tokens
from storyseg.text import Analyzer, Cutter, Vocabulary
from storyseg.training.examples import make_example
from storyseg.training.stitching import sentences, stitch

STEPS, BATCH = 2200, 6

# Shares of the excerpts. Within a genre a show counts by the root of its size.
_CORPORA = {"bbc": 8, "tv": 10, "changelog": 3, "tagesschau": 2.5, "xinwen": 3}
_CORPORA |= {"ami": 1.5, "committee": 0.7, "talk": 13, "days": 5}
_GENRES = {"news": 30, "podcasts": 32, "talks": 15, "meetings": 11}
_STITCHED_WRITTEN, _STITCHED_SPOKEN, _OF_A_TRANSLATION = 6, 3, 0.4
_WITHHELD, _TOKENS_MASKED = ((TIMING, 0.3), (SPEAKERS, 0.25)), 0.05
_LOSS_WEIGHTS, _BLOCKS_IN_AN_EXCERPT = (1, 0.3, 0.3), 200

Draw = Callable[[np.random.Generator], Programme]


def trained(steps: int, batch: int) -> dict[str, Tensor]:
    torch.manual_seed(0)
    network, rng = _untrained(), np.random.default_rng(0)
    draws, shares = zip(*_sources())
    prepared: dict[int, tuple[Tokens, np.ndarray]] = {}

    def loss_of_an_excerpt() -> Tensor:
        programme = draws[rng.choice(len(draws), p=np.array(shares) / sum(shares))](rng)
        whole = prepared.get(id(programme)) or _prepared(programme, network)
        if not programme.stitched:  # the corpora stay in memory, so their ids last
            prepared[id(programme)] = whole
        tokens, targets = _excerpt(*whole, rng)
        odds, wanted = network(network.read(tokens)), torch.tensor(targets, device=DEVICE)
        weights = ~wanted.isnan() * odds.new_tensor(_LOSS_WEIGHTS)
        return functional.binary_cross_entropy_with_logits(
            odds, wanted.nan_to_num(), weights, reduction="sum"
        )

    def loss() -> Tensor:
        return sum(loss_of_an_excerpt() for _ in range(batch)) / (_BLOCKS_IN_AN_EXCERPT * batch)

    return fitted(network, loss, steps, rate=4e-4, decay=0.05, warm_up=100)


def _untrained() -> BoundaryNetwork:
    network = BoundaryNetwork()
    add_adapters(network.words, [network.words.encoder], rank=16)
    nn.init.normal_(network.facts_in.weight, std=0.02)
    nn.init.zeros_(network.facts_in.bias)
    network.exit.weight.data *= 0.2
    network.exit.bias.data = torch.tensor([-3.5, -1.5, -2.0])  # about how rare each is
    return network


def _sources() -> list[tuple[Draw, float]]:
    sources = [(data.corpus(f"{name}.train"), share) for name, share in _CORPORA.items()]
    for genre, share in _GENRES.items():
        sizes = {show: _size(show) for show in data.shows("train") if show.genre == genre}
        sources += [(show.programmes, share * n / sum(sizes.values())) for show, n in sizes.items()]
    news = [s.programmes for s in data.shows("train") if (s.genre, s.language) == ("news", "en")]
    told = (
        unit for show in [sources[0][0], *news] for p in show[:60] for unit in altered.units_of(p)
    )
    written = [sentences(s)[:22] for name in LOOSE for s in data.corpus(f"{name}.stories")[:1500]]
    return [
        *((partial(_drawn, programmes), share) for programmes, share in sources),
        (partial(_bulletin, written), _STITCHED_WRITTEN),
        (partial(_bulletin, [unit for unit in told if len(unit) > 1]), _STITCHED_SPOKEN),
    ]


def _size(show: data.Show) -> float:
    words = sum(Cutter().cut(each).word_offsets[-1] for each in show.programmes)
    return words**0.5 * (_OF_A_TRANSLATION if show.name.startswith(TRANSLATED) else 1)


def _drawn(programmes: list[Programme], rng: np.random.Generator) -> Programme:
    lengths = np.array([max(len(each.cues), _BLOCKS_IN_AN_EXCERPT) for each in programmes])
    return programmes[rng.choice(len(lengths), p=lengths / lengths.sum())]


def _bulletin(stories: list[Story], rng: np.random.Generator) -> Programme:
    """Of 14 stories. Half of the bulletins are mostly briefs."""
    brief_share = 0.8 if rng.random() < 0.5 else 0
    chosen = [
        stories[at][: rng.integers(2, 7) if rng.random() < brief_share else 60]
        for at in rng.integers(len(stories), size=14)
    ]
    return stitch(chosen, "bulletin")


def _prepared(programme: Programme, network: BoundaryNetwork) -> tuple[Tokens, np.ndarray]:
    blocks = Cutter().cut(programme)
    example = make_example(programme, Features(blocks, Analyzer().count(blocks), Vocabulary()), 400)
    return Tokens.of(blocks, network.tokenizer), targets_of(example, nearby_words=50)


def _excerpt(
    whole: Tokens, targets: np.ndarray, rng: np.random.Generator
) -> tuple[Tokens, np.ndarray]:
    """With some of its facts and tokens withheld."""
    spare, margin = max(whole.edges[-1] - EXCERPT, 0), EXCERPT // 3
    place = np.clip(rng.integers(-margin, spare + margin), 0, spare)
    first = min(whole.edges.searchsorted(place), len(targets) - 1)
    end = whole.excerpt_end(first)
    tokens = whole.part(first, end)
    for columns, chance in _WITHHELD:
        tokens.facts[:, columns] *= rng.random() > chance
    is_masked = (tokens.ids > UNKNOWN) & (rng.random(len(tokens.ids)) < _TOKENS_MASKED)
    return tokens._replace(ids=np.where(is_masked, UNKNOWN, tokens.ids)), targets[first:end]
