"""The titled stories that the model learns from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from bench import data

import storyseg
from storyseg import Programme
from storyseg.native import core
from storyseg.training.stitching import sentences, stitch

_OLDER = {"bbc": "en", "tv": "en", "changelog": "en", "tagesschau": "de", "xinwen": "zh"}
_OLDER |= {"committee": "en", "selko-en": "en"}
_LOOSE = ("bbc2225", "abc-australia", "wikinews")
_MOST_STORIES = 900  # of one show, so that no big one rules
_MOST_NEWS_STORIES = 1800
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_BEGINNING = re.compile(rf"(?=([{_UNSPACED}]{{2}}))|\b([^\W{_UNSPACED}]{{3,5}})")
_LINKS = set("the and for with from that this are was how what why you your its about".split())


class Example(NamedTuple):
    show: str
    language: str
    analysis: core.Analysis
    titles: list[str | None]  # None for a unit that is no story, or has no title


def beginnings(text: str | None) -> set[str]:
    """What two titles are compared by, in any language: how their words begin."""
    return {pair or word for pair, word in _BEGINNING.findall((text or "").lower())} - _LINKS


def overlap(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / max(len(first) + len(second), 1)


def reference_titles(programme: Programme) -> list[str | None]:
    titles = programme.titles or ()
    return [
        title if kind == "story" and beginnings(title) else None
        for title, kind in zip(titles, programme.kinds or ["story"] * len(titles))
    ]


def training_shows() -> Iterator[tuple[str, str, list[Programme]]]:
    for show in data.shows("train"):
        # The translations of one course have the same stories.
        yield show.name.removesuffix(f"-{show.language}"), show.language, show.programmes
    for name, language in _OLDER.items():
        yield name, language, data.corpus(f"{name}.train")
    for name in _LOOSE:
        yield name, "en", list(_stitched(name))


def examples(pipeline: core.Pipeline) -> Iterator[Example]:
    for show, language, programmes in training_shows():
        left = _MOST_NEWS_STORIES if show in (*_OLDER, *_LOOSE) else _MOST_STORIES
        for programme in programmes:
            titles = reference_titles(programme)
            if left > 0 and any(titles):
                _, analysis = pipeline.adopt(programme.cues.columns, programme.boundaries or ())
                yield Example(show, language, analysis, titles)
                left -= sum(map(bool, titles))


def _stitched(name: str) -> Iterator[Programme]:
    stories = data.corpus(f"{name}.stories")
    order = np.random.default_rng(0).permutation(len(stories))
    for group in np.array_split(order, len(stories) // 12):
        programme = stitch([sentences(stories[index]) for index in group], name)
        yield replace(programme, titles=tuple((stories[i].titles or [None])[0] for i in group))


def pipeline_with(titles: core.TitleModel) -> core.Pipeline:
    return storyseg.load("bayesseg").pipeline(titles)
