"""From a word as written to the terms that the models count. The rules are in cpp/text/terms.cpp."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import Stemmer

from storyseg import recipes
from storyseg.native import core
from storyseg.settings import one_of, setting
from storyseg.text.cutter import Blocks
from storyseg.text.languages import AUTO, UNKNOWN, has_stemmer, language_name
from storyseg.text.terms import TermCounts


@dataclass(frozen=True)
class Analyzer:
    language: str = setting(
        AUTO, "the language of the text, as a code such as en or de; auto detects it"
    )
    stemmer: str = setting(
        "snowball",
        "the stemmer that cuts off word endings: snowball, porter or none",
        one_of("snowball", "porter", "none"),
    )
    function_words: bool = setting(False, "whether words such as 'the' count as terms")
    # A model that was trained for one language keeps the list that it was trained with.
    stop_list: frozenset[str] | None = None
    recipe: recipes.TermsRecipe = recipes.DEFAULT.terms

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", language_name(self.language))

    @property
    def native(self) -> core.Analyzer:
        return _native(self)

    @property
    def for_titles(self) -> Analyzer:
        return replace(self, stemmer=Analyzer.stemmer, function_words=False)

    def language_of(self, texts: list[Blocks]) -> str:
        return self._languages()[self.native.language_of(texts)]

    def resolved(self, texts: list[Blocks]) -> Analyzer:
        """This analyzer with its language and its stop list settled for `texts`."""
        language = self.language_of(texts)
        return replace(self, language=language, stop_list=self._stop_list_of(language))

    def count(self, blocks: Blocks) -> TermCounts:
        return TermCounts(self.native.count(blocks), self.recipe.rarity_reach)

    def spellings(self, texts: list[Blocks]) -> dict[str, str]:
        """The commonest word behind each stem that is not itself that word."""
        unstemmed, pairs = replace(self, stemmer="none"), Counter[tuple[str, str]]()
        for blocks in texts:
            pairs.update(zip(self.count(blocks).in_order(), unstemmed.count(blocks).in_order()))
        commonest = {stem: word for (stem, word), _ in reversed(pairs.most_common())}
        return {stem: word for stem, word in commonest.items() if stem != word}

    def _languages(self) -> list[str]:
        """The languages that a text may be in. The last is the fallback, if no other matches."""
        if self.language != AUTO:
            return [self.language]
        return [*dict(self.recipe.function_words), UNKNOWN]

    def _stop_list_of(self, language: str) -> frozenset[str]:
        if self.stop_list is not None and self.language != AUTO:
            return self.stop_list
        return frozenset(dict(self.recipe.function_words).get(language, "").split())

    def _rules_of(self, language: str) -> core.Language:
        stem = None
        if self.stemmer != "none" and has_stemmer(language):
            is_porter = self.stemmer == "porter" and language == "english"
            stem = partial(_stems, "porter" if is_porter else language)
        if self.function_words:
            return core.Language((), 0, stem)
        return core.Language(self._stop_list_of(language), self.recipe.shortest_content_word, stem)


# Cached, since the core's form table keeps its work only while it is given the same object.
@lru_cache(16)
def _native(analyzer: Analyzer) -> core.Analyzer:
    languages = analyzer._languages()
    lists = [list(analyzer._stop_list_of(language)) for language in languages[:-1]]
    rules = list(map(analyzer._rules_of, languages))
    return core.Analyzer(rules, lists, analyzer.recipe.least_share)


def _stems(algorithm: str, words: list[str]) -> list[str]:
    """Stem with a new Stemmer, as CPU threads cannot share one. No word recurs, so it has no cache."""
    return Stemmer.Stemmer(algorithm, 0).stemWords(words)
