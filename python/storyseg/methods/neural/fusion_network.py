"""The fusion network in torch, for training. Its twin for inference is cpp/fusion/network.cpp."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from storyseg.methods.neural.settings import FusionSettings
from storyseg.methods.parts import Weights

_DROPOUT = 0.1


class Inputs(NamedTuple):
    """Several excerpts end to end, with no padding."""

    evidence: Tensor  # a row for each block
    slots: Tensor  # of the phrases that the table has
    offsets: Tensor  # of each bag in `slots`; a block's bags are adjacent
    scales: Tensor  # of each bag
    excerpts: Tensor  # of each block; no convolution reaches from one into another


class FusionNetwork(nn.Module):
    def __init__(self, settings: FusionSettings) -> None:
        super().__init__()
        sizes, channels = settings.recipe.network, settings.recipe.network.channels
        self.dilations, self.step = sizes.dilations, settings.recipe.phrases.step
        self.embedding = nn.Parameter(torch.zeros(sizes.phrase_slots, sizes.phrase_size))
        self.entry = nn.Linear(settings.inputs, channels)
        self.convolutions = nn.ModuleList(nn.Linear(3 * channels, channels) for _ in self.dilations)
        self.exit = nn.Linear(channels, len(settings.outputs))
        with torch.no_grad():
            self.exit.bias.copy_(torch.tensor([-3.0, -1.0, -1.5]))  # about how rare each is

    def forward(self, inputs: Inputs) -> Tensor:
        bags = functional.embedding_bag(inputs.slots, self.embedding, inputs.offsets, mode="sum")
        bags = (bags * inputs.scales[:, None]).view(len(inputs.evidence), -1)
        hidden = self.entry(torch.cat([inputs.evidence, bags], dim=1))
        hidden = functional.dropout(hidden, _DROPOUT, self.training)
        for dilation, convolution in zip(self.dilations, self.convolutions):
            active = functional.dropout(hidden.relu(), _DROPOUT, self.training)
            before, after = (_shifted(active, inputs.excerpts, by) for by in (dilation, -dilation))
            hidden = hidden + convolution(torch.cat([before, active, after], dim=1))
        return self.exit(hidden.relu())

    def exported(self) -> Weights:
        def stacked(*layers: nn.Module) -> np.ndarray:
            states = [layer.state_dict() for layer in layers]
            return torch.cat(
                [part for each in states for part in (each["weight"].T, each["bias"][None])]
            ).numpy()

        steps = (self.embedding.detach() / self.step).round().clamp(-127, 127)
        return {
            "phrases": steps.numpy().astype(np.int8),
            "entry": stacked(self.entry),
            "convolutions": stacked(*self.convolutions),
            "exit": stacked(self.exit),
        }

    def take(self, weights: Weights) -> None:
        """The reverse of `exported`."""
        matrices = [
            weights["entry"],
            *np.split(weights["convolutions"], len(self.dilations)),
            weights["exit"],
        ]
        for layer, matrix in zip([self.entry, *self.convolutions, self.exit], matrices):
            layer.load_state_dict(
                {"weight": torch.tensor(matrix[:-1].T), "bias": torch.tensor(matrix[-1])}
            )
        self.embedding.data = torch.tensor(weights["phrases"] * self.step, dtype=torch.float32)


def _shifted(values: Tensor, excerpts: Tensor, by: int) -> Tensor:
    source = torch.arange(len(values), device=values.device) - by
    inside = (excerpts.roll(by) == excerpts) & (source >= 0) & (source < len(values))
    return values.roll(by, dims=0) * inside[:, None]
