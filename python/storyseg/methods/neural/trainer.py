"""The training loop of every network: seeded, stopped early on dev, and resumable."""

from __future__ import annotations

import copy
import hashlib
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from storyseg.errors import InputError, UsageError
from storyseg.methods.neural.layers import torch_threads
from storyseg.methods.neural.settings import Schedule
from storyseg.methods.parts import Training, Weights
from storyseg.storage.files import atomic_file

# Below this many weights outside the embedding, a second thread gains nothing. On one thread the
# result is also the same on any number of cores.
_THREADED_FROM = 2_000_000


class TrainingTask(ABC):
    """What one kind of network learns from, and how it is judged."""

    # The factor on the word vectors' learning rate. Each sees few examples, and would overfit.
    embedding_rate = 0.3
    weight_decay = 0.01
    averaged_steps = 50  # the weights that are judged and kept are a running mean over so many

    @abstractmethod
    def build(self) -> nn.Module: ...

    @abstractmethod
    def batches(self, rng: np.random.Generator) -> Iterable[Any]:
        """The batches of one epoch."""

    @abstractmethod
    def loss(self, network: Any, batch: Any) -> Tensor: ...

    @abstractmethod
    def dev_loss(self, network: Any) -> float: ...

    def rate(self, step: int) -> float:
        """The factor on the learning rate at this step."""
        return 1


def train_network(task: TrainingTask, schedule: Schedule, training: Training) -> Weights:
    with torch.random.fork_rng(range(torch.cuda.device_count())):
        torch.manual_seed(training.seed)
        run = _Run(task, schedule, training)
        run.resume()
        size = sum(
            p.numel() for name, p in run.network.named_parameters() if "embedding" not in name
        )
        with torch_threads(training.threads if size >= _THREADED_FROM else 1):
            while run.epoch < schedule.epochs and run.epoch - run.best_epoch < schedule.patience:
                run.train_epoch()
                run.save()
    if not run.best:
        raise InputError("training diverged: lower learning_rate")
    return {name: tensor.numpy() for name, tensor in run.best.items()}


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


def _device(name: str) -> str:
    if name == "cuda" and not torch.cuda.is_available():
        raise UsageError("device is cuda, but torch finds no CUDA device")
    if name == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    return name


class _Run:
    def __init__(self, task: TrainingTask, schedule: Schedule, training: Training) -> None:
        self.task, self.training = task, training
        self.network = task.build().to(_device(schedule.device))
        self.average = copy.deepcopy(self.network).eval()
        groups: list[dict[str, Any]] = []
        for name, weights in self.network.named_parameters():
            share = task.embedding_rate if "embedding" in name else 1
            groups.append({"params": [weights], "lr": schedule.learning_rate * share})
        self.rates = [group["lr"] for group in groups]
        self.optimizer = torch.optim.AdamW(
            groups, schedule.learning_rate, weight_decay=task.weight_decay, fused=True
        )
        self.epoch = self.steps = self.best_epoch = 0
        self.best_loss = math.inf
        self.best: dict[str, Tensor] = {}
        self.fingerprint = _fingerprint(schedule, training)

    def train_epoch(self) -> None:
        self.epoch += 1
        # Seeded by the epoch, so that a resumed run goes on exactly as an unbroken one.
        rng = np.random.default_rng([self.training.seed, self.epoch])
        torch.manual_seed(int(rng.integers(2**62)))
        losses = []
        with self.training.progress.task(f"Epoch {self.epoch}", None, quiet=True) as advance:
            for batch in self.task.batches(rng):
                losses.append(self._step(batch))
                advance()
        with torch.no_grad():
            dev_loss = self.task.dev_loss(self.average)
        self.training.progress.say(
            f"Epoch {self.epoch}: loss {np.mean(losses):.4f}, on dev {dev_loss:.4f}"
        )
        if dev_loss < self.best_loss:
            self.best_loss, self.best_epoch = dev_loss, self.epoch
            self.best = {
                name: value.cpu().clone() for name, value in self.average.state_dict().items()
            }

    def _step(self, batch: Any) -> float:
        self.optimizer.zero_grad()
        loss = self.task.loss(self.network, batch)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for group, rate in zip(self.optimizer.param_groups, self.rates):
            group["lr"] = rate * self.task.rate(self.steps)
        self.optimizer.step()
        self.steps += 1
        with torch.no_grad():
            for mean, latest in zip(self.average.parameters(), self.network.parameters()):
                mean.lerp_(latest, 1 / min(1 + self.steps / 5, self.task.averaged_steps))
        return loss.item()

    _COUNTERS = ("fingerprint", "epoch", "steps", "best_epoch", "best_loss", "best")
    _STATEFUL = ("network", "average", "optimizer")

    def save(self) -> None:
        if self.training.checkpoint:
            state = {name: getattr(self, name) for name in self._COUNTERS}
            state |= {name: getattr(self, name).state_dict() for name in self._STATEFUL}
            with atomic_file(self.training.checkpoint) as file:
                torch.save(state, file)

    def resume(self) -> None:
        path = self.training.checkpoint
        if not (path and path.exists()):
            return
        try:
            state = torch.load(path, map_location="cpu", weights_only=True)
            fingerprint = state["fingerprint"]
        except Exception:  # torch raises many kinds for a file that is not its own
            raise UsageError(f"{path}: it is not a checkpoint; move it away or delete it") from None
        if fingerprint != self.fingerprint:
            raise UsageError(
                f"{path}: it is from training on other data or settings; delete it to start again"
            )
        for name in self._COUNTERS:
            setattr(self, name, state[name])
        for name in self._STATEFUL:
            getattr(self, name).load_state_dict(state[name])
        self.training.progress.say(f"Resuming after epoch {self.epoch}, from {path}")


def _fingerprint(schedule: Schedule, training: Training) -> str:
    """A digest of the data and the settings, except those that may change when a run is resumed."""
    may_change = ("epochs", "patience", "device")
    settings = {name: value for name, value in vars(schedule).items() if name not in may_change}
    described = (type(schedule).__name__, settings, training.seed, len(training.vocabulary))
    digest = hashlib.sha256(repr(described).encode())
    for example in training.examples + training.dev:
        digest.update(example.features.terms.tokens.tobytes() + example.edges.tobytes())
    return digest.hexdigest()
