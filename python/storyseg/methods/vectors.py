"""Blocks as vectors of terms or of topics."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from storyseg.arrays import Floats, Sparse, owners
from storyseg.kernels import sparse_affinity
from storyseg.methods.parts import Example, Features, Representation, Shapes, Training, Weights
from storyseg.native import core
from storyseg.settings import between, setting
from storyseg.topics import LDA, PLSA, LapPLSA

# Added to every cosine of the folding-in graph, so that blocks with no shared word still count.
_FOLD_IN_FLOOR = 0.001
_PROGRAMMES_FOR_CENTRE = 200
# Without labels, LapPLSA joins each window of blocks to this many on either side: about a story.
_WINDOW_BLOCKS, _WINDOW_NEIGHBOURS = 5, 2


@dataclass(frozen=True)
class TermWeighting:
    idf: bool = setting(
        True, "whether terms are weighted by their rarity among the nearby blocks (tf-idf)"
    )

    def term_vectors(self, features: Features) -> Sparse:
        """The blocks as vectors of terms, between which cosines are taken."""
        return features.terms.tf_idf() if self.idf else features.terms.counts


@dataclass(frozen=True)
class TermVectors(Representation, TermWeighting):
    def transform(self, features: Features, weights: Weights) -> Sparse:
        return features.terms.tf_idf().unit_rows() if self.idf else features.terms.counts


@dataclass(frozen=True)
class TopicVectors(Representation, TermWeighting):
    """P(z|d) of each block under a trained topic model."""

    topics: int = setting(128, "the number of topics (the paper's K)", between(1, 4096))
    iterations: int = setting(100, "the most EM iterations that training runs", between(1, 1e6))
    tolerance: float = setting(
        1e-4,
        "training stops when an iteration improves the objective by less than this fraction",
        between(0, 1),
    )
    fold_in_steps: int = setting(
        2,
        "the EM steps that estimate a new block's topics; more steps overfit its few words",
        between(1, 1000),
    )
    smoothing: float = setting(
        0.0,
        "how far each fold-in step moves a block's topics towards those of similar blocks nearby",
        between(0, 1),
    )
    decay: float = setting(
        0.95,
        "the factor by which two blocks' affinity falls per block of distance (the paper's μ)",
        between(0.01, 1),
    )
    hellinger: bool = setting(
        True, "whether blocks are compared by the centred square roots of their topic proportions"
    )

    @abstractmethod
    def learn(self, training: Training) -> Weights:
        """Fit the topic model. The weights must include `words`: P(w|z), terms x topics."""

    def shapes(self, terms: int) -> Shapes:
        return {"words": (terms, self.topics), "centre": (self.topics,)}

    def fit(self, training: Training) -> Weights:
        weights = self.learn(training)
        # The training set's mean, since a programme's own would depend on how long it is.
        sample = training.examples[:: 1 + len(training.examples) // _PROGRAMMES_FOR_CENTRE]
        roots = np.concatenate([np.sqrt(self.mixtures(each.features, weights)) for each in sample])
        return {**weights, "centre": roots.mean(axis=0, dtype=np.float64).astype(np.float32)}

    def transform(self, features: Features, weights: Weights) -> Floats:
        mixtures = self.mixtures(features, weights)
        return np.sqrt(mixtures) - weights["centre"] if self.hellinger else mixtures

    def mixtures(self, features: Features, weights: Weights) -> Floats:
        counts, words = features.known_terms(weights["words"])
        graph = None
        if self.smoothing:
            graph = sparse_affinity(self.term_vectors(features), self.decay, _FOLD_IN_FLOOR)
        alpha = float(weights["alpha"][0]) if "alpha" in weights else 0.0
        return core.fold_in(
            counts, words, self.fold_in_steps, alpha, graph, self.smoothing, features.threads
        )

    def fit_estimator(self, model: Any, counts: Sparse, training: Training, **more: Any) -> Floats:
        """Fit a topic model with this part's settings, and return its P(w|z), terms x topics."""
        model.set_params(n_components=self.topics, max_iter=self.iterations, tol=self.tolerance)
        model.set_params(n_jobs=training.threads, random_state=training.seed)
        with training.progress.task(f"Fitting {type(model).__name__}", self.iterations) as advance:
            model.fit(counts, callback=lambda *_: advance(), **more)
        return model.components_.T


@dataclass(frozen=True)
class PlsaVectors(TopicVectors):
    accelerate: bool = setting(
        True, "whether training takes longer steps than plain EM, where they raise the objective"
    )

    def learn(self, training: Training) -> Weights:
        model = PLSA(accelerate=self.accelerate)
        return {"words": self.fit_estimator(model, training.story_counts, training)}


@dataclass(frozen=True)
class LdaVectors(TopicVectors):
    def shapes(self, terms: int) -> Shapes:
        return {**super().shapes(terms), "alpha": (1,)}

    def learn(self, training: Training) -> Weights:
        model = LDA()
        words = self.fit_estimator(model, training.story_counts, training)
        return {"words": words, "alpha": np.array([model.alpha_], np.float32)}


@dataclass(frozen=True)
class LapPlsaVectors(PlsaVectors):
    regularization: float = setting(
        LapPLSA.regularization,
        "how strongly training pulls the topics of linked blocks together (the paper's λ)",
        between(0, 1e9),
    )
    graph_floor: float = setting(
        0.05,
        "a constant added to the cosine of two blocks in the affinity graph used for training",
        between(0, 1),
    )

    def learn(self, training: Training) -> Weights:
        parts, graphs = zip(*map(self._documents_and_graph, training.examples))
        counts, graph = Sparse.stack(parts), Sparse.stack(graphs, diagonal=True)
        model = LapPLSA(regularization=self.regularization, accelerate=self.accelerate)
        return {"words": self.fit_estimator(model, counts, training, graph=graph)}

    def _documents_and_graph(self, example: Example) -> tuple[Sparse, Sparse]:
        counts, vectors = example.features.counts, self.term_vectors(example.features)
        if example.labelled:
            stories = owners(example.edges)
            return counts, sparse_affinity(vectors, self.decay, self.graph_floor, stories)
        edges = np.append(np.arange(0, counts.rows, _WINDOW_BLOCKS), counts.rows)
        graph = sparse_affinity(
            vectors.merge_rows(edges), self.decay, self.graph_floor, band=_WINDOW_NEIGHBOURS
        )
        return counts.merge_rows(edges), graph
