"""Fit the table behind titles and keywords, and measure titles against the corpora's own."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise
from statistics import mean

import click
import numpy as np

from bench import data
from bench.tables import markdown
from storyseg import Programme, Transcript
from storyseg.arrays import Sparse
from storyseg.native import core
from storyseg.text import Analyzer, Blocks, Cutter, TermCounts, Vocabulary
from storyseg.text.titles import TABLE, title_table
from storyseg.training.stitching import sentences, stitch

SHOWS = {
    "bbc": 2.0,
    "tv": 2.0,
    "changelog": 6.0,
    "tagesschau": 2.0,
    "xinwen": 0.06,
}  # against a loose story
LOOSE = ("bbc2225", "abc-australia", "wikinews")
_ENGLISH = Analyzer("en")
_LEAST_BIAS = 0.15
_CASED_WORDS = 16_000


def _terms(title: str | None, analyzer: Analyzer = _ENGLISH) -> set[str]:
    return set(analyzer.count(Cutter().cut(Transcript.from_text(title or ""))).terms)


def _prepared(programme: Programme) -> tuple[Blocks, TermCounts, np.ndarray]:
    blocks = Cutter().cut(programme)
    return (
        blocks,
        Analyzer().count(blocks),
        np.array([0, *(programme.boundaries or ()), len(blocks)]),
    )


def _titled(programme: Programme) -> dict[int, set[str]]:
    """The terms of each story's title. The titles of `other` units only name their sort."""
    kinds = programme.kinds or ["story"] * len(programme.cues)
    analyzer = Analyzer().resolved([Cutter().cut(programme)])
    titles = (
        _terms(title, analyzer) if kind == "story" else set()
        for title, kind in zip(programme.titles or (), kinds)
    )
    return {story: terms for story, terms in enumerate(titles) if terms}


def _loose_programmes() -> Iterator[Programme]:
    for name in LOOSE:
        stories = data.corpus(f"{name}.stories")
        for group in np.array_split(
            np.random.default_rng(0).permutation(len(stories)), len(stories) // 12
        ):
            programme = stitch([sentences(stories[index]) for index in group], name)
            yield replace(
                programme, titles=tuple((stories[index].titles or [None])[0] for index in group)
            )


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def fit() -> None:
    """Write the table into the package."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    programmes = [
        replace(each, weight=weight)
        for show, weight in SHOWS.items()
        for each in data.corpus(f"{show}.train")
    ] + list(_loose_programmes())
    features, terms, labels, weights = [], [], [], []
    for programme in programmes:
        (blocks, counted, edges), titled = _prepared(programme), _titled(programme)
        stories, numbers, values = map(np.array, core.title_features(blocks, counted.native, edges))
        kept = np.isin(stories, list(titled))
        features.append(values[kept])
        terms += [counted.terms[term] for term in numbers[kept]]
        labels += [counted.terms[t] in titled[s] for s, t in zip(stories[kept], numbers[kept])]
        weights += [programme.weight] * int(kept.sum())
    vocabulary = Vocabulary([term for term, count in Counter(terms).items() if count >= 4])
    ids = np.array([*map(vocabulary, terms)])
    identities = Sparse.from_entries(
        np.flatnonzero(ids >= 0), ids[ids >= 0], (len(ids), len(vocabulary))
    )
    design = sparse.hstack([np.concatenate(features), identities.to_scipy()], "csr")
    fitted = (
        LogisticRegression(C=0.4, fit_intercept=False, solver="newton-cg")
        .fit(design, labels, weights)
        .coef_[0]
    )
    shared, biases = np.split(fitted, [features[0].shape[1]])
    table = {
        "weights": shared.round(3).tolist(),
        "biases": {
            t: round(b, 1)
            for t, b in sorted(zip(vocabulary.terms, biases.tolist()))
            if abs(b) > _LEAST_BIAS
        },
        **_casing([each for each in programmes if _is_english(each)]),
    }
    TABLE.write_text(json.dumps(table, separators=(",", ":")) + "\n", encoding="utf-8")


def _is_english(programme: Programme) -> bool:
    return Analyzer().resolved([Cutter().cut(programme)]).language == "english"


def _casing(programmes: list[Programme]) -> dict[str, str]:
    """How words are written inside a sentence, where that is not what would be guessed."""
    texts = [cue.text for each in programmes for cue in each.cues if not cue.text.isupper()]
    words = _usual(texts, r"(?<=[a-z,] )[A-Za-z]+", 3)
    guessed = _recaser([])
    spellings = {word.lower(): word for word in words if word != guessed(word.upper())}
    spellings = dict(islice(spellings.items(), _CASED_WORDS))
    guessed = _recaser(spellings.values())
    pairs = _usual(texts, r"(?:(?<=[a-z,] )|(?<=[a-z]-))(?=([A-Za-z]{2,}[ -][A-Za-z]{2,}))", 4)
    names = [
        pair
        for pair in pairs
        if (pair.istitle() or (pair[0].isupper() and "-" in pair)) and pair != guessed(pair.upper())
    ]
    return {"spellings": ",".join(sorted(spellings.values())), "pairs": ",".join(sorted(names))}


def _recaser(words: Iterable[str]) -> Callable[[str], str]:
    return core.TitleTable([0] * 8, {}, ",".join(words), "").recased


def _usual(texts: list[str], pattern: str, fewest: int) -> list[str]:
    """The commonest way to write each match, with the commonest matches first."""
    usual: dict[str, str] = {}
    for found, count in Counter(
        each for t in texts for each in re.findall(pattern, t)
    ).most_common():
        if count >= fewest:
            usual.setdefault(found.lower(), found)
    return list(usual.values())


def _ours(blocks: Blocks, counted: TermCounts, edges: np.ndarray) -> list[set[str]]:
    return [_terms(title) for title, _ in title_table().name_stories(blocks, counted.native, edges)]


def _keywords(blocks: Blocks, counted: TermCounts, edges: np.ndarray) -> list[set[str]]:
    return [
        _terms(" ".join(words))
        for _, words in title_table().name_stories(blocks, counted.native, edges)
    ]


def _first_sentence(words: int | None) -> Callable[..., list[set[str]]]:
    return lambda blocks, _, edges: [
        _terms(" ".join(blocks.text(b, b + 1).split()[:words])) for b in edges[:-1]
    ]


def _tf_idf(size: int) -> Callable[..., list[set[str]]]:
    def best_terms(_: Blocks, counted: TermCounts, edges: np.ndarray) -> list[set[str]]:
        stories = counted.counts.merge_rows(edges)
        scores = stories.values * np.log(
            (stories.rows + 1) / np.bincount(stories.indices)[stories.indices]
        )
        ranked = (
            stories.indices[a:b][np.argsort(-scores[a:b], kind="stable")]
            for a, b in pairwise(stories.offsets)
        )
        return [{counted.terms[term] for term in terms[:size]} for terms in ranked]

    return best_terms


_SYSTEMS = {
    "title": _ours,
    "keywords": _keywords,
    "first sentence": _first_sentence(None),
    "its first 8 words": _first_sentence(8),
    "tf-idf, 3 terms": _tf_idf(3),
    "tf-idf, 5 terms": _tf_idf(5),
}


@main.command()
@click.argument("corpora", nargs=-1, required=True)
def score(corpora: tuple[str, ...]) -> None:
    """The mean F1 between the content stems of a title and of the reference, on the true stories."""
    rows = []
    for name in corpora:
        programmes = [(_prepared(each), _titled(each)) for each in data.corpus(name)]
        rows.append([name])
        for system in _SYSTEMS.values():
            pairs = [
                (found[s], true)
                for args, titled in programmes
                for found in [system(*args)]
                for s, true in titled.items()
            ]
            rows[-1].append(f"{mean(2 * len(a & b) / (len(a) + len(b)) for a, b in pairs):.3f}")
    click.echo(markdown(["corpus", *_SYSTEMS], rows))


if __name__ == "__main__":
    main()
