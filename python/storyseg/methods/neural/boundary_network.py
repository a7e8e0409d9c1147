"""Word vectors → sentence LSTM → context LSTM → the odds that a sentence opens a story."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from storyseg.arrays import Floats, Ints
from storyseg.methods.neural.layers import (
    UNKNOWN,
    Lstm,
    restored,
    story_vectors,
    term_ids,
    torch_threads,
)
from storyseg.methods.neural.settings import COHESION_WIDTHS, COMPARED_WIDTHS, BoundarySettings
from storyseg.methods.neural.trainer import TrainingTask, device_of, train_network
from storyseg.methods.parts import Example, Features, Training, Weights
from storyseg.native import core

_BATCH_SENTENCES = 320
_TRAINING_CONTEXT = 40  # sentences; a network that reads whole programmes learns from excerpts
_SENTENCES_AT_ONCE = 128  # of like length, so that little is spent on padding


class Sentences(NamedTuple):
    tokens: Ints  # sentences x words, padded
    lengths: Ints
    cohesion: Floats  # tf-idf cosines across the gap before each

    @classmethod
    def of(cls, features: Features, settings: BoundarySettings) -> Sentences:
        words = settings.sentence_words
        widths = [(each, settings.ahead(each)) for each in COHESION_WIDTHS]
        cosines = core.sparse_window_cosines(features.terms.tf_idf(), widths)
        offsets, ids = features.terms.token_offsets, np.append(term_ids(features), UNKNOWN)
        full, steps = np.diff(offsets)[:, None], np.arange(words)
        # Phrases that announce a story stand at either end, so a long sentence loses its middle.
        skipped = np.where(3 * steps >= 2 * words, np.maximum(full - words, 0), 0)
        tokens = ids[np.where(steps < full, offsets[:-1, None] + steps + skipped, -1)]
        cohesion = 6 * np.sqrt(np.maximum(cosines, 0)) - 1.5
        lengths = np.clip(full[:, 0], 1, words)
        return cls(tokens.astype(np.int32), lengths, cohesion.astype(np.float32))

    def slice(self, first: int, end: int) -> Sentences:
        return Sentences(self.tokens[first:end], self.lengths[first:end], self.cohesion[first:end])


class BoundaryNetwork(nn.Module):
    def __init__(self, settings: BoundarySettings, terms: int) -> None:
        super().__init__()
        self.settings = settings
        sizes = settings.units, settings.layers, settings.directions
        self.embedding = nn.Embedding(terms + 1, settings.embedding_size)
        self.sentence = Lstm(settings.embedding_size, *sizes)
        self.context = Lstm(settings.context_inputs, *sizes)
        self.output = nn.Linear(settings.units * settings.directions, 1)

    def forward(self, excerpts: list[Sentences]) -> Tensor:
        """A logit for each sentence of each excerpt, one after another."""
        settings, device = self.settings, device_of(self)
        tokens, lengths, cohesion = (
            torch.as_tensor(np.concatenate(part), device=device) for part in zip(*excerpts)
        )
        sizes = [len(excerpt.lengths) for excerpt in excerpts]
        states, sums = self._read_sentences(tokens.long(), lengths.long())
        states, sums = self._padded(states, sizes), self._padded(sums, sizes)
        inputs = self._dropped(states)
        if settings.compare:
            inputs = torch.cat([inputs, self._likeness(sums)], dim=2)
        if settings.cohesion:
            delayed = self._padded(cohesion, sizes).roll(settings.delay, 1)
            inputs = torch.cat([inputs, delayed], dim=2)
        outputs, _ = self.context(inputs, torch.tensor(sizes, device=device) + settings.delay)
        logits = self.output(self._dropped(outputs))[:, settings.delay :, 0]
        return torch.cat([row[:size] for row, size in zip(logits, sizes)])

    def _read_sentences(self, tokens: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Each sentence's last LSTM state, and the sum of its word vectors."""
        if self.training:
            is_kept = torch.rand(tokens.shape, device=tokens.device) > self.settings.dropout / 2
            tokens = tokens.where(is_kept, UNKNOWN)
        order = lengths.argsort(stable=True)
        present = torch.arange(tokens.shape[1], device=tokens.device) < lengths[:, None]
        vectors = self.embedding(tokens[order]) * present[order, :, None]
        groups = zip(vectors.split(_SENTENCES_AT_ONCE), lengths[order].split(_SENTENCES_AT_ONCE))
        states = [self.sentence(words[:, : int(counts[-1])], counts)[1] for words, counts in groups]
        back = order.argsort()
        return torch.cat(states)[back], vectors.sum(dim=1)[back]

    def _padded(self, rows: Tensor, sizes: list[int]) -> Tensor:
        """excerpts x sentences x values, with room at the end for a delayed output."""
        padded = nn.utils.rnn.pad_sequence(list(rows.split(sizes)), batch_first=True)
        return functional.pad(padded, (0, 0, 0, self.settings.delay))

    def _likeness(self, sums: Tensor) -> Tensor:
        """Cosines across the gap judged at each step. A one-way network uses no unread sentence."""
        totals = functional.pad(sums.cumsum(dim=1), (0, 0, 1, 0))
        gaps = torch.arange(sums.shape[1], device=sums.device) - self.settings.delay

        def before(places: Tensor) -> Tensor:
            return totals.index_select(1, places.clamp(0, sums.shape[1]))

        cosines = []
        for width in COMPARED_WIDTHS:
            ahead = self.settings.ahead(width)
            left, right = before(gaps) - before(gaps - width), before(gaps + ahead) - before(gaps)
            cosines.append(functional.cosine_similarity(left, right, dim=2, eps=1e-3))
        return 4 * (torch.stack(cosines, dim=2) - 0.5)

    def _dropped(self, values: Tensor) -> Tensor:
        return functional.dropout(values, self.settings.dropout, self.training)

    def read_programme(self, sentences: Sentences) -> Tensor:
        size = len(sentences.lengths)
        step = self.settings.context or size
        return self([sentences.slice(first, first + step) for first in range(0, size, step)])


class _Task(TrainingTask):
    def __init__(self, settings: BoundarySettings, training: Training) -> None:
        self._settings, self._training = settings, training
        self._examples = [self._prepared(each) for each in training.examples]
        self._dev = [self._prepared(each) for each in training.dev]
        sizes = np.array([len(labels) for _, labels in self._examples], float)
        stitched = np.array([example.stitched for example in training.examples])
        if stitched.any() and not stitched.all():
            sizes[stitched] *= settings.stitched_share / sizes[stitched].sum()
            sizes[~stitched] *= (1 - settings.stitched_share) / sizes[~stitched].sum()
        self._chances = sizes / sizes.sum()

    def _prepared(self, example: Example) -> tuple[Sentences, Floats]:
        labels = example.opens_story.astype(np.float32)
        return Sentences.of(example.features, self._settings), labels

    def build(self) -> nn.Module:
        network = BoundaryNetwork(self._settings, len(self._training.vocabulary))
        with torch.no_grad():
            network.embedding.weight *= 0.1
            if self._settings.pretrained:
                vectors = story_vectors(self._training, self._settings.embedding_size)
                network.embedding.weight += torch.from_numpy(vectors)
            network.output.bias.fill_(-2)
        return network

    def batches(self, rng: np.random.Generator) -> Iterator[tuple[list[Sentences], Floats]]:
        size = self._settings.context or _TRAINING_CONTEXT
        count = max(1, _BATCH_SENTENCES // size)
        for _ in range(max(1, self._settings.epoch_blocks // _BATCH_SENTENCES)):
            excerpts, targets = [], []
            for index in rng.choice(len(self._examples), count, p=self._chances):
                sentences, labels = self._examples[index]
                # Drawn from past both ends and clipped, so that the ends are seen often enough.
                drawn = rng.integers(-size // 2, len(labels) - size // 2 + 1)
                first = int(np.clip(drawn, 0, max(len(labels) - size, 0)))
                excerpts.append(sentences.slice(first, first + size))
                targets.append(labels[first : first + size])
            yield excerpts, np.concatenate(targets)

    def loss(self, network: BoundaryNetwork, batch: tuple[list[Sentences], Floats]) -> Tensor:
        return self._weighted_loss(network(batch[0]), batch[1])

    def dev_loss(self, network: BoundaryNetwork) -> float:
        logits = torch.cat([network.read_programme(sentences) for sentences, _ in self._dev])
        labels = np.concatenate([labels for _, labels in self._dev])
        return self._weighted_loss(logits, labels).item()

    def _weighted_loss(self, logits: Tensor, labels: Floats) -> Tensor:
        weight = logits.new_tensor(self._settings.class_weight)
        return functional.binary_cross_entropy_with_logits(
            logits, logits.new_tensor(labels), pos_weight=weight
        )


def fit(settings: BoundarySettings, training: Training) -> Weights:
    return train_network(_Task(settings, training), settings, training)


def logits(settings: BoundarySettings, features: Features, weights: Weights) -> Floats:
    network = restored(lambda: BoundaryNetwork(settings, len(features.vocabulary)), weights)
    with torch.no_grad(), torch_threads(1):
        return network.read_programme(Sentences.of(features, settings)).double().numpy()
