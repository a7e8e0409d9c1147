"""The network for streams: the whole-file one, taught further on windows that end in mid-speech.

It shares the evidence and the phrase table, and leaves the results on whole files as they are.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
from torch.nn import functional

from storyseg import Model, Programme, Transcript
from storyseg.methods.fusion import NETWORK
from storyseg.methods.neural.fusion_network import FusionNetwork
from storyseg.methods.neural.fusion_training import LOSS_WEIGHTS, Excerpt, as_inputs, targets_of
from storyseg.methods.parts import STREAM, Features
from storyseg.native import core
from storyseg.text import Blocks, Cutter
from storyseg.training.examples import make_example

_WINDOWS, _WINDOWS_IN_A_STEP, _RATE = 150_000, 32, 0.0015
_CONTEXT_WORDS, _DELAY_WORDS = 1200, (50, 150, 150, 300, 800)
_TEACHERS_SHARE = 0.3  # of each target; the whole file's chances are steadier than labels
_CONTEXT_WEIGHT = 0.15  # in the loss, of the blocks that a stream would have decided already


class _Source:
    """One programme, from which windows are cut."""

    def __init__(self, model: Model, scorer: core.Fusion, programme: Programme) -> None:
        self.blocks = model.method.cutter.cut(programme)
        terms = model.method.analyzer.count(self.blocks)
        example = make_example(programme, Features(self.blocks, terms, model.vocabulary), 400)
        labels = targets_of(example, model.method.scorer.recipe.network.nearby_words)
        odds = scorer.network.run(scorer.inputs(self.blocks, terms.native))
        self.targets = labels + _TEACHERS_SHARE * (0.5 + 0.5 * np.tanh(odds / 2) - labels)

    def window(self, rng: np.random.Generator) -> tuple[Blocks, np.ndarray, np.ndarray]:
        """A random window as a stream would see it, its targets, and each block's loss weight."""
        blocks, offsets, delay = self.blocks, self.blocks.word_offsets, rng.choice(_DELAY_WORDS)
        end = rng.integers(len(blocks)) + 1
        first = max(offsets.searchsorted(offsets[end] - delay - _CONTEXT_WORDS, "right") - 1, 0)
        first = max(first, end - 400)
        starts, ends, marks = blocks.starts, blocks.ends, blocks.marks
        cues = [
            [
                blocks.text(at, at + 1),
                *(each if each is None else each[at] for each in (starts, ends)),
                blocks.speaker(at),
                marks[at],
            ]
            for at in range(first, end)
        ]
        if rng.random() < 0.5:
            _break_off(cues[-1], rng.uniform(0.15, 1))
        window = Cutter("given").cut(Transcript(cues, given_blocks=True))
        window.place_in_stream(offsets[first])
        weights = np.where(offsets[end] - offsets[first:end] <= 1.3 * delay, 1, _CONTEXT_WEIGHT)
        return window, self.targets[first:end], weights


def _break_off(cue: list, share: float) -> None:
    text, start, end = cue[:3]
    if (space := text.rfind(" ", 0, round(share * len(text)))) > 0:
        cue[0], cue[2] = text[:space], end and start + (end - start) * space / len(text)


def _excerpts(
    model: Model, programmes: list[Programme], windows: int
) -> Iterator[tuple[Excerpt, np.ndarray]]:
    fusion, rng = model.method.scorer, np.random.default_rng(0)
    scorer = fusion.native_fusion(model.vocabulary, model.weights)
    evidence = core.Evidence(
        fusion.recipe.evidence, model.vocabulary.native, model.weights["vectors"]
    )
    keys = model.weights["phrase_keys"]
    rows, keys_held = np.cumsum(keys != 0, dtype=np.int32) - 1, keys != 0
    draws = np.array(
        [each.weight * len(each.cues) / (1 if each.given_blocks else 13) for each in programmes]
    )
    for programme, count in zip(programmes, rng.multinomial(windows, draws / draws.sum())):
        if not (count and programme.text.strip()):
            continue
        source = _Source(model, scorer, programme)
        for _ in range(count):
            window, targets, weights = source.window(rng)
            if len(window) == len(targets):
                values = evidence.gather(window, model.method.analyzer.native.count(window))
                slots, offsets, scales = core.known_phrases(window, fusion.recipe.phrases, keys)
                kept = keys_held[slots]
                offsets = np.append(0, kept.cumsum(dtype=np.int32))[offsets]
                yield (
                    Excerpt(values.astype(np.float16), rows[slots[kept]], offsets, scales, targets),
                    weights,
                )


def with_stream_network(
    model: Model, programmes: list[Programme], windows: int = _WINDOWS
) -> Model:
    fusion, rng = model.method.scorer, np.random.default_rng(1)
    excerpts, columns = list(_excerpts(model, programmes, windows)), fusion.columns
    torch.manual_seed(0)
    network = FusionNetwork(fusion, model.weights["phrase_keys"])
    network.take(model.weights)
    network.embedding.requires_grad = False
    batches = np.array_split(rng.permutation(len(excerpts)), len(excerpts) // _WINDOWS_IN_A_STEP)
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches), pct_start=0.05)
    for batch in batches:
        chosen, weights = zip(*(excerpts[at] for at in batch))
        chosen = [
            each._replace(evidence=each.evidence.astype(np.float32)).impaired(columns, rng)
            for each in chosen
        ]
        odds = network(as_inputs(chosen, torch.device("cpu")))
        targets = np.concatenate([each.targets for each in chosen])
        shares = ~np.isnan(targets) * LOSS_WEIGHTS * np.concatenate(weights)[:, None]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(
            odds, odds.new_tensor(np.nan_to_num(targets)), odds.new_tensor(shares)
        ).backward()
        optimiser.step()
        schedule.step()
    learnt = network.exported()
    return replace(
        model, weights={**model.weights, **{STREAM + name: learnt[name] for name in NETWORK}}
    )
