"""Low-rank adapters on a frozen model: each linear layer's weight W acts as W + 2 · up · down."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from storyseg.pretrained.bases import Base, folder_of

_GAIN = 2


class Adapted(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias, self.is_on = layer.weight, layer.bias, True
        inputs = layer.in_features
        self.down = nn.Parameter(torch.randn(rank, inputs) * 0.6 / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = functional.linear(inputs, self.weight, self.bias)
        if not self.is_on:
            return outputs
        return outputs + functional.linear(_GAIN * functional.linear(inputs, self.down), self.up)


def add_adapters(model: nn.Module, parts: Iterable[nn.Module], rank: int) -> None:
    """Freeze `model`, and adapt the linear layers in `parts` of it."""
    model.requires_grad_(False)
    for module in [module for part in parts for module in part.modules()]:
        for name, child in list(module.named_children()):
            if isinstance(child, nn.Linear):
                setattr(module, name, Adapted(child, rank))


@contextmanager
def without_adapters(model: nn.Module) -> Iterator[None]:
    """Switch the adapters off for a while, which gives the base model without a second copy."""
    adapters = [module for module in model.modules() if isinstance(module, Adapted)]
    try:
        for adapter in adapters:
            adapter.is_on = False
        yield
    finally:
        for adapter in adapters:
            adapter.is_on = True


def merge(model: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Fold the adapters among `weights` into a model that has none, and copy the other weights."""
    for name, value in weights.items():
        if name.endswith(".up"):
            weight = model.get_parameter(name.removesuffix("up") + "weight")
            down = weights[name.removesuffix("up") + "down"]
            weight.data = weight.data + _GAIN * value.float() @ down.float()
        elif not name.endswith(".down"):
            model.get_parameter(name).data = value.float()


def loaded(kind: Any, base: Base, **options: Any) -> Any:
    """Load a tokenizer or a network with transformers, silencing its report of unused weights."""
    from transformers.utils import logging

    folder = folder_of(base)
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return kind.from_pretrained(folder, **options)
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()


def quickest_device() -> tuple[torch.device, torch.dtype]:
    """The device and precision to run in: bfloat16, as in training, if the hardware has it."""
    if torch.cuda.is_available():
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.device("cuda"), torch.bfloat16 if is_native else torch.float32
    features = torch.cpu.get_capabilities()
    is_native = any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.device("cpu"), torch.bfloat16 if is_native else torch.float32
