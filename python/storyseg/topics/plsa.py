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

    After `fit`: `components_` is P(w|z), topics x terms; `embedding_` is P(z|d) of the training
    documents; `objective_` is the log-likelihood before each of the `n_iter_` iterations.
    """

    accelerate: bool = True  # take longer steps where they raise the objective; else the papers' EM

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
    """PLSA whose objective also wants joined documents to have like mixtures (Eq. 9)."""

    regularization: float = 300.0  # λ
    step_size: float = 0.1  # γ
    max_smoothing_steps: int = 200
    decay: float = 0.9  # μ, for the graph that `fit` builds when it is given none

    def fit(
        self, X: Any, y: Any = None, *, graph: Any = None, callback: Callback | None = None
    ) -> LapPLSA:
        """`graph` is symmetric. By default it is Eq. 8 over the rows, within the stories `y`."""
        counts = self._training_counts(X)
        if graph is None:
            graph = sparse_affinity(counts, self.decay, labels=y, threads=self._threads)
        trainer = core.LapPlsa(
            counts,
            self._initial_mixtures(counts),
            self._initial_words(counts),
            Sparse.from_matrix(graph),
            self.regularization,
            self.step_size,
            self.max_smoothing_steps,
            next((n for n in (8, 4, 2) if self.accelerate and n * self.step_size <= 0.9), 1),
        )
        self._iterate(
            lambda: trainer.step(self._threads), callback, lambda: trainer.accepted_runs() > 0
        )
        self._keep(trainer.mixtures(), trainer.words())
        return self
