"""One HMM, whose states are clusters of training stories, with three kinds of emission."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from storyseg.arrays import Floats
from storyseg.methods.clusters import Clusters, States, totals_by_cluster
from storyseg.methods.neural.settings import TopicSettings, lstm_shapes
from storyseg.methods.parts import (
    Features,
    Representation,
    Scorer,
    Scores,
    Shapes,
    Training,
    Weights,
)
from storyseg.native import core
from storyseg.settings import between, setting


@dataclass(frozen=True)
class Viterbi(Scorer):
    """Takes each block's log-likelihood under each state. The penalty is the cost of a switch."""

    def score(self, features: Features, weights: Weights) -> Scores:
        assert isinstance(features.vectors, np.ndarray), "emissions must come first"
        return Scores(core.state_cost(features.vectors))


@dataclass(frozen=True)
class UnigramEmissions(Representation, States):
    """Each state emits words from its cluster's smoothed unigram model (Yamron et al. 1998)."""

    background: float = setting(
        0.8,
        "the share of each state's word distribution that is taken from the whole corpus's",
        between(0.001, 1),
    )

    def shapes(self, terms: int) -> Shapes:
        return {"words": (terms, self.topics)}

    def fit(self, training: Training) -> Weights:
        clusters = Clusters.of(training, self.topics)
        states = np.concatenate([clusters.of_stories(example) for example in training.examples])
        counts = totals_by_cluster(training.story_counts.to_scipy(), states, self.topics).T
        overall = counts.sum(axis=1, keepdims=True) / counts.sum()
        own = (counts + overall) / (counts.sum(axis=0) + 1)
        words = (1 - self.background) * own + self.background * overall
        return {"words": words.astype(np.float32)}

    def transform(self, features: Features, weights: Weights) -> Floats:
        counts, words = features.known_terms(weights["words"])
        return counts.to_scipy() @ np.log(np.maximum(words, 1e-30))


@dataclass(frozen=True)
class NetworkEmissions(Representation, TopicSettings):
    """A network's posterior over the states, divided by their prior (Yu et al. 2016)."""

    needs_torch = True

    def shapes(self, terms: int) -> Shapes:
        units = self.units
        hidden: Shapes = {"hidden.weight": (units, units), "hidden.bias": (units,)}
        return {
            "embedding.weight": (terms + 1, units),
            **(lstm_shapes("hidden", units, units, 1, 1) if self.recurrent else hidden),
            "output.weight": (self.topics, units),
            "output.bias": (self.topics,),
            "log_prior": (self.topics,),
        }

    def fit(self, training: Training) -> Weights:
        from storyseg.methods.neural import topic_network

        return topic_network.fit(self, Clusters.of(training, self.topics), training)

    def transform(self, features: Features, weights: Weights) -> Floats:
        from storyseg.methods.neural import topic_network

        scaled = topic_network.log_posteriors(self, features, weights) - weights["log_prior"]
        # The blocks' windows overlap, so each is scaled down to the terms that are the block's own.
        return scaled * (features.terms.counts.row_sums() / self.context_terms)[:, None]


@dataclass(frozen=True)
class LstmEmissions(NetworkEmissions):
    recurrent: ClassVar[bool] = True
