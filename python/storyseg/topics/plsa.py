"""PLSA (Hofmann 1999) and its graph-regularised form (Cai et al. 2008, Chen et al. 2017)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from storyseg.arrays import Floats, Sparse
from storyseg.kernels import sparse_affinity
from storyseg.native import core
from storyseg.topics.base import Callback, TopicModel

Self = TypeVar("Self", bound="PLSA")


@dataclass(eq=False, kw_only=True)
class PLSA(TopicModel):
    """Probabilistic latent semantic analysis by EM, on a documents x terms matrix of counts.

    It has the parameters and methods of `TopicModel`. Its objective is the log-likelihood.

    Args:
        accelerate: Take longer steps than EM's where they raise the objective, which needs fewer
            iterations. `False` gives the plain updates of the papers.
    """

    accelerate: bool = True

    def fit(self: Self, X: Any, y: Any = None, *, callback: Callback | None = None) -> Self:
        counts = self._training_counts(X)
        trainer = core.Plsa(
            counts, self._initial_mixtures(counts), self._initial_words(counts), self.accelerate
        )
        self._iterate(lambda: trainer.step(self._threads), callback)
        self._keep(trainer.mixtures(), trainer.words())
        return self

    def _initial_mixtures(self, counts: Sparse) -> Floats:
        return np.full((counts.rows, self.n_components), 1 / self.n_components, np.float32)


@dataclass(eq=False, kw_only=True)
class LapPLSA(PLSA):
    """Graph-regularised PLSA, which gives similar mixtures of topics to related documents.

    A graph says which documents are related. The objective is the log-likelihood, minus a penalty
    for differences between the mixtures of documents that the graph joins (Eq. 9 of Chen et al.).
    Each iteration reduces the penalty by smoothing steps, which move each document's mixture towards
    those of its neighbours.

    It has the parameters and methods of `PLSA`. Here `accelerate` lengthens the smoothing steps.

    Args:
        regularization: λ, the weight of the penalty.
        step_size: γ, the share of the way to its neighbours' mean that a document moves in one
            smoothing step.
        max_smoothing_steps: The most such steps in one iteration.
        decay: μ, the factor by which an edge of the default graph weakens with each row between
            its two documents.
    """

    regularization: float = 300.0
    step_size: float = 0.1
    max_smoothing_steps: int = 200
    decay: float = 0.9

    def fit(
        self,
        X: Any,
        y: Any = None,
        *,
        stories: Any = None,
        graph: Any = None,
        callback: Callback | None = None,
    ) -> LapPLSA:
        """Learn the topics.

        Args:
            X: The counts. For the default graph, the rows must be in the order of the text.
            y: Ignored, so that a pipeline's class labels cannot leak into the topics.
            stories: A label for each row. The default graph then joins only rows of one story.
            graph: Symmetric weights between the rows. By default it is `kernels.affinity` of `X`.
            callback: Called as `callback(iteration, objective)` after each iteration.
        """
        if stories is not None and graph is not None:
            raise ValueError(
                "give stories or a graph, not both: stories only shape the default graph"
            )
        counts = self._training_counts(X)
        if graph is None:
            graph = sparse_affinity(counts, self.decay, labels=stories, threads=self._threads)
        trainer = core.LapPlsa(
            counts,
            self._initial_mixtures(counts),
            self._initial_words(counts),
            Sparse.from_matrix(graph),
            self.regularization,
            self.step_size,
            self.max_smoothing_steps,
            self._first_stride(),
        )
        self._iterate(
            lambda: trainer.step(self._threads), callback, lambda: trainer.accepted_runs() > 0
        )
        self._keep(trainer.mixtures(), trainer.words())
        return self

    def _first_stride(self) -> int:
        """How many smoothing steps are tried as one. Together they must not overshoot the mean."""
        fitting = (stride for stride in (8, 4, 2) if stride * self.step_size <= 0.9)
        return next(fitting, 1) if self.accelerate else 1
