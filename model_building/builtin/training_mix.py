"""What the built-in model learns from, and in what shares."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
from bench import data, variations

from model_building.builtin import altered, sponsors
from model_building.builtin.bulletins import Story, bulletins
from model_building.builtin.sales_talk import invented_read
from storyseg import Cue, Programme
from storyseg.training.stitching import sentences, stitch_loose_stories

# A name, its programmes, and their share of the blocks that training draws.
Part = tuple[str, list[Programme], float]

# The corpora that have dev and test sets of their own.
CORPORA = {
    "bbc": 8,
    "tv": 10,
    "changelog": 5,
    "tagesschau": 2.5,
    "xinwen": 4.5,
    "selko-en": 0.6,
    "ami": 1.5,
    "committee": 0.7,
    "talk": 13,
    "days": 5,
}
GENRES = {"news": 27, "podcasts": 30, "talks": 15, "meetings": 11}  # of the train shows
LOOSE = {"cnn-articles": "cnn", "bbc2225": "bbc", "abc-australia": "abc", "wikinews": "wikinews"}
_LANGUAGES = {"tagesschau": "de", "xinwen": "zh", "days": "es"}
TRANSLATED = ("3b1b", "europarl", "hfcourse", "coursera-ml", "ai-frontier")
_ARCHIVE_ENDS = "2024_03_29"  # the archive's later programmes overlap dev and test


def _loose_sources(without: Collection[str]) -> list[list[Programme]]:
    return [
        data.corpus(f"{name}.stories") for name, source in LOOSE.items() if source not in without
    ]


def _train_shows(without: Collection[str]) -> list[data.Show]:
    return [show for show in data.shows("train") if show.name not in without]


def text_by_language(without: Collection[str]) -> dict[str, list[Programme]]:
    """The programmes from which the term vectors are learnt, by language."""
    archive = [] if "bbc" in without else data.corpus("bbc.archive.whisper")
    loose = [each for source in _loose_sources(without) for each in stitch_loose_stories(source, 0)]
    texts = {"en": loose + [each for each in archive if each.id < _ARCHIVE_ENDS]}
    for name in (name for name in CORPORA if name not in without):
        texts.setdefault(_LANGUAGES.get(name, "en"), []).extend(data.corpus(f"{name}.train"))
    for show in _train_shows(without):
        texts.setdefault(show.language, []).extend(show.programmes)
    return texts


def shows_by_language(without: Collection[str]) -> dict[str, list[list[Programme]]]:
    """The shows from which the common phrases are chosen, by language."""
    shows: dict[str, list[list[Programme]]] = {}
    for name in (name for name in CORPORA if name not in without):
        shows.setdefault(_LANGUAGES.get(name, "en"), []).append(data.corpus(f"{name}.train"))
    for show in _train_shows(without):
        shows.setdefault(show.language, []).append(show.programmes)
    return shows


def parts(without: Collection[str]) -> Iterator[Part]:
    rng = np.random.default_rng(0)
    corpora = {name: _corpus(name, "train") for name in CORPORA if name not in without}
    for name, programmes in corpora.items():
        yield name, _with_variants(name, programmes), CORPORA[name]
    shows = {show: _labelled(show) for show in _train_shows(without)}
    for genre, share in GENRES.items():
        sizes = {show: _importance(show) for show in shows if show.genre == genre}
        for show, size in sizes.items():
            yield show.name, shows[show], share * size / sum(sizes.values())
    yield from _from_news(corpora, without, rng)
    yield from _from_shows(shows, corpora, rng)
    news = [p for show, each in shows.items() if show.genre == "news" for p in each[:12] if p.kinds]
    news += corpora["tv"] + corpora.get("bbc", [])[:30] + corpora.get("talk", [])[::4]
    yield "garbled stories", [altered.garbled(each, rng) for each in news], 4
    abroad = [p for show, each in shows.items() if show.language != "en" for p in each[:4]]
    yield "shows in other scripts", [altered.foreign(each) for each in abroad + news[::6]], 2


def _importance(show: data.Show) -> float:
    """A show's weight: the root of its size, so that no big show dominates; less if translated."""
    root = np.sqrt(sum(len(each.cues) for each in show.programmes))
    return root / 2.5 if show.name.startswith(TRANSLATED) else root


def _from_news(
    corpora: dict[str, list[Programme]], without: Collection[str], rng: np.random.Generator
) -> Iterator[Part]:
    spoken, adverts = corpora.get("bbc", []) + corpora["tv"], _adverts()
    told = [
        story for each in spoken + corpora.get("changelog", []) for story in altered.units_of(each)
    ]
    written = [sentences(story) for source in _loose_sources(without) for story in source]
    meetings = [
        altered.as_recognised(each, rng) for each in (corpora["ami"] + corpora["committee"]) * 2
    ]
    invented = [*bulletins(written, adverts, 1500, rng)]
    bare = [altered.unpunctuated(each, rng) for each in spoken + invented[:200]]
    yield "written bulletins", invented, 10
    yield "spoken bulletins", [*bulletins([s for s in told if len(s) > 1], adverts, 400, rng)], 3
    yield "single stories", [altered.alone(story) for story in told + written[::8]], 1.5
    yield "unpunctuated news", bare, 3.5
    yield "recognised meetings", meetings, 3
    yield (
        "news in cipher",
        [altered.foreign(e) for e in spoken[::2] + invented[200:400] + bare[::2]],
        2,
    )


def _from_shows(
    shows: dict[data.Show, list[Programme]],
    corpora: dict[str, list[Programme]],
    rng: np.random.Generator,
) -> Iterator[Part]:
    def english(*genres: str) -> list[Programme]:
        """A few of each show."""
        chosen = (
            each for show, each in shows.items() if show.language == "en" and show.genre in genres
        )
        return [programme for each in chosen for programme in each[:20]]

    podcasts, talks = english("podcasts"), english("talks")
    reads = [read for each in shows.values() for p in each if p.kinds for read in _reads(p)]
    reads += [unit for p in corpora.get("bbc", []) for unit in _sponsors_messages(p)]
    fillers = (each.cues[rng.integers(len(each.cues)) :][:6] for each in podcasts)
    reads = reads * 3 + [invented_read(filler, rng) for filler in fillers]
    yield (
        "podcasts with reads",
        [sponsors.with_reads_added(each, reads, rng) for each in podcasts * 3],
        5,
    )
    yield "short talks", [short for each in talks * 3 for short in altered.condensed(each, rng)], 3
    yield (
        "unpunctuated shows",
        [altered.unpunctuated(each, rng) for each in talks + podcasts[::5]],
        4,
    )
    yield "shows in cipher", [altered.foreign(each) for each in talks[::2] + podcasts[1::7]], 2


def _reads(programme: Programme) -> list[Story]:
    return [
        [Cue(c.text) for c in programme.cues[r.start : r.stop]]
        for r in sponsors.reads_in(programme)
    ]


def _sponsors_messages(programme: Programme) -> list[Story]:
    """The breaks that sell and do nothing else."""
    texts = (
        (unit, " ".join(cue.text for cue in unit)) for unit in altered.units_of(programme, "other")
    )
    return [unit for unit, text in texts if ".com" in text and "BBC" not in text and len(unit) < 30]


def _adverts() -> list[Story]:
    """In tv's breaks, only the adverts are captioned in small letters."""
    breaks = (unit for each in _corpus("tv", "train") for unit in altered.units_of(each, "other"))
    return [advert for unit in breaks if (advert := [c for c in unit if not c.text.isupper()])]


def training_set(without: Collection[str]) -> list[Programme]:
    return [
        each for _, programmes, share in parts(without) for each in _weighted(programmes, share)
    ]


def dev_set(without: Collection[str]) -> list[Programme]:
    corpora = [
        (_corpus(name, "dev")[:20], CORPORA[name]) for name in CORPORA if name not in without
    ]
    shows = [(_labelled(show)[:8], 8) for show in data.shows("dev")]
    return [each for programmes, share in corpora + shows for each in _weighted(programmes, share)]


def _corpus(name: str, part: str) -> list[Programme]:
    """Those without `kinds` have no adverts, except changelog, whose sponsors are not marked."""
    return [
        each if name == "changelog" else _all_stories(each)
        for each in data.corpus(f"{name}.{part}")
    ]


def _labelled(show: data.Show) -> list[Programme]:
    if show.genre == "news":  # where adverts are not marked, they may still be there
        return show.programmes
    may_have_reads = show.genre != "meetings" and show.language == "en"
    return list(
        map(sponsors.with_reads_marked if may_have_reads else _all_stories, show.programmes)
    )


def _all_stories(programme: Programme) -> Programme:
    return replace(
        programme, kinds=programme.kinds or ("story",) * (len(programme.boundaries or ()) + 1)
    )


def _with_variants(name: str, programmes: list[Programme]) -> list[Programme]:
    if any(each.marks for each in programmes):
        return programmes + [each.with_marks() for each in programmes]
    return programmes + (variations.joined(programmes, 6) if name in ("bbc", "tagesschau") else [])


def _weighted(programmes: list[Programme], share: float) -> list[Programme]:
    blocks = sum(
        len(each.cues) if each.given_blocks else len(each.cues) / 13 for each in programmes
    )
    return [replace(each, weight=share / blocks) for each in programmes]
