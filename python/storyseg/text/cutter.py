"""Transcript → Blocks: the places where a story may begin. The rules are in cpp/text/cutter.cpp."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from storyseg import recipes
from storyseg.native import core
from storyseg.settings import matching, setting
from storyseg.transcript import Transcript

Blocks: TypeAlias = core.Blocks


@dataclass(frozen=True)
class Cutter:
    blocks: str = setting(
        "sentence",
        "where a story may begin: sentence, pause, given (each cue) or words:N (every N words)",
        matching(r"sentence|pause|given|words:[1-9]\d{0,8}", "sentence, pause, given or words:N"),
    )
    recipe: recipes.CuttingRecipe = recipes.DEFAULT.cutting

    def cut(self, transcript: Transcript) -> Blocks:
        return core.Blocks(transcript.cues.columns, transcript.given_blocks, self)
