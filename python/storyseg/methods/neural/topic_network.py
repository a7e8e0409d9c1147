"""The terms around a block → the cluster of its story."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from storyseg.arrays import Floats, Ints
from storyseg.methods.clusters import Clusters
from storyseg.methods.neural.layers import (
    UNKNOWN,
    Lstm,
    restored,
    story_vectors,
    term_ids,
    torch_threads,
)
from storyseg.methods.neural.settings import TopicSettings
from storyseg.methods.neural.trainer import TrainingTask, device_of, train_network
from storyseg.methods.parts import Example, Features, Training, Weights

_BATCH = 256
_DROPOUT = 0.4


def windows(features: Features, size: int) -> Ints:
    """blocks x size: the terms around each block's middle."""
    offsets, ids = features.terms.token_offsets, np.append(term_ids(features), UNKNOWN)
    places = (offsets[:-1] + offsets[1:] - size)[:, None] // 2 + np.arange(size)
    return ids[np.where((places >= 0) & (places < offsets[-1]), places, -1)].astype(np.int32)


class TopicNetwork(nn.Module):
    def __init__(self, settings: TopicSettings, terms: int) -> None:
        super().__init__()
        units = settings.units
        self.embedding = nn.Embedding(terms + 1, units)
        self.hidden = Lstm(units, units, 1, 1) if settings.recurrent else nn.Linear(units, units)
        self.output = nn.Linear(units, settings.topics)

    def forward(self, terms: Ints) -> Tensor:
        tokens = torch.as_tensor(terms, device=device_of(self)).long()
        if self.training:
            tokens = tokens.where(
                torch.rand(tokens.shape, device=tokens.device) > _DROPOUT, UNKNOWN
            )
        vectors = self.embedding(tokens)
        if isinstance(self.hidden, Lstm):
            lengths = tokens.new_full([len(tokens)], tokens.shape[1])
            hidden = self.hidden(vectors, lengths)[0].mean(dim=1)
        else:
            hidden = self.hidden(vectors.mean(dim=1)).tanh()
        return self.output(functional.dropout(hidden, _DROPOUT, self.training))

    def read_programme(self, terms: Ints) -> Tensor:
        return torch.cat([self(terms[at : at + _BATCH]) for at in range(0, len(terms), _BATCH)])


class _Task(TrainingTask):
    def __init__(self, settings: TopicSettings, clusters: Clusters, training: Training) -> None:
        self._settings, self._clusters, self._training = settings, clusters, training
        self._terms, self.states = self._prepared(training.examples)
        self._dev = self._prepared(training.dev)

    def _prepared(self, examples: list[Example]) -> tuple[Ints, Ints]:
        terms = [windows(example.features, self._settings.context_terms) for example in examples]
        return np.concatenate(terms), np.concatenate(list(map(self._clusters.of_blocks, examples)))

    def build(self) -> nn.Module:
        network = TopicNetwork(self._settings, len(self._training.vocabulary))
        vectors = story_vectors(self._training, self._settings.units)
        with torch.no_grad():
            network.embedding.weight.mul_(0.01).add_(torch.from_numpy(vectors))
        return network

    def batches(self, rng: np.random.Generator) -> Iterator[tuple[Ints, Ints]]:
        steps = max(1, self._settings.epoch_blocks // _BATCH)
        for picks in rng.integers(len(self.states), size=(steps, _BATCH)):
            yield self._terms[picks], self.states[picks]

    def loss(self, network: TopicNetwork, batch: tuple[Ints, Ints]) -> Tensor:
        logits = network.read_programme(batch[0])
        return functional.cross_entropy(logits, torch.as_tensor(batch[1], device=logits.device))

    def dev_loss(self, network: TopicNetwork) -> float:
        return self.loss(network, self._dev).item()


def fit(settings: TopicSettings, clusters: Clusters, training: Training) -> Weights:
    task = _Task(settings, clusters, training)
    smoothing = len(task.states) / settings.topics / 10
    counts = np.bincount(task.states, minlength=settings.topics) + smoothing
    log_prior = np.log(counts / counts.sum()).astype(np.float32)
    return {**train_network(task, settings, training), "log_prior": log_prior}


def log_posteriors(settings: TopicSettings, features: Features, weights: Weights) -> Floats:
    network = restored(lambda: TopicNetwork(settings, len(features.vocabulary)), weights)
    with torch.no_grad(), torch_threads(1):
        logits = network.read_programme(windows(features, settings.context_terms))
        return logits.log_softmax(dim=1).numpy()
