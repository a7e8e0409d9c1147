"""The large network: XLM-R reads the words, and convolutions read the blocks."""

from __future__ import annotations

import threading
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from storyseg.arrays import Floats, owners
from storyseg.native import core
from storyseg.pretrained.adapters import loaded, merge, quickest_device
from storyseg.pretrained.bases import XLM_R
from storyseg.pretrained.tokens import BLOCK, FACTS, START, WINDOW, Tokens

_CHANNELS, _TOPIC_SIZE = 256, 128
_COMPARED = (1, 2, 4, 8, 16, 40, 100)  # blocks on each side of a gap
# The distance and the span of each convolution.
_REACHES = ((1, 1), (2, 1), (4, 1), (1, 8), (8, 1), (1, 32), (1, 1), (1, 200), (1, 1))
_MARGIN = 16  # tokens at each end of a window that are only context for the others


class ReadBlocks(NamedTuple):
    """What the encoder makes of each block, with its facts."""

    sums: Tensor  # of its tokens' states
    sizes: Tensor
    firsts: Tensor  # the state of the mark that opens it
    facts: Tensor

    def part(self, first: int, end: int) -> ReadBlocks:
        return ReadBlocks(*(each[first:end] for each in self))


class BoundaryNetwork(nn.Module):
    """Gives each block the fusion network's three outputs. Its names are those in the weights."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = loaded(AutoTokenizer, XLM_R)
        self.words = loaded(
            AutoModel, XLM_R, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        width = self.words.config.hidden_size
        self.facts_in, self.norm = nn.Linear(FACTS, width), nn.LayerNorm(width)
        self.topic = nn.Linear(width, _TOPIC_SIZE)
        self.entry = nn.Linear(2 * width + FACTS + len(_COMPARED), _CHANNELS)
        self.convolutions = nn.ModuleList(nn.Linear(3 * _CHANNELS, _CHANNELS) for _ in _REACHES)
        self.norms = nn.ModuleList(nn.LayerNorm(_CHANNELS) for _ in _REACHES)
        self.exit = nn.Linear(_CHANNELS, 3)

    def read(self, tokens: Tokens) -> ReadBlocks:
        """Encode the tokens a window at a time, so that memory grows only with the blocks."""
        ids, blocks, facts = (
            torch.as_tensor(each, device=self.exit.weight.device)
            for each in (tokens.ids, owners(tokens.edges).astype(np.int64), tokens.facts)
        )
        sums, firsts = (facts.new_zeros(len(facts), self.topic.in_features) for _ in range(2))
        done = 0
        while done < len(ids):
            window = slice(max(done - _MARGIN, 0), max(done - _MARGIN, 0) + WINDOW)
            end = window.stop - _MARGIN if window.stop < len(ids) else len(ids)
            states = self._states(ids[window], facts[blocks[window]])
            states = states[done - window.start : end - window.start]
            sums.index_add_(0, blocks[done:end], states)
            firsts.index_add_(0, blocks[done:end], states * (ids[done:end] == BLOCK)[:, None])
            done = end
        return ReadBlocks(sums, facts.new_tensor(np.diff(tokens.edges))[:, None], firsts, facts)

    def _states(self, ids: Tensor, facts: Tensor) -> Tensor:
        table = self.words.embeddings.word_embeddings
        inputs = table(ids) + self.facts_in(facts) * (ids == BLOCK)[:, None]
        inputs = torch.cat([table.weight[START, None], inputs])[None]
        positions = torch.arange(2, len(ids) + 3, device=ids.device)[None]  # XLM-R counts from 2
        embedded = self.words.embeddings(inputs_embeds=inputs, position_ids=positions)
        precision = next(self.words.encoder.parameters()).dtype
        return self.norm(
            self.words.encoder(embedded.to(precision)).last_hidden_state[0, 1:].float()
        )

    def forward(self, blocks: ReadBlocks) -> Tensor:
        topics = self.topic(blocks.sums / blocks.sizes.sqrt()).float()
        topics = topics - topics.mean(0)
        pairs = ((_sides(topics, 1, span)[0], _sides(topics, 0, span)[1]) for span in _COMPARED)
        cosines = [3 * functional.cosine_similarity(*pair, -1, 1e-3) for pair in pairs]
        read = torch.cat([blocks.sums / blocks.sizes, blocks.firsts], -1)
        read = functional.dropout(read, 0.15, self.training)
        hidden = self.entry(torch.cat([read, blocks.facts, torch.stack(cosines, -1)], -1)).float()
        for reach, convolution, norm in zip(_REACHES, self.convolutions, self.norms):
            active = functional.dropout(functional.gelu(norm(hidden)), 0.1, self.training)
            hidden = hidden + convolution(torch.cat([active, *_sides(active, *reach)], -1))
        return self.exit(functional.gelu(hidden)).float()


def _sides(values: Tensor, distance: int, span: int) -> tuple[Tensor, Tensor]:
    """The means of `span` rows, from `distance` before and after outwards."""
    at = torch.arange(len(values), device=values.device)
    sums = functional.pad(values.float().cumsum(0), (0, 0, 1, 0))

    def means(start: Tensor) -> Tensor:
        first, end = (edge.clamp(0, len(values)) for edge in (start, start + span))
        return (sums[end] - sums[first]) / (end - first).clamp(min=1)[:, None]

    return means(at - distance - span + 1), means(at + distance)


class BoundaryRater:
    """The trained network. CPU threads take turns, since one call already uses every core."""

    def __init__(self, weights: bytes) -> None:
        with torch.random.fork_rng([]):
            self._network = BoundaryNetwork().eval()
        merge(self._network, load(weights))
        device, precision = quickest_device()
        self._network.words.encoder.to(precision)
        self._network.to(device)
        self._turn = threading.Lock()

    def odds(self, blocks: core.Blocks) -> Floats:
        """The log odds, blocks x 3: a mean over excerpts, each weighted most at its middle."""
        totals, weights = np.zeros((len(blocks), 3)), np.zeros((len(blocks), 1))
        with self._turn, torch.inference_mode():
            tokens = Tokens.of(blocks, self._network.tokenizer)
            read = self._network.read(tokens)
            for first, end in tokens.excerpts():
                own = np.sin(np.pi * (np.arange(end - first) + 0.5) / (end - first))[:, None] + 0.01
                totals[first:end] += own * self._network(read.part(first, end)).cpu().numpy()
                weights[first:end] += own
        return (totals / weights).astype(np.float32)
