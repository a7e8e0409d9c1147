"""Term counts of one programme, and the fixed vocabulary of a trained model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from storyseg.arrays import Ints, Sparse
from storyseg.native import core


@dataclass(frozen=True)
class TermCounts:
    """The terms of one programme, numbered in order of first use, and their counts by block."""

    native: core.Terms
    rarity_reach: int

    @cached_property
    def terms(self) -> list[str]:
        return self.native.strings()

    @cached_property
    def counts(self) -> Sparse:
        """A matrix of blocks x terms."""
        return Sparse(*self.native.counts())

    @property
    def tokens(self) -> Ints:
        """The terms in the order of the text."""
        return self.native.tokens

    @property
    def token_offsets(self) -> Ints:
        """The tokens before each block, and in all."""
        return self.native.token_offsets

    def in_order(self) -> Iterator[str]:
        return map(self.terms.__getitem__, self.tokens.tolist())

    def tf_idf(self) -> Sparse:
        """Counts weighted by their rarity among the blocks nearby."""
        return Sparse(*self.native.tf_idf(self.rarity_reach))


class Vocabulary:
    """The terms that a model has weights for."""

    def __init__(
        self, terms: Sequence[str] = (), spellings: Mapping[str, str] | None = None
    ) -> None:
        """`terms` may be one string, with a line end after each, which loads several times as fast."""
        lines = terms if isinstance(terms, str) else "".join(f"{term}\n" for term in terms)
        self.spellings = dict(spellings or {})  # how to show a stem to people
        self.native = core.StringIndex(lines)

    @property
    def lines(self) -> str:
        """The terms, with a line end after each."""
        return self.native.lines()

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary, (self.lines, self.spellings)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return tuple(self.lines.split("\n")[:-1])

    @classmethod
    def commonest(cls, programmes: Iterable[TermCounts], least: int, most: int) -> Vocabulary:
        """Up to `most` terms, each of which is in `least` blocks or more."""
        totals: Counter[str] = Counter()
        for programme in programmes:
            blocks = np.bincount(programme.counts.indices, minlength=len(programme.terms))
            totals.update(dict(zip(programme.terms, blocks.tolist())))
        return cls([term for term, total in totals.most_common(most) if total >= least])

    def __len__(self) -> int:
        return len(self.native)

    def __call__(self, term: str) -> int:
        """The term's index, or -1 if it is not in the vocabulary."""
        return self.native.find(term)

    def indices(self, programme: TermCounts) -> Ints:
        """The index of each of a programme's terms, or -1 for one that is not in the vocabulary."""
        return programme.native.numbers_in(self.native)

    def counts(self, programme: TermCounts) -> Sparse:
        """The programme's term counts, as a matrix of blocks x vocabulary."""
        return programme.counts.renumber_columns(self.indices(programme), len(self))
