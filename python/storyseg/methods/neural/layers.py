"""Pieces that several networks use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from storyseg.arrays import Floats, unit_rows
from storyseg.methods.parts import Features, Training, Weights

Network = TypeVar("Network", bound=nn.Module)
UNKNOWN = 0  # the id of a term outside the vocabulary; the others are one more than their own


class Lstm(nn.Module):
    """Stacked LSTMs over padded sequences, which the padding cannot affect.

    The backward direction runs forwards over each sequence reversed within its own length. Packed
    sequences would do the same, but on a CPU they miss the fused kernel and are far slower.
    """

    def __init__(self, inputs: int, units: int, layers: int, directions: int) -> None:
        super().__init__()
        self.directions = directions
        widths = [
            inputs if index < directions else units * directions
            for index in range(layers * directions)
        ]
        self.runs = nn.ModuleList(nn.LSTM(width, units, batch_first=True) for width in widths)

    def forward(self, values: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The output at every step, and each direction's last state."""
        rows = torch.arange(len(values), device=values.device)
        steps = torch.arange(values.shape[1], device=values.device)
        reversed_steps = (lengths[:, None] - 1 - steps) % len(steps)
        mirror = (rows[:, None] * len(steps) + reversed_steps).flatten()

        def mirrored(sequences: Tensor) -> Tensor:
            return sequences.flatten(0, 1).index_select(0, mirror).view(sequences.shape)

        for first in range(0, len(self.runs), self.directions):
            outputs = [self.runs[first](values)[0]]
            if self.directions == 2:
                outputs.append(self.runs[first + 1](mirrored(values))[0])
            values = torch.cat([outputs[0], *map(mirrored, outputs[1:])], dim=2)
        return values, torch.cat([output[rows, lengths - 1] for output in outputs], dim=1)


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """Limit torch's CPU threads for a while. Its default of every core slows a small network."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def term_ids(features: Features) -> np.ndarray:
    """The programme's tokens as rows of an embedding."""
    return (features.vocabulary.indices(features.terms) + 1)[features.terms.tokens]


def restored(build: Callable[[], Network], weights: Weights) -> Network:
    """A network for inference. Building it touches no random state, so threads may do it."""
    with torch.device("meta"):
        network = build()
    state = {name: torch.tensor(weights[name]) for name in network.state_dict()}
    network.load_state_dict(state, assign=True)
    return network.eval()


def story_vectors(training: Training, size: int) -> Floats:
    """Term vectors from the stories that terms occur in (latent semantic analysis).

    Terms of one subject start out close, and a term that is everywhere starts out short.
    """
    from scipy.sparse.linalg import svds

    stories = training.story_counts
    stories_with_term = np.bincount(stories.indices, minlength=stories.columns)
    rarities = np.log((stories.rows + 1) / (stories_with_term + 1))
    weighted = stories.with_values(np.log1p(stories.values) * rarities[stories.indices])
    matrix = weighted.unit_rows().to_scipy()
    vectors = np.zeros((stories.columns + 1, size), np.float32)
    if (rank := min(size, min(matrix.shape) - 1)) > 0 and matrix.data.any():
        start = np.random.default_rng(training.seed).random(min(matrix.shape))
        directions = svds(matrix, rank, v0=start, return_singular_vectors="vh")[2].T
        vectors[1:, :rank] = unit_rows(directions) * np.clip(rarities / 3, 0.1, 1)[:, None]
    return vectors * 3
