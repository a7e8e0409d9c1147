"""Teaching the fusion network, with evidence withheld at random so that it leans on no one kind."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from storyseg.arrays import Floats, Ints, offsets_of, owners
from storyseg.methods.neural.fusion_network import FusionNetwork, Inputs
from storyseg.methods.neural.settings import FusionSettings
from storyseg.methods.neural.trainer import TrainingTask, device_of, train_network
from storyseg.methods.parts import STREAM, Example, Training, Weights
from storyseg.native import core

_BATCH_BLOCKS, _EXCERPT_BLOCKS = 4000, 400
LOSS_WEIGHTS = np.array([1.0, 0.3, 0.3], np.float32)  # for the network's three outputs
# The chance that an excerpt goes without each of these groups of evidence.
_WITHHELD = {
    ("timing",): 0.3,
    ("spelling",): 0.1,
    ("marks", "turns", "speakers"): 0.25,
    ("speakers",): 0.09,
    ("meaning",): 0.04,
    ("place",): 0.15,
}
_ALL_PHRASES_WITHHELD, _PHRASE_WITHHELD = 0.1, 0.4
_FOREIGN = 0.04  # the chance to mimic an unknown language: no word vectors, and few phrases
_ALL_CAPITALS = 0.06  # the chance to mimic captions in capitals, lest those come to mean one show


class Excerpt(NamedTuple):
    """Some or all of a programme, as the network and its loss take it."""

    evidence: Floats
    rows: Ints  # the row of the network's table for each phrase
    offsets: Ints
    scales: Floats
    targets: Floats  # blocks x OUTPUTS; NaN where unknown

    @classmethod
    def of(
        cls, example: Example, settings: FusionSettings, evidence: core.Evidence, keys: Ints
    ) -> Excerpt:
        blocks, recipe = example.features.blocks, settings.recipe
        slots, offsets, scales = core.known_phrases(blocks, recipe.phrases, keys)
        kept = keys[slots] != 0  # a phrase whose hash is 0 matches an empty slot
        return cls(
            evidence.gather(blocks, example.features.terms.native),
            np.cumsum(keys != 0, dtype=np.int32)[slots[kept]] - 1,
            offsets_of(kept)[offsets],
            scales,
            targets_of(example, recipe.network.nearby_words),
        )

    def part(self, first: int, end: int) -> Excerpt:
        offsets = self.offsets[core.BAGS_PER_BLOCK * first : core.BAGS_PER_BLOCK * end + 1]
        scales = self.scales[core.BAGS_PER_BLOCK * first : core.BAGS_PER_BLOCK * end]
        rows = self.rows[offsets[0] : offsets[-1]]
        return Excerpt(
            self.evidence[first:end], rows, offsets - offsets[0], scales, self.targets[first:end]
        )

    def impaired(self, columns: dict[str, slice], rng: np.random.Generator) -> Excerpt:
        """A copy with some groups of evidence and some phrases withheld at random."""
        evidence = self.evidence.copy()
        is_foreign = rng.random() < _FOREIGN
        for names, chance in _WITHHELD.items():
            if rng.random() < chance or (is_foreign and "meaning" in names):
                for name in names:
                    evidence[:, columns[name]] = 0
        if rng.random() < _ALL_CAPITALS:
            evidence[:, columns["spelling"]][:, :2] = 0.92, 1  # words of one letter do not count
        lost = _PHRASE_WITHHELD
        if is_foreign:
            lost = 0.85
        elif rng.random() < _ALL_PHRASES_WITHHELD:
            lost = 1
        kept = rng.random(len(self.rows), np.float32) > lost
        scales = self.scales / np.float32(1 - _PHRASE_WITHHELD)
        targets = self.targets
        if lost > _PHRASE_WITHHELD:  # only its words can show that a block sells, teases or credits
            targets = targets * np.array([1, 1, 0], np.float32)
        return Excerpt(evidence, self.rows[kept], offsets_of(kept)[self.offsets], scales, targets)


def targets_of(example: Example, nearby_words: int) -> Floats:
    """For each block: whether it opens a story, is near a boundary, and is of the kind `other`."""
    places, truth = example.features.blocks.word_offsets[:-1], example.true_offsets
    before = np.searchsorted(truth, places - nearby_words)
    nearby = np.searchsorted(truth, places + nearby_words, "right") > before
    kinds = example.kinds or [None] * len(example.edges)
    is_other = np.array([np.nan if kind is None else kind == "other" for kind in kinds], float)
    targets = np.column_stack((example.opens_story, nearby, is_other[owners(example.edges)]))
    targets[0, :2] = np.nan  # the first block starts a story whatever the network says
    return targets.astype(np.float32)


def as_inputs(excerpts: list[Excerpt], device: torch.device) -> Inputs:
    edges = offsets_of([len(each.targets) for each in excerpts])
    arrays = (
        np.concatenate([each.evidence for each in excerpts]),
        np.concatenate([each.rows for each in excerpts]).astype(np.int64),
        offsets_of(np.concatenate([np.diff(each.offsets) for each in excerpts]))[:-1],
        np.concatenate([each.scales for each in excerpts]),
        edges[owners(edges)],
        edges[owners(edges) + 1],
    )
    return Inputs(*(torch.as_tensor(array, device=device) for array in arrays))


class _Task(TrainingTask):
    embedding_rate = 0.5
    weight_decay = 0.1

    def __init__(self, settings: FusionSettings, training: Training) -> None:
        self._settings, self._start = settings, training.start
        self.epoch_steps = max(1, settings.epoch_blocks // _BATCH_BLOCKS)
        self._columns, self.keys = settings.columns, _phrase_keys(settings, training)
        vocabulary, vectors = training.vocabulary.native, self._start["vectors"]
        evidence = core.Evidence(settings.recipe.evidence, vocabulary, vectors)
        self._programmes = [Excerpt.of(e, settings, evidence, self.keys) for e in training.examples]
        self._dev = [Excerpt.of(each, settings, evidence, self.keys) for each in training.dev]
        self._dev_weights = [each.weight * len(each.features.blocks) for each in training.dev]
        sizes = np.array([len(each.targets) for each in self._programmes])
        weights = np.array([each.weight for each in training.examples])
        draws = weights * np.maximum(sizes / _EXCERPT_BLOCKS, 1)
        self._thresholds = np.cumsum(draws / draws.sum())[:-1]

    def build(self) -> FusionNetwork:
        network = FusionNetwork(self._settings, self.keys, self._start.get("phrase_meanings"))
        if "entry" in self._start:
            network.take(self._start)
        return network

    def batches(self, rng: np.random.Generator) -> Iterator[list[Excerpt]]:
        for _ in range(self.epoch_steps):
            batch: list[Excerpt] = []
            while sum(len(each.targets) for each in batch) < _BATCH_BLOCKS:
                each = self._programmes[np.searchsorted(self._thresholds, rng.random())]
                spare = max(len(each.targets) - _EXCERPT_BLOCKS, 0)
                drawn = rng.integers(-_EXCERPT_BLOCKS // 3, spare + _EXCERPT_BLOCKS // 3)
                first = int(np.clip(drawn, 0, spare))
                batch.append(each.part(first, first + _EXCERPT_BLOCKS).impaired(self._columns, rng))
            yield batch

    def rate(self, step: int) -> float:
        steps = self.epoch_steps * self._settings.epochs
        return min((step + 1) / min(50, steps / 10), 1, 1.5 * (1 - step / steps) + 0.01)

    def loss(self, network: FusionNetwork, batch: list[Excerpt]) -> Tensor:
        logits = network(as_inputs(batch, device_of(network)))
        targets = np.concatenate([each.targets for each in batch])
        weights = logits.new_tensor(~np.isnan(targets) * LOSS_WEIGHTS)
        return functional.binary_cross_entropy_with_logits(
            logits, logits.new_tensor(np.nan_to_num(targets)), weights
        )

    def dev_loss(self, network: FusionNetwork) -> float:
        losses = [self.loss(network, [each]).item() for each in self._dev]
        return float(np.average(losses, weights=self._dev_weights))


def _phrase_keys(settings: FusionSettings, training: Training) -> Ints:
    """The starting model's phrases, plus those common in training. A rare one would overfit."""
    if "phrase_meanings" in training.start:  # a new phrase would have no meaning vector
        return training.start["phrase_keys"]
    recipe, slots = settings.recipe.phrases, settings.recipe.network.phrase_slots
    found = [
        np.unique(core.phrase_hashes(each.features.blocks, recipe)) for each in training.examples
    ]
    hashes, programmes = np.unique(np.concatenate(found), return_counts=True)
    is_common = programmes >= int(np.clip(np.sqrt(len(found)) / 3, 2, 30))
    commonest_first = hashes[is_common][np.argsort(-programmes[is_common], kind="stable")]
    taken, winners = np.unique(core.phrase_slots(commonest_first, slots), return_index=True)
    keys = training.start.get("phrase_keys", np.zeros(slots, np.uint32)).copy()
    keys[taken] = commonest_first[winners]
    return keys


def fit(settings: FusionSettings, training: Training) -> Weights:
    task = _Task(settings, training)
    state = train_network(task, settings, training)
    with torch.random.fork_rng([]):
        network = task.build()
    network.load_state_dict(
        {name: torch.from_numpy(array) for name, array in state.items()}, assign=True
    )
    kept = {k: v for k, v in training.start.items() if k == "vectors" or k.startswith(STREAM)}
    return {**network.exported(), **kept}
