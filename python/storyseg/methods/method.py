"""A method: the parts that it runs, and their settings under one set of names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from storyseg import recipes
from storyseg.errors import UsageError
from storyseg.extras import require_extra
from storyseg.methods.fusion import Fusion
from storyseg.methods.parts import (
    Features,
    NativeScorer,
    Part,
    Representation,
    Scorer,
    Scores,
    Shapes,
    Weights,
)
from storyseg.native import core
from storyseg.pretrained.bases import folder_of
from storyseg.settings import ANY_NUMBER, between, configure, setting, settings_of
from storyseg.text import Analyzer, Blocks, Cutter, TermCounts, Vocabulary


@dataclass(frozen=True)
class Penalty:
    penalty: float = setting(
        0.0,
        "the cost of each boundary, so a higher one gives fewer stories; tuned unless it is set",
        ANY_NUMBER,
    )
    longest_span: int = recipes.DEFAULT.longest_span


@dataclass(frozen=True)
class Learning:
    seed: int = setting(0, "the random seed", between(0, 2**32 - 1))
    min_count: int = setting(
        2,
        "the fewest training blocks that a term must occur in to enter the vocabulary",
        between(1, 1e6),
    )
    max_terms: int = setting(50_000, "the most terms that the vocabulary may hold", between(1, 1e7))
    story_words: int = setting(
        400,
        "the typical length of a story in words, used when training has no labelled boundaries",
        between(10, 1e5),
    )


@dataclass(frozen=True)
class Method:
    name: str
    summary: str
    representations: tuple[Representation, ...]
    scorer: Scorer
    search: Penalty = Penalty()
    cutter: Cutter = Cutter()
    analyzer: Analyzer = Analyzer()
    learning: Learning = Learning()
    paper: Mapping[str, Any] = field(default_factory=dict)  # what `preset=paper` sets
    start: str | None = None  # the model that training teaches, if it does not start from nothing

    @property
    def stages(self) -> tuple[Part, ...]:
        return (*self.representations, self.scorer)

    @property
    def parts(self) -> tuple[Any, ...]:
        """Everything that has settings."""
        return (self.cutter, self.analyzer, *self.stages, self.search, self.learning)

    @property
    def needs_training(self) -> bool:
        return bool(self.shapes(terms=1))

    @property
    def recipe(self) -> recipes.Recipe:
        fusion = self.scorer.recipe if isinstance(self.scorer, Fusion) else None
        return recipes.Recipe(
            self.cutter.recipe, self.analyzer.recipe, self.search.longest_span, fusion
        )

    def with_recipe(self, recipe: recipes.Recipe) -> Method:
        scorer = self.scorer
        if isinstance(scorer, Fusion) and recipe.fusion:
            scorer = replace(scorer, recipe=recipe.fusion)
        return replace(
            self,
            scorer=scorer,
            search=replace(self.search, longest_span=recipe.longest_span),
            cutter=replace(self.cutter, recipe=recipe.cutting),
            analyzer=replace(self.analyzer, recipe=recipe.terms),
        )

    def check_installed(self, for_training: bool = False) -> None:
        if any(s.needs_torch or (for_training and s.trains_in_torch) for s in self.stages):
            require_extra("torch", self.name)
        if self.scorer.base:
            folder_of(self.scorer.base)

    def shapes(self, terms: int) -> Shapes:
        return {name: shape for part in self.stages for name, shape in part.shapes(terms).items()}

    def settings(self) -> dict[str, Any]:
        return {name: value for part in self.parts for name, value in settings_of(part).items()}

    def expand_preset(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """`values`, with a `preset` replaced by those of its settings that are not given."""
        others = {name: value for name, value in values.items() if name != "preset"}
        preset = values.get("preset", "default")
        presets = {"default": {}, "paper": self.paper} if self.paper else {"default": {}}
        if not isinstance(preset, str) or preset not in presets:
            raise UsageError(f"{self.name} has no preset {preset!r}, only {' and '.join(presets)}")
        return {**presets[preset], **others}

    def configured(self, values: Mapping[str, Any]) -> Method:
        """A copy with these settings. A name that two parts share is set in both."""
        known = self.settings()
        if unknown := sorted(values.keys() - known.keys()):
            import difflib

            close = difflib.get_close_matches(unknown[0], known, n=1)
            hint = f"did you mean {close[0]}?" if close else f"it has {', '.join(known)}"
            raise UsageError(f"{self.name} has no setting {unknown[0]!r}; {hint}")
        singles = ("scorer", "search", "cutter", "analyzer", "learning")
        changes: dict[str, Any] = {name: configure(getattr(self, name), values) for name in singles}
        representations = tuple(configure(part, values) for part in self.representations)
        return replace(self, representations=representations, **changes)

    def native_scorer(self, vocabulary: Vocabulary, weights: Weights, threads: int) -> core.Scorer:
        """Everything between the terms and the search, as the core's pipeline calls it."""
        if isinstance(self.scorer, NativeScorer):
            return self.scorer.compiled(vocabulary, weights)

        def score(blocks: Blocks, terms: core.Terms) -> Scores:
            counted = TermCounts(terms, self.analyzer.recipe.rarity_reach)
            features = Features(blocks, counted, vocabulary, None, threads)
            for representation in self.representations:
                features = representation.applied(features, weights)
            return self.scorer.score(features, weights)

        return core.Scorer(score)
