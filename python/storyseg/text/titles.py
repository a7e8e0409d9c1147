"""The model behind titles and keywords. It runs in cpp/titles/, and model_building/titles/ fits it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from safetensors.numpy import load_file

from storyseg.native import core

WEIGHTS = Path(__file__).parents[1] / "data" / "titles.safetensors"
_ACTIVATION_BITS = 7


@cache
def title_model() -> core.TitleModel:
    return assembled(load_file(WEIGHTS))


def assembled(parts: Mapping[str, Any]) -> core.TitleModel:
    def text(name: str) -> str:
        return parts[name].tobytes().decode()

    dilations = parts["reader.dilations"].tolist()
    return core.TitleModel(
        core.StringIndex(text("terms")),
        parts["term_vectors"],
        core.Network(parts["salience.entry"], parts["salience.exit"]),
        parts["keys"],
        parts["vectors"],
        core.Network(
            parts["reader.entry"],
            parts["reader.convolutions"],
            dilations,
            [1] * len(dilations),
            parts["reader.exit"],
            _ACTIVATION_BITS,
        ),
        core.Network(parts["judge.entry"], parts["judge.exit"]),
        core.Casing(text("spellings"), text("pairs")),
    )
