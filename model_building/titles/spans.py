"""Learn which spans are well formed. See cpp/titles/spans.hpp."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

import click
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from model_building.titles import grammar, weights
from model_building.titles.stories import Example
from storyseg.methods.neural.fusion_network import stacked
from storyseg.native import core

_SLOTS, _SIZE, _CHANNELS, _SPAN_SIZE, _HIDDEN = 2**15, 16, 48, 20, 32
_DILATIONS = (1, 2, 4, 1)
_LONGEST = 18  # pieces
_UNSPACED = 8  # the feature that says so
_BATCH = 48  # passages
_BREADTH = 1.7  # times the passages that a title is looked for in


@dataclass
class Passage:
    pieces: list[str]
    hashes: np.ndarray  # pieces x 2
    features: np.ndarray
    sorts: np.ndarray  # first piece x length - 1: PHRASE, CLAUSE, 0, or -1 where there is no span


def labelled_passages(examples: list[Example], model: core.TitleModel) -> list[Passage]:
    by_language = defaultdict(list)
    for example in examples:
        if example.language in grammar.PARSERS:
            for story in model.span_inputs(example.analysis, _BREADTH):
                by_language[example.language] += _passages(*story)
    for language, own in by_language.items():
        click.echo(f"parsing {len(own):,} passages in {language}", err=True)
        longest = _LONGEST if language == "zh" else 10
        for passage, doc in zip(own, grammar.parsed(language, [each.pieces for each in own])):
            for first, row in enumerate(passage.sorts):
                row[: min(longest, len(passage.pieces) - first)] = 0
            for first, last, sort in grammar.well_formed(passage.pieces, doc, longest):
                passage.sorts[first, last - first] = sort
    return [passage for own in by_language.values() for passage in own]


def _passages(texts, hashes, inputs):
    edges = np.cumsum([0, *map(len, texts)])
    for pieces, first, end in zip(texts, edges, edges[1:]):
        if not "".join(pieces).isupper():  # a parser makes little of capitals
            features = inputs[first:end, : weights.PIECE_FEATURES].copy()
            sorts = np.full((len(pieces), _LONGEST), -1, np.int8)
            yield Passage(pieces, hashes.reshape(-1, 2)[first:end], features, sorts)


class Spans(nn.Module):
    def __init__(self, keys: np.ndarray) -> None:
        super().__init__()
        self.keys = keys
        self.vectors = nn.Embedding(len(keys) + 1, _SIZE, padding_idx=len(keys))
        self.entry = nn.Linear(weights.PIECE_FEATURES + 2 * _SIZE, _CHANNELS)
        self.convolutions = nn.ModuleList(nn.Linear(3 * _CHANNELS, _CHANNELS) for _ in _DILATIONS)
        self.exit = nn.Linear(_CHANNELS, 2 + 3 * _SPAN_SIZE)
        self.judge = nn.Sequential(nn.Linear(_SPAN_SIZE, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 2))
        nn.init.zeros_(self.vectors.weight)
        nn.init.constant_(self.judge[2].bias, -2.5)

    def read(self, features: Tensor, rows: Tensor) -> Tensor:
        hidden = self.entry(torch.cat([features, self.vectors(rows).flatten(1)], 1))
        for dilation, convolution in zip(_DILATIONS, self.convolutions):
            padded = functional.pad(hidden.relu(), (0, 0, dilation, dilation))
            taps = [padded[side * dilation :][: len(hidden)] for side in range(3)]
            hidden = hidden + convolution(torch.cat(taps, 1))
        return self.exit(hidden.relu())

    def verdicts(self, read: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
        as_first, as_last, as_any = read[:, 2:].split(_SPAN_SIZE, 1)
        through = as_any.T.contiguous().cumsum(1).T
        opening, closing = as_first - through + as_any, as_last + through
        return self.judge((opening.index_select(0, firsts) + closing.index_select(0, lasts)).relu())

    def rows_of(self, hashes: np.ndarray) -> np.ndarray:
        slots = hashes % len(self.keys)
        return np.where(self.keys[slots] == hashes, slots, len(self.keys)).astype(np.int64)

    def exported(self) -> dict[str, np.ndarray]:
        return {
            "keys": self.keys,
            "vectors": weights.as_bytes(self.vectors.weight[:-1]),
            "reader.entry": stacked(self.entry),
            "reader.convolutions": stacked(*self.convolutions),
            "reader.dilations": np.array(_DILATIONS),
            "reader.exit": stacked(self.exit),
            "judge.entry": stacked(self.judge[0]),
            "judge.exit": stacked(self.judge[2]),
        }


def fit_spans(passages: list[Passage], steps: int) -> Spans:
    keys = np.zeros(_SLOTS, np.uint32)
    counts = Counter(np.concatenate([each.hashes for each in passages]).ravel().tolist())
    for key, count in reversed(counts.most_common()):  # the commonest takes a slot last
        if count >= 4:
            keys[key % _SLOTS] = key
    network, rng = Spans(keys), np.random.default_rng(0)
    step = weights.one_cycle(network, steps, 0.006)
    for _ in range(steps):
        step(_loss(network, [passages[i] for i in rng.integers(len(passages), size=_BATCH)], rng))
    return network


def _disguised(network: Spans, batch: list[Passage], rng: np.random.Generator):
    """As captions, a recogniser or a language that it does not know would give them."""
    features = np.concatenate([each.features for each in batch])
    rows = network.rows_of(np.concatenate([each.hashes for each in batch]))
    draws = np.repeat(rng.random((len(batch), 3)), [len(each.pieces) for each in batch], axis=0)
    is_cased = features[:, _UNSPACED] == 0
    features[draws[:, 0] < 0.1, :2] = 0
    features[(draws[:, 0] > 0.9) & is_cased, :2] = 1
    features[draws[:, 1] < 0.08, 2:7] = 0
    rows[rng.random(len(rows)) < 0.1, 0] = len(network.keys)
    rows[draws[:, 2] < 0.03] = len(network.keys)
    return torch.from_numpy(features), torch.from_numpy(rows)


def _loss(network: Spans, batch: list[Passage], rng: np.random.Generator) -> Tensor:
    read = network.read(*_disguised(network, batch, rng))
    table = np.concatenate([each.sorts for each in batch])
    firsts, sizes = np.nonzero(table >= 0)
    sorts, lasts = table[firsts, sizes], firsts + sizes
    edges = np.zeros((len(read), 2), bool)
    edges[firsts[sorts > 0], 0] = edges[lasts[sorts > 0], 1] = True
    targets = np.stack([sorts == grammar.PHRASE, sorts == grammar.CLAUSE], 1)
    verdicts = network.verdicts(read, torch.from_numpy(firsts), torch.from_numpy(lasts))
    return _mismatch(verdicts, targets) + 0.15 * _mismatch(read[:, :2], edges)


def _mismatch(odds: Tensor, targets: np.ndarray) -> Tensor:
    return functional.binary_cross_entropy_with_logits(odds, torch.from_numpy(targets).float())
