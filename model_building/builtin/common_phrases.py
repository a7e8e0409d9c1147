"""The phrases that the network has a vector for: those that many shows of a language use."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from model_building.builtin import encoders, word_lists
from storyseg import Programme
from storyseg.arrays import Floats, Ints
from storyseg.native import core
from storyseg.recipes import FusionRecipe
from storyseg.text import Blocks, Cutter

Shows = list[list[Programme]]

_LEAST_SHOWS = 8  # or half of a language's
_LEAST_PROGRAMMES = {"en": 100, "zh": 60}
_LEAST_PROGRAMMES_OTHERWISE = 25
_PROGRAMMES_TO_SPELL = 12  # of each show
_LISTED_WORDS, _LISTED_EDGE_WORDS = 500, 150
_MEANING_SIZE = 128
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?=([{_UNSPACED}]{{1,3}}))[{_UNSPACED}]{{1,2}}|([^\s{_UNSPACED}]+)")


def phrase_table(by_language: dict[str, Shows], recipe: FusionRecipe) -> tuple[Ints, Floats]:
    """Each slot's key, and what the encoder makes of its phrase, as FusionNetwork takes them."""
    found: dict[int, tuple[int, str, int, str]] = {}
    for language, shows in by_language.items():
        uses = _common(language, shows, recipe)
        for key, (bag, text) in _spelt(set(uses), shows, recipe).items():
            found[key] = max(found.get(key, ()), (uses[key], language, bag, text))
    for language in word_lists.LANGUAGES:
        for key, (bag, text) in _listed(language, recipe).items():
            found.setdefault(key, (0, language, bag, text))
    commonest_first = np.array(sorted(found, key=found.get, reverse=True), np.uint32)
    size = recipe.network.phrase_slots
    slots, winners = np.unique(core.phrase_slots(commonest_first, size), return_index=True)
    keys = np.zeros(size, np.uint32)
    keys[slots] = commonest_first[winners]
    _, languages, bags, texts = zip(*map(found.get, keys[slots].tolist()))
    meanings = np.zeros((size, core.BAGS_PER_BLOCK, _MEANING_SIZE), np.float32)
    meanings[slots, bags] = _meanings(list(texts), np.array(languages))
    return keys, meanings


def _common(language: str, shows: Shows, recipe: FusionRecipe) -> dict[int, int]:
    """The hashes of a language's common phrases, with the number of programmes that each is in."""

    def counted(show: list[Programme]) -> tuple[Ints, Ints]:
        hashes = [np.unique(core.phrase_hashes(Cutter().cut(p), recipe.phrases)) for p in show]
        return np.unique(np.concatenate(hashes), return_counts=True)

    hashes, counts = map(np.concatenate, zip(*map(counted, shows)))
    keys, places, users = np.unique(hashes, return_inverse=True, return_counts=True)
    uses = np.bincount(places, counts).astype(int)
    kept = users >= min(_LEAST_SHOWS, max((len(shows) + 1) // 2, min(len(shows), 2)))
    kept &= uses >= _LEAST_PROGRAMMES.get(language, _LEAST_PROGRAMMES_OTHERWISE)
    return dict(zip(keys[kept].tolist(), uses[kept].tolist()))


def _listed(language: str, recipe: FusionRecipe) -> dict[int, tuple[int, str]]:
    """A language's commonest words: anywhere, at the start of a block, and at its end."""
    phrases = {}
    for rank, word in enumerate(list(word_lists.frequencies(language))[:_LISTED_WORDS]):
        hashes = core.phrase_hashes(word_lists.as_blocks([word]), recipe.phrases).tolist()
        if len(hashes) == 2 + 2 * recipe.phrases.edge_words:  # the core takes it for one word
            firsts = hashes[0], hashes[2], hashes[2 + recipe.phrases.edge_words]
            bags = 3 if rank < _LISTED_EDGE_WORDS else 1
            phrases |= {key: (bag, word) for bag, key in enumerate(firsts[:bags])}
    return phrases


def _spelt(wanted: set[int], shows: Shows, recipe: FusionRecipe) -> dict[int, tuple[int, str]]:
    """The core keeps only hashes, so the text is found by listing the phrases again, in its order."""
    spelt = {}
    for programme in (each for show in shows for each in show[:_PROGRAMMES_TO_SPELL]):
        blocks = Cutter().cut(programme)
        hashes = core.phrase_hashes(blocks, recipe.phrases).tolist()
        phrases = list(_phrases(blocks, recipe.phrases.edge_words))
        if len(phrases) != len(hashes):  # it has a word that the core divides otherwise
            continue
        for key, (bag, words) in zip(hashes, phrases):
            if key in wanted and key not in spelt:
                spelt[key] = bag, _joined(words)
    return spelt


def _phrases(blocks: Blocks, edge_words: int) -> Iterator[tuple[int, list[str]]]:
    noise, offsets = blocks.noise, blocks.word_offsets
    for block in range(len(blocks)):
        forms = (run or word for run, word in _WORD.findall(blocks.text(block, block + 1)))
        spoken = (form for form, is_noise in zip(forms, noise[offsets[block] :]) if not is_noise)
        words = [
            word.lower().strip('.,!?;:"“”()') for word in spoken if any(map(str.isalnum, word))
        ]
        yield from ((0, words[at : at + size]) for at in range(len(words)) for size in (1, 2))
        yield from ((1, words[: depth + 1]) for depth in range(edge_words))
        yield from ((2, words[-depth - 1 :]) for depth in range(edge_words))


def _joined(words: list[str]) -> str:
    if words and re.match(f"[{_UNSPACED}]", words[0]):  # each runs a character into the next
        return "".join(word[:2] for word in words[:-1]) + words[-1]
    return " ".join(words)


def _meanings(texts: list[str], languages: np.ndarray) -> Floats:
    """Less each language's mean, and with the main directions partly evened out."""
    vectors = encoders.encoded(texts, encoders.MULTILINGUAL)
    for language in set(languages):
        vectors[languages == language] -= vectors[languages == language].mean(axis=0)
    variances, axes = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    main = vectors @ (axes / variances.clip(1e-12) ** 0.25)[:, ::-1][:, :_MEANING_SIZE]
    return main * 3 / (main.std() * np.sqrt(_MEANING_SIZE))
