"""From torch's layers to the arrays that storyseg.text.titles assembles."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

STEP = 1 / 32  # title_vector_step in cpp/titles/salience.hpp
TERM_FEATURES, PIECE_FEATURES = 15, 14


def as_bytes(vectors: Tensor) -> np.ndarray:
    return (vectors.detach() / STEP).round().clamp(-127, 127).to(torch.int8).numpy()


def as_array(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(), np.uint8)


def one_cycle(model: nn.Module, steps: int, rate: float):
    """A function that takes one step down a loss."""
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)

    def step(loss: Tensor) -> None:
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()

    return step
