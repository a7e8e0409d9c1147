"""Trains and scores the systems that a study asks for, each once."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

import storyseg
from bench.tables import markdown
from storyseg import Model, Programme
from storyseg.benchmarks.timing import timed
from storyseg.evaluation.intervals import resampled, with_interval
from storyseg.evaluation.report import Report
from storyseg.methods.table import find_method

METRICS = {"f1": "F1", "pk": "Pk", "wd": "WindowDiff"}


@dataclass(frozen=True)
class Run:
    model: Model
    dev: Report
    test: Report
    training_seconds: float
    words_per_second: float


@dataclass
class Lab:
    train: list[Programme]
    dev: list[Programme]
    test: list[Programme]
    output: Path
    extra: list[Programme] = field(
        default_factory=list
    )  # more training data, for those that take it
    units: list[int] = field(default_factory=list)  # the sizes of network to try
    overrides: dict[str, Any] = field(default_factory=dict)  # for each method that has them
    known_count: bool = False
    threads: int | None = None
    _runs: dict[str, Run] = field(default_factory=dict)

    def run(self, method: str, share: float = 1.0, extra: bool = False, **settings: Any) -> Run:
        """`share` is the part of the training set to use."""
        defaults = find_method(method).settings()
        settings = {k: v for k, v in self.overrides.items() if k in defaults} | settings
        changed = {
            k: v for k, v in settings.items() if defaults.get(k) != v or "preset" in settings
        }
        key = f"{method} {share:g} {'+ extra' if extra else ''} {sorted(changed.items())}"
        if key not in self._runs:
            corpus = self.train[: max(1, round(share * len(self.train)))] + self.extra * extra
            self._runs[key] = run = self._train_and_score(method, corpus, changed)
            print(
                f"{key}: dev F1 {run.dev.f1:.3f} in {run.training_seconds:.0f} s", file=sys.stderr
            )
        return self._runs[key]

    def _train_and_score(
        self, method: str, corpus: list[Programme], settings: dict[str, Any]
    ) -> Run:
        seconds, model = timed(
            lambda: storyseg.train(method, corpus, self.dev, threads=self.threads, **settings)
        )
        dev, test = (
            storyseg.evaluate(model, c, known_count=self.known_count) for c in (self.dev, self.test)
        )
        elapsed, results = timed(lambda: [model.segment(replace(each)) for each in self.dev])
        words = sum(story.word_count for result in results for story in result.stories)
        return Run(model, dev, test, seconds, words / elapsed)

    def on_dev(self, model: Model, **settings: Any) -> Report:
        """A trained model with other settings for its search."""
        return storyseg.evaluate(replace(model, method=model.method.configured(settings)), self.dev)

    def write_table(self, name: str, title: str, header: list[str], rows: list[list[str]]) -> None:
        text = f"{title}\n\n{markdown(header, rows)}"
        (self.output / f"{name}.md").write_text(text, encoding="utf-8")
        print(text)


def scores(report: Report) -> list[str]:
    return [with_interval(report, key) for key in METRICS]


def difference(first: Report, second: Report, key: str) -> str:
    """With the interval of a paired bootstrap, which is far tighter than two separate ones."""
    low, high = np.quantile(resampled(first, key) - resampled(second, key), [0.025, 0.975])
    return f"{first[key] - second[key]:+.3f} ({low:+.3f} to {high:+.3f})"
