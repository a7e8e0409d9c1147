"""The text that the benchmarks work on: the user's own, or else generated."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count, pairwise
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from storyseg.arrays import Sparse, offsets_of
from storyseg.errors import InputError
from storyseg.reading.api import read_all
from storyseg.text import Analyzer, Cutter, Vocabulary
from storyseg.text.titles import WEIGHTS
from storyseg.transcript import Cue, Cues, Transcript

_WORDS_IN_A_PROGRAMME = 5000  # half an hour of speech
_FEWEST_WORDS = 2000
_TERMS = 10_000
_FUNCTION_WORDS = "the of and to in a is that for it on was with as he they at but we this".split()


@dataclass
class Workload:
    inputs: Sequence[str] = ()  # files and folders; with none, the text is generated
    scale: float = 1.0  # of each benchmark's usual size
    threads: int = 1
    _read: list[tuple[Transcript, int]] = field(default_factory=list)  # each with its words

    def __post_init__(self) -> None:
        own = (each for path in self.inputs for each in read_all(path))
        self._unread: Iterator[Transcript] = own if self.inputs else map(generated, count())

    def size(self, usual: int, least: int = 1) -> int:
        return max(least, round(usual * self.scale))

    def transcripts(self, programmes: int) -> list[Transcript]:
        """The first few, with as many words as that many half hours have, times the scale."""
        wanted = self.size(programmes * _WORDS_IN_A_PROGRAMME, _FEWEST_WORDS)
        chosen: list[Transcript] = []
        words = 0
        while words < wanted and (len(chosen) < len(self._read) or self._read_one()):
            transcript, length = self._read[len(chosen)]
            chosen.append(transcript)
            words += length
        if words < _FEWEST_WORDS:
            raise InputError(
                f"the input has {words:,} words, and a benchmark needs {_FEWEST_WORDS:,}:"
                " give more files, or none"
            )
        return chosen

    def counts(self, programmes: int, blocks: str = "sentence") -> Sparse:
        """blocks x terms, over the same transcripts."""
        cutter, analyzer = Cutter(blocks), Analyzer()
        counted = [analyzer.count(cutter.cut(each)) for each in self.transcripts(programmes)]
        vocabulary = Vocabulary.commonest(counted, 1, _TERMS)
        if not len(vocabulary):
            raise InputError("the input has nothing but function words and labels")
        return Sparse.stack([vocabulary.counts(each) for each in counted])

    def sentences(self, usual: int) -> Any:
        """The counts of about that many sentences, times the scale, as a SciPy matrix."""
        return self.counts(usual // 200 + 1).to_scipy()[: self.size(usual, 100)]

    def _read_one(self) -> bool:
        transcript = next((each for each in self._unread if each.text), None)
        if transcript is not None:
            self._read.append((transcript, words_in([transcript])))
        return transcript is not None


def words_in(transcripts: Sequence[Transcript]) -> int:
    return sum(int(Cutter().cut(each).word_offsets[-1]) for each in transcripts)


def generated(seed: int) -> Transcript:
    """A half-hour bulletin of twelve stories, in English words with Zipf's frequencies."""
    rng = np.random.default_rng(seed)
    sentences = [sentence for _ in range(12) for sentence in _story(rng)]
    times = (0.35 * offsets_of([sentence.count(" ") + 1 for sentence in sentences])).round(2)
    cues = (Cue(text, *span) for text, span in zip(sentences, pairwise(times.tolist())))
    return Transcript(Cues(cues), f"generated-{seed}")


def _story(rng: np.random.Generator) -> list[str]:
    """Half of its words are function words, and a fifth are of its own subject."""
    edges, (lexicon, shares) = offsets_of(rng.integers(6, 28, rng.integers(10, 40))), _lexicon()
    size = int(edges[-1])
    subject = rng.integers(len(lexicon), size=40)[rng.zipf(1.4, size) % 40]
    content = np.where(rng.random(size) < 0.4, subject, shares.searchsorted(rng.random(size)))
    words = np.where(rng.random(size) < 0.5, lexicon[content], rng.choice(_FUNCTION_WORDS, size))
    return [" ".join(words[first:end]).capitalize() + "." for first, end in pairwise(edges)]


@cache
def _lexicon() -> tuple[Any, Any]:
    """The words that the titles' model can spell, short ones first, and their cumulative shares.

    Made-up words would slow a peer's tokenizer, and so flatter us.
    """
    listed = load_file(WEIGHTS)["spellings"].tobytes().decode().split(",")
    words = sorted((word for word in listed if word.islower() and len(word) > 3), key=len)
    weights = 1 / np.arange(10, len(words) + 10)
    return np.array(words, object), weights.cumsum() / weights.sum()
