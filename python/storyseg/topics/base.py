"""What the topic models share: parameters, checks, the random start and the outer loop."""

from __future__ import annotations

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeVar

import numpy as np

from storyseg.arrays import Floats, Sparse
from storyseg.native import core, thread_count

Self = TypeVar("Self", bound="TopicModel")
Callback = Callable[[int, float], None]


@dataclass(eq=False)
class TopicModel(ABC):
    n_components: int = 64
    _: KW_ONLY
    max_iter: int = 100
    tol: float = 1e-4  # stop when the objective changes by less than this share
    n_jobs: int | None = None  # one thread; -1 takes every core. It changes no result.
    random_state: Any = 0
    fold_in_iter: int = 15  # steps that place an unseen document

    @abstractmethod
    def fit(self: Self, X: Any, y: Any = None, *, callback: Callback | None = None) -> Self:
        """Learn from documents x terms counts, calling `callback(iteration, objective)`."""

    def fit_transform(self, X: Any, y: Any = None, **fit_params: Any) -> Floats:
        return self.fit(X, y, **fit_params).embedding_

    def transform(self, X: Any, *, graph: Any = None, smoothing: float = 0.3) -> Floats:
        """Fold documents in. With a graph, each step moves them towards their neighbours' mean."""
        counts = self._unseen_counts(X)
        edges = None if graph is None else Sparse.from_matrix(graph)
        words, alpha = self.components_.T, getattr(self, "alpha_", 0.0)
        return core.fold_in(
            counts, words, self.fold_in_iter, alpha, edges, smoothing, self._threads
        )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def set_params(self: Self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, from version 1.6, so the import is no dependency."""
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        inputs = InputTags(sparse=True, positive_only=True)
        return Tags(None, TargetTags(required=False), TransformerTags(), input_tags=inputs)

    @property
    def _threads(self) -> int:
        return thread_count(self.n_jobs or 1)

    def _training_counts(self, matrix: Any) -> Sparse:
        if self.n_components < 1 or self.max_iter < 1:
            raise ValueError("n_components and max_iter must be positive")
        counts = _checked(matrix)
        if not counts.values.any():
            raise ValueError("there is nothing to fit: every count is zero")
        return counts

    def _unseen_counts(self, matrix: Any) -> Sparse:
        if not hasattr(self, "components_"):
            raise ValueError(f"this {type(self).__name__} is not fitted yet: call fit first")
        counts = _checked(matrix)
        if counts.columns != self.n_features_in_:
            raise ValueError(f"expected {self.n_features_in_} terms, not {counts.columns}")
        return counts

    def _initial_words(self, counts: Sparse) -> Floats:
        """terms x topics: the corpus's own frequencies, each nudged at random."""
        noise = np.random.default_rng(self.random_state).random(
            (counts.columns, self.n_components), np.float32
        )
        frequencies = np.bincount(counts.indices, counts.values, counts.columns)[:, None]
        words = (frequencies / frequencies.sum() + 1e-10) * (0.5 + noise)
        return (words / words.sum(axis=0)).astype(np.float32)

    def _iterate(
        self,
        step: Callable[[], float],
        callback: Callback | None,
        may_stop: Callable[[], bool] = lambda: True,
    ) -> None:
        """Step until the objective settles, and record it in `objective_`."""
        history: list[float] = []
        while len(history) < self.max_iter:
            history.append(step())
            if callback:
                callback(len(history), history[-1])
            if has_settled(history, self.tol) and may_stop():
                break
        self.objective_ = history
        self.n_iter_ = len(history)

    def _keep(self, mixtures: Floats, words: Floats) -> None:
        self.embedding_ = mixtures
        self.components_ = words.T
        self.n_features_in_ = len(words)


def has_settled(objectives: list[float], tolerance: float) -> bool:
    """Whether the last iteration changed the objective by less than this share.

    EM also creeps at first, while the topics are still alike, so it must have been quicker before.
    """
    gains = np.diff(objectives[1:])
    if len(gains) < 2:
        return False
    return bool(abs(gains[-1]) < min(tolerance * abs(objectives[-1]), gains[:-1].max()))


def _checked(matrix: Any) -> Sparse:
    counts = Sparse.from_matrix(matrix)
    # Past this, count / probability could overflow single precision.
    if not ((counts.values >= 0) & (counts.values <= 1e12)).all():
        raise ValueError("counts must be numbers from 0 to 1e12")
    return counts
