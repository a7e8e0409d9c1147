"""Latent Dirichlet allocation (Blei et al. 2003)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from storyseg.native import core
from storyseg.topics.base import Callback, TopicModel, has_settled

# While the topics are alike, so are all the mixtures, and an α that is fitted to those would grow
# until it kept them alike for good. So the prior is held to the weight of this many words, until the
# topics have formed. A lower ceiling gives worse topics.
_EARLY_PRIOR_WORDS = 64
_FORMED = 1e-3  # the share by which the bound still changes then


@dataclass(eq=False, kw_only=True)
class LDA(TopicModel):
    """LDA by variational EM, on a documents x terms matrix of counts.

    It has the parameters and methods of `TopicModel`. Its objective is the variational bound.

    Args:
        doc_topic_prior: α, the Dirichlet prior on a document's mixture. By default it is estimated.
        topic_word_prior: A count that is added to each term in each topic.
        inner_iter: The updates of each document's mixture in one iteration.

    Attributes:
        alpha_ (float): After `fit`, the α that was given or estimated.
    """

    doc_topic_prior: float | None = None
    topic_word_prior: float = 0.01
    inner_iter: int = 3

    def fit(self, X: Any, y: Any = None, *, callback: Callback | None = None) -> LDA:
        counts = self._training_counts(X)
        given, start = self.doc_topic_prior, 1 / self.n_components
        trainer = core.Lda(
            counts,
            self._initial_words(counts),
            start if given is None else given,
            given is None,
            self.topic_word_prior,
            self.inner_iter,
        )
        bounds: list[float] = []
        ceiling = _EARLY_PRIOR_WORDS * start if given is None else math.inf

        def step() -> float:
            nonlocal ceiling
            if has_settled(bounds, _FORMED):
                ceiling = math.inf
            trainer.limit_alpha(ceiling)
            bounds.append(trainer.step(self._threads))
            return bounds[-1]

        self._iterate(step, callback, lambda: trainer.alpha() < ceiling)
        gammas = trainer.gammas()
        self._keep(gammas / gammas.sum(axis=1, keepdims=True), trainer.words())
        self.alpha_ = trainer.alpha()
        return self
