"""Learn which terms of a story stand in its title."""

from __future__ import annotations

from collections import Counter

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from model_building.titles import weights
from model_building.titles.stories import Example
from storyseg import Transcript
from storyseg.methods.neural.fusion_network import stacked
from storyseg.native import core
from storyseg.text import Analyzer, Cutter

_SIZE, _HIDDEN = 4, 16
_FEWEST_SHOWS, _FEWEST_STORIES = 3, 8  # for a term to have a vector
_MOST_TERMS = 16_000
_STEPS, _BATCH = 3000, 4096


class Salience(nn.Module):
    def __init__(self, terms: list[str]) -> None:
        super().__init__()
        self.terms = terms
        self.vectors = nn.Embedding(len(terms) + 1, _SIZE, padding_idx=0)
        self.entry = nn.Linear(weights.TERM_FEATURES + _SIZE, _HIDDEN)
        self.exit = nn.Linear(_HIDDEN, 1)
        nn.init.zeros_(self.vectors.weight)
        nn.init.constant_(self.exit.bias, -4)

    def forward(self, features: Tensor, rows: Tensor) -> Tensor:
        return self.exit(self.entry(torch.cat([features, self.vectors(rows)], 1)).relu())[:, 0]

    def exported(self) -> dict[str, np.ndarray]:
        vectors = self.vectors.weight[1:]
        kept = sorted(vectors.norm(dim=1).argsort(descending=True)[:_MOST_TERMS].tolist())
        return {
            "terms": weights.as_array("".join(f"{self.terms[row]}\n" for row in kept)),
            "term_vectors": weights.as_bytes(vectors[kept]),
            "salience.entry": stacked(self.entry),
            "salience.exit": stacked(self.exit),
        }


def fit_salience(examples: list[Example], model: core.TitleModel) -> Salience:
    features, terms, labels, shows = [], [], [], set()
    for example in examples:
        analyzer = Analyzer().resolved([example.analysis.blocks])
        for title, (own, inputs) in zip(example.titles, model.salience_inputs(example.analysis)):
            if title:
                wanted = set(analyzer.count(Cutter().cut(Transcript([title]))).terms)
                features.append(inputs[:, : weights.TERM_FEATURES])
                terms += own
                labels += [term in wanted for term in own]
                shows.update((term, example.show) for term in own)
    spread, counts = Counter(term for term, _ in shows), Counter(terms)
    kept = sorted(t for t in counts if spread[t] >= _FEWEST_SHOWS and counts[t] >= _FEWEST_STORIES)
    numbers = {term: row for row, term in enumerate(kept, 1)}
    rows = torch.tensor([numbers.get(term, 0) for term in terms])
    network = Salience(kept)
    _train(network, torch.tensor(np.concatenate(features)), rows, torch.tensor(labels).float())
    return network


def _train(network: Salience, features: Tensor, rows: Tensor, labels: Tensor) -> None:
    step = weights.one_cycle(network, _STEPS, 0.01)
    for _ in range(_STEPS):
        batch = torch.randint(len(rows), (_BATCH,))
        known = rows[batch] * (torch.rand(_BATCH) > 0.15)  # a new show brings unknown terms
        loss = functional.binary_cross_entropy_with_logits(
            network(features[batch], known), labels[batch]
        )
        step(loss + 2e-5 * network.vectors.weight.square().sum())
