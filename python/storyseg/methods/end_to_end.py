"""The hierarchical LSTM of Yu et al. 2017. The network itself is in storyseg.methods.neural."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from storyseg.methods.neural.settings import BoundarySettings, lstm_shapes
from storyseg.methods.parts import Features, Scorer, Scores, Shapes, Training, Weights, peak_scores


@dataclass(frozen=True)
class EndToEnd(Scorer, BoundarySettings):
    needs_torch = needs_labels = True

    def shapes(self, terms: int) -> Shapes:
        sizes = self.units, self.layers, self.directions
        return {
            "embedding.weight": (terms + 1, self.embedding_size),
            **lstm_shapes("sentence", self.embedding_size, *sizes),
            **lstm_shapes("context", self.context_inputs, *sizes),
            "output.weight": (1, self.units * self.directions),
            "output.bias": (1,),
        }

    def fit(self, training: Training) -> Weights:
        from storyseg.methods.neural import boundary_network

        return boundary_network.fit(self, training)

    def score(self, features: Features, weights: Weights) -> Scores:
        from storyseg.methods.neural import boundary_network

        # The class weight multiplied the odds that the network learnt.
        logits = boundary_network.logits(self, features, weights) - math.log(self.class_weight)
        return peak_scores(logits, 0.5 + 0.5 * np.tanh(logits / 2))
