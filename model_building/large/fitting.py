"""What the training of both adapters shares."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor, nn

from storyseg.progress import Progress

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def fitted(
    model: nn.Module,
    loss_of_a_batch: Callable[[], Tensor],
    steps: int,
    *,
    rate: float,
    decay: float,
    warm_up: int,
) -> dict[str, Tensor]:
    """The weights that are not frozen, after training."""
    learnt = {
        name: each for name, each in model.to(DEVICE).named_parameters() if each.requires_grad
    }
    optimiser = torch.optim.AdamW(learnt.values(), rate, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, 1.02 - step / steps)
    )
    model.train()
    progress = Progress(True)
    for step in progress.track(range(steps), "Training"):
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            loss = loss_of_a_batch()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(learnt.values(), 1.0)
        optimiser.step()
        schedule.step()
        if step % 100 == 0 or step == steps - 1:
            progress.say(f"Step {step + 1}: loss {loss.item():.3f}")
    return {name: each.detach().half().cpu().contiguous() for name, each in learnt.items()}
