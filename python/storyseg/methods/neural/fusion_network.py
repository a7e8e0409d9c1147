"""The fusion network in torch, for training. Its twin for inference is cpp/fusion/network.cpp."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from storyseg.arrays import Floats, Ints
from storyseg.methods.neural.settings import FusionSettings
from storyseg.methods.parts import Weights

_DROPOUT = 0.18
_OWN_SHARE = 0.2  # the weight of a phrase's own free vector, beside the map of its meaning


class Inputs(NamedTuple):
    """Several excerpts end to end, with no padding."""

    evidence: Tensor  # a row for each block
    rows: Tensor  # the table's row for each phrase that it has
    offsets: Tensor  # where each bag starts in `rows`; a block's bags are adjacent
    scales: Tensor  # the factor on each bag's sum
    firsts: Tensor  # for each block, where its excerpt starts, so that no convolution leaves that
    ends: Tensor  # for each block, where its excerpt ends


class FusionNetwork(nn.Module):
    """A dilated convolutional network over blocks, with a vector for each phrase in `keys`.

    `meanings` holds a sentence encoder's vector for each slot's phrase. If it is given, a phrase's
    vector is mostly a learnt linear map of that. So a phrase learns from all that mean the same, in
    any language, and the network does not learn one show by heart.
    """

    def __init__(
        self, settings: FusionSettings, keys: Ints, meanings: Floats | None = None
    ) -> None:
        super().__init__()
        sizes, channels = settings.recipe.network, settings.recipe.network.channels
        self.reaches = list(zip(sizes.dilations, sizes.every_span))
        self.step = settings.recipe.phrases.step
        self.keys, self.slots = keys, np.flatnonzero(keys)
        self.embedding = nn.Parameter(torch.zeros(len(self.slots), sizes.phrase_size))
        self.entry = nn.Linear(settings.inputs, channels)
        self.convolutions = nn.ModuleList(nn.Linear(3 * channels, channels) for _ in self.reaches)
        self.exit = nn.Linear(channels, len(settings.outputs))
        with torch.no_grad():
            self.exit.weight *= 0.3
            self.exit.bias.copy_(torch.tensor([-3.5, -1.5, -2.0]))  # about how rare each is
        self.tied = None if meanings is None else _TiedRows(meanings[self.slots], sizes.phrase_size)

    def table(self) -> Tensor:
        return self.embedding if self.tied is None else _OWN_SHARE * self.embedding + self.tied()

    def forward(self, inputs: Inputs) -> Tensor:
        bags = functional.embedding_bag(inputs.rows, self.table(), inputs.offsets, mode="sum")
        bags = (bags * inputs.scales[:, None]).view(len(inputs.evidence), -1)
        hidden = self.entry(torch.cat([inputs.evidence, bags], dim=1))
        masks = self._dropout_masks(hidden)
        hidden = hidden * next(masks)
        for (dilation, span), convolution in zip(self.reaches, self.convolutions):
            active = hidden.relu() * next(masks)
            before, after = _sides(active, inputs, dilation, span)
            hidden = hidden + convolution(torch.cat([before, active, after], dim=1))
        return self.exit(hidden.relu())

    def _dropout_masks(self, hidden: Tensor) -> Iterator[Tensor]:
        """A mask for each layer. They are shifts of one draw, which costs as much as a layer."""
        layers, chance = len(self.reaches) + 1, _DROPOUT if self.training else 0
        draw = torch.rand(len(hidden) + layers, hidden.shape[1], device=hidden.device)
        mask = (draw >= chance) / (1 - chance)
        return (mask[layer : layer + len(hidden)] for layer in range(layers))

    def exported(self) -> Weights:
        """The weights as the core takes them."""
        phrases = np.zeros((len(self.keys), self.embedding.shape[1]), np.int8)
        phrases[self.slots] = (self.table().detach() / self.step).round().clamp(-127, 127).numpy()
        return {
            "phrases": phrases,
            "phrase_keys": self.keys,
            "entry": stacked(self.entry),
            "convolutions": stacked(*self.convolutions),
            "exit": stacked(self.exit),
        }

    def take(self, weights: Weights) -> None:
        """Load weights that `exported` gave. A slot that held another phrase starts at zero."""
        convolutions = np.split(weights["convolutions"], len(self.reaches))
        matrices = [weights["entry"], *convolutions, weights["exit"]]
        for layer, matrix in zip([self.entry, *self.convolutions, self.exit], matrices):
            weight, bias = torch.tensor(matrix[:-1].T), torch.tensor(matrix[-1])
            layer.load_state_dict({"weight": weight, "bias": bias})
        rows = (weights["phrases"] * (weights["phrase_keys"] == self.keys)[:, None])[self.slots]
        self.embedding.data = torch.tensor(rows * self.step, dtype=torch.float32)


def stacked(*layers: nn.Module) -> np.ndarray:
    """Linear layers as the core takes them: each is inputs x outputs, and then a row of biases."""
    states = [layer.state_dict() for layer in layers]
    parts = [part for each in states for part in (each["weight"].T, each["bias"][None])]
    return torch.cat(parts).numpy()


class _TiedRows(nn.Module):
    """`meanings` is rows x bags x size, and zero outside the bag that a row's phrase goes in."""

    def __init__(self, meanings: Floats, size: int) -> None:
        super().__init__()
        bags = abs(meanings).sum(axis=2).argmax(axis=1)
        self.parts = [torch.tensor(meanings[bags == bag, bag]) for bag in range(meanings.shape[1])]
        self.places = torch.tensor(bags.argsort(kind="stable").argsort())
        self.maps = nn.Parameter(torch.randn(*meanings.shape[1:], size) * 0.01)

    def forward(self) -> Tensor:
        rows = torch.cat([part.to(own.device) @ own for part, own in zip(self.parts, self.maps)])
        return rows.index_select(0, self.places.to(rows.device))


def _sides(values: Tensor, inputs: Inputs, dilation: int, span: int) -> tuple[Tensor, Tensor]:
    """The means of `span` rows from `dilation` before and after outwards, within the excerpt."""
    at = torch.arange(len(values), device=values.device)
    if span == 1:
        return (
            values.roll(dilation, 0) * (at - dilation >= inputs.firsts)[:, None],
            values.roll(-dilation, 0) * (at + dilation < inputs.ends)[:, None],
        )
    # Along contiguous rows, the running sum is several times as fast.
    sums = functional.pad(values.T.contiguous().cumsum(1).T, (0, 0, 1, 0)).contiguous()

    def means(start: Tensor) -> Tensor:
        first, end = (edge.clamp(inputs.firsts, inputs.ends) for edge in (start, start + span))
        totals = sums.index_select(0, end) - sums.index_select(0, first)
        return totals / (end - first).clamp(min=1)[:, None]

    return means(at - dilation - span + 1), means(at + dilation)
