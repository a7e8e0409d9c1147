"""Teaching the fusion network, with evidence withheld at random so that it leans on no one kind."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from storyseg.arrays import Floats, Ints, offsets_of, owners
from storyseg.methods.neural.fusion_network import FusionNetwork, Inputs
from storyseg.methods.neural.settings import FusionSettings
from storyseg.methods.neural.trainer import TrainingTask, device_of, train_network
from storyseg.methods.parts import Example, Training, Weights
from storyseg.native import core

_BATCH_BLOCKS, _EXCERPT_BLOCKS = 1500, 130
_LOSS_WEIGHTS = np.array([1.0, 0.3, 0.3], np.float32)  # of each output
# The chance that an excerpt goes without each group of evidence.
_WITHHELD = {"timing": 0.3, "spelling": 0.15, "marks": 0.3, "meaning": 0.05}
_ALL_PHRASES_WITHHELD, _PHRASE_WITHHELD = 0.2, 0.4
_FOREIGN = 0.1  # no word vectors, and a few phrases that match by chance
_TURNS_INVENTED = 0.25
_ALL_CAPITALS = 0.12  # so that capitals do not come to mean one show


class Excerpt(NamedTuple):
    """Some or all of a programme, as the network and its loss take it."""

    evidence: Floats
    slots: Ints
    offsets: Ints
    scales: Floats
    targets: Floats  # blocks x OUTPUTS; NaN where unknown

    @classmethod
    def of(
        cls, example: Example, settings: FusionSettings, evidence: core.Evidence, keys: Ints
    ) -> Excerpt:
        blocks, recipe = example.features.blocks, settings.recipe
        return cls(
            evidence.gather(blocks, example.features.terms.native),
            *core.known_phrases(blocks, recipe.phrases, keys),
            _targets(example, recipe.network.nearby_words),
        )

    def part(self, first: int, end: int) -> Excerpt:
        offsets = self.offsets[core.BAGS_PER_BLOCK * first : core.BAGS_PER_BLOCK * end + 1]
        scales = self.scales[core.BAGS_PER_BLOCK * first : core.BAGS_PER_BLOCK * end]
        slots = self.slots[offsets[0] : offsets[-1]]
        return Excerpt(
            self.evidence[first:end], slots, offsets - offsets[0], scales, self.targets[first:end]
        )

    def impaired(self, columns: dict[str, slice], rng: np.random.Generator) -> Excerpt:
        evidence = self.evidence.copy()
        is_foreign = rng.random() < _FOREIGN
        for name, chance in _WITHHELD.items():
            if rng.random() < chance or (is_foreign and name == "meaning"):
                evidence[:, columns[name]] = 0
        if rng.random() < _ALL_CAPITALS:
            evidence[:, columns["spelling"]][:, :2] = 0.92, 1  # words of one letter do not count
        marks = evidence[:, columns["marks"]]
        if rng.random() < _TURNS_INVENTED:
            # Few labelled shows have speakers, and turns must not come to mean "a meeting".
            chances = np.where(self.targets[:, 0] == 1, rng.uniform(0.5, 1), rng.uniform(0.1, 0.5))
            marks[rng.random(len(marks)) < chances, :2] = 1
        lost = (
            0.8 if is_foreign else 1 if rng.random() < _ALL_PHRASES_WITHHELD else _PHRASE_WITHHELD
        )
        kept = rng.random(len(self.slots)) > lost
        slots = rng.permutation(self.slots[kept]) if is_foreign else self.slots[kept]
        scales = self.scales / np.float32(1 - _PHRASE_WITHHELD)
        return Excerpt(evidence, slots, offsets_of(kept)[self.offsets], scales, self.targets)


def _targets(example: Example, nearby_words: int) -> Floats:
    places = example.features.blocks.word_offsets[:-1]
    truth = example.true_offsets
    nearby = np.searchsorted(truth, places + nearby_words, "right") > np.searchsorted(
        truth, places - nearby_words
    )
    kinds = [
        np.nan if kind is None else kind == "other"
        for kind in example.kinds or [None] * len(example.edges)
    ]
    targets = np.column_stack(
        (example.opens_story, nearby, np.array(kinds, float)[owners(example.edges)])
    )
    targets[0, :2] = np.nan  # the first block starts a story whatever the network says
    return targets.astype(np.float32)


def as_inputs(excerpts: list[Excerpt], device: torch.device) -> Inputs:
    arrays = (
        np.concatenate([each.evidence for each in excerpts]),
        np.concatenate([each.slots for each in excerpts]).astype(np.int64),
        offsets_of(np.concatenate([np.diff(each.offsets) for each in excerpts]))[:-1],
        np.concatenate([each.scales for each in excerpts]),
        owners(offsets_of([len(each.targets) for each in excerpts])),
    )
    return Inputs(*(torch.as_tensor(array, device=device) for array in arrays))


class _Task(TrainingTask):
    embedding_rate = 0.5
    averaged_steps = 300

    def __init__(self, settings: FusionSettings, training: Training) -> None:
        self._settings, self._start = settings, training.start
        self._columns, self.keys = settings.columns, _phrase_keys(settings, training)
        vocabulary = training.examples[0].features.vocabulary
        evidence = core.Evidence(
            settings.recipe.evidence, vocabulary.native, self._start["vectors"]
        )
        self._programmes, self._dev = (
            [Excerpt.of(each, settings, evidence, self.keys) for each in part]
            for part in (training.examples, training.dev)
        )
        self._dev_weights = [each.weight * len(each.features.blocks) for each in training.dev]
        sizes = np.array([len(each.targets) for each in self._programmes])
        draws = np.array([each.weight for each in training.examples]) * np.maximum(
            sizes / _EXCERPT_BLOCKS, 1
        )
        self._thresholds = np.cumsum(draws / draws.sum())[:-1]

    def build(self) -> nn.Module:
        network = FusionNetwork(self._settings)
        if "entry" in self._start:
            network.take(self._start)
            network.embedding.data[torch.from_numpy(self.keys != self._start["phrase_keys"])] = 0
        return network

    def batches(self, rng: np.random.Generator) -> Iterator[list[Excerpt]]:
        for _ in range(max(1, self._settings.epoch_blocks // _BATCH_BLOCKS)):
            batch: list[Excerpt] = []
            while sum(len(each.targets) for each in batch) < _BATCH_BLOCKS:
                each = self._programmes[np.searchsorted(self._thresholds, rng.random())]
                spare = max(len(each.targets) - _EXCERPT_BLOCKS, 0)
                first = int(
                    np.clip(
                        rng.integers(-_EXCERPT_BLOCKS // 3, spare + _EXCERPT_BLOCKS // 3), 0, spare
                    )
                )
                batch.append(each.part(first, first + _EXCERPT_BLOCKS).impaired(self._columns, rng))
            yield batch

    def loss(self, network: FusionNetwork, batch: list[Excerpt]) -> Tensor:
        logits = network(as_inputs(batch, device_of(network)))
        targets = np.concatenate([each.targets for each in batch])
        weights = logits.new_tensor(~np.isnan(targets) * _LOSS_WEIGHTS)
        return functional.binary_cross_entropy_with_logits(
            logits, logits.new_tensor(np.nan_to_num(targets)), weights
        )

    def dev_loss(self, network: FusionNetwork) -> float:
        return float(
            np.average(
                [self.loss(network, [each]).item() for each in self._dev],
                weights=self._dev_weights,
            )
        )


def _phrase_keys(settings: FusionSettings, training: Training) -> Ints:
    """The start's keys, with those of the phrases that recur: another would only name one story."""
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
    with torch.device("meta"):
        network = FusionNetwork(settings)
    network.load_state_dict(
        {name: torch.from_numpy(array) for name, array in state.items()}, assign=True
    )
    return {**network.exported(), "phrase_keys": task.keys, "vectors": training.start["vectors"]}
