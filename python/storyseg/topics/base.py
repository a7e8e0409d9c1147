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
    """The parameters and methods that `PLSA`, `LapPLSA` and `LDA` share.

    Args:
        n_components: The number of topics.
        max_iter: The most iterations that `fit` takes.
        tol: `fit` stops when an iteration changes the objective by less than this share.
        n_jobs: The number of CPU threads: one by default, and -1 for every core. It changes no result.
        random_state: The seed of the random start.
        fold_in_iter: The iterations in which `transform` fits a document's mixture of topics.

    Attributes:
        components_ (ndarray): After `fit`, each topic's distribution P(w|z), as topics × terms.
        embedding_ (ndarray): The mixtures P(z|d) of the training documents, as documents × topics.
        objective_ (list[float]): The objective at the start of each iteration. It never falls,
            beyond the rounding of single precision.
        n_iter_ (int): The number of iterations that were run.
    """

    n_components: int = 64
    _: KW_ONLY
    max_iter: int = 100
    tol: float = 1e-4
    n_jobs: int | None = None
    random_state: Any = 0
    fold_in_iter: int = 15

    @abstractmethod
    def fit(self: Self, X: Any, y: Any = None, *, callback: Callback | None = None) -> Self:
        """Learn the topics from the counts `X`. `y` is ignored.

        `callback(iteration, objective)` is called after each iteration.
        """

    def fit_transform(self, X: Any, y: Any = None, **fit_params: Any) -> Floats:
        """Fit, and return `embedding_`: the mixtures that the training itself ended with."""
        return self.fit(X, y, **fit_params).embedding_

    def transform(self, X: Any, *, graph: Any = None, smoothing: float = 0.3) -> Floats:
        """The mixture of topics of each new document, with the topics held fixed.

        Args:
            X: The documents' counts.
            graph: Weights between those documents, such as `kernels.affinity` gives.
            smoothing: With a graph, each iteration moves a document this share of the way to the
                mean of its neighbours.
        """
        counts = self._unseen_counts(X)
        edges = None if graph is None else Sparse.from_matrix(graph)
        words, alpha = self.components_.T, getattr(self, "alpha_", 0.0)
        return core.fold_in(
            counts, words, self.fold_in_iter, alpha, edges, smoothing, self._threads
        )

    def score(self, X: Any, y: Any = None) -> float:
        """How well the topics predict the documents `X`, as a log-likelihood: higher is better.

        Each document's mixture is fitted to a random half of its words, and the other half is
        scored. So more topics do not win merely by fitting the very words that are scored.
        The halves depend only on `X`. `y` is ignored.
        """
        counts, rng = self._unseen_counts(X), np.random.default_rng(0)
        fractions, wholes = np.modf(counts.values)
        seen = rng.binomial(wholes.astype(np.int64), 0.5) + fractions * rng.integers(
            2, size=len(wholes)
        )
        mixtures = self.transform(counts.with_values(seen))
        held_out = counts.with_values(np.maximum(counts.values - seen, 0))
        # A step of PLSA returns the log-likelihood at the parameters that it starts from.
        return core.Plsa(held_out, mixtures, self.components_.T).step(self._threads)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """A name for each topic, such as `plsa0`, as an array of strings."""
        self._check_fitted()
        if input_features is not None and len(input_features) != self.n_features_in_:
            raise ValueError(
                f"input_features should have length equal to the {self.n_features_in_} terms"
            )
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{topic}" for topic in range(len(self.components_))], object)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, by name."""
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def set_params(self: Self, **params: Any) -> Self:
        """Change some of the constructor's arguments, and return this model."""
        if unknown := params.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, from version 1.6, so the import is no dependency."""
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        inputs = InputTags(sparse=True, positive_only=True)
        return Tags(
            None, TargetTags(required=False), TransformerTags(["float32"]), input_tags=inputs
        )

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

    def _check_fitted(self) -> None:
        if not hasattr(self, "components_"):
            raise ValueError(f"this {type(self).__name__} is not fitted yet: call fit first")

    def _unseen_counts(self, matrix: Any) -> Sparse:
        self._check_fitted()
        counts = _checked(matrix)
        if counts.columns != self.n_features_in_:
            raise ValueError(
                f"X has {counts.columns} features, but {type(self).__name__} is expecting"
                f" {self.n_features_in_} features as input: one for each term"
            )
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
    """The counts. The errors have the wording that scikit-learn's own checks look for."""
    if not (isinstance(matrix, Sparse) or hasattr(matrix, "tocsr")):
        matrix = np.asarray(matrix)
        if matrix.ndim != 2:
            raise ValueError(f"expected a matrix, not the shape {matrix.shape}. Reshape your data")
        matrix = matrix.astype(np.float32) if matrix.dtype == object else matrix
    if not isinstance(matrix, Sparse) and matrix.dtype.kind == "c":
        raise ValueError("Complex data not supported: counts are real numbers")
    counts = Sparse.from_matrix(matrix)
    if counts.columns == 0:
        raise ValueError(
            f"X has 0 feature(s) (shape=({counts.rows}, 0)) while a minimum of 1 is required."
        )
    if (counts.values < 0).any():
        raise ValueError("Negative values in data: counts must be numbers from 0")
    # Past this, count / probability could overflow single precision.
    if not (counts.values <= 1e12).all():
        raise ValueError("counts must be numbers from 0 to 1e12, and not NaN or infinity")
    return counts
