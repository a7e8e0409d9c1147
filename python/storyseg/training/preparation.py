"""Prepares the user's corpora for training: selects programmes, splits them and counts terms."""

from __future__ import annotations

from dataclasses import replace

from storyseg.errors import InputError
from storyseg.methods.method import Method
from storyseg.methods.parts import Example, Features
from storyseg.progress import Progress
from storyseg.text import Blocks, TermCounts, Vocabulary
from storyseg.training.examples import hold_out, is_labelled, labelled_by_marks, make_example
from storyseg.training.stitching import stitch_loose_stories
from storyseg.transcript import Transcript

_PROGRAMMES_FOR_SPELLING = 50
_MOST_TUNING_PROGRAMMES = 200  # of the training set, when it is also what is tuned on


def usable(
    method: Method, corpus: list[Transcript], dev: list[Transcript] | None
) -> tuple[list[Transcript], list[Transcript] | None]:
    """The programmes of `corpus` that the method can learn from, and those of `dev` to tune on."""
    corpus = _usable(corpus, method)
    if not corpus:
        raise InputError("the training corpus has no text")
    if any(stage.needs_labels for stage in method.stages):
        corpus = list(filter(is_labelled, corpus))
    if not corpus:
        raise InputError(
            f"{method.name} learns from boundaries or >>> marks, and the training corpus has none"
        )
    if dev is not None and not (dev := list(filter(is_labelled, _usable(dev, method)))):
        raise InputError("the dev corpus has no programme with text and `boundaries`")
    return corpus, dev


def split(
    method: Method, corpus: list[Transcript], dev: list[Transcript] | None
) -> tuple[list[Transcript], list[Transcript]]:
    """The programmes to fit on, and those to tune on."""
    if dev:
        return corpus, dev
    labelled = list(filter(is_labelled, corpus))
    if method.needs_training and labelled:
        return hold_out(corpus, method.learning.seed)
    tuning = labelled or corpus
    return corpus, tuning[:: 1 + len(tuning) // _MOST_TUNING_PROGRAMMES]


def _usable(corpus: list[Transcript], method: Method) -> list[Transcript]:
    with_text = [labelled_by_marks(each) for each in corpus if each.text.strip()]
    return stitch_loose_stories(with_text, method.learning.seed)


def prepare(
    method: Method,
    fitting: list[Transcript],
    tuning: list[Transcript],
    vocabulary: Vocabulary | None,
    progress: Progress,
) -> tuple[Method, list[Example], list[Example]]:
    """The method with its language fixed, and the examples for fitting and for tuning.

    If a `vocabulary` is given, it is used and the language is left open. Otherwise both come from
    the programmes for fitting.
    """
    transcripts, size = fitting + tuning, len(fitting)
    blocks = [method.cutter.cut(transcript) for transcript in transcripts]
    if vocabulary is None:
        method = replace(method, analyzer=method.analyzer.resolved(blocks[:size]))
    terms = [method.analyzer.count(each) for each in progress.track(blocks, "Counting terms")]
    if vocabulary is None:
        vocabulary = _vocabulary(method, blocks[:size], terms[:size])
    examples = [
        make_example(transcript, Features(cut, counted, vocabulary), method.learning.story_words)
        for transcript, cut, counted in zip(transcripts, blocks, terms)
    ]
    return method, examples[:size], examples[size:]


def _vocabulary(method: Method, blocks: list[Blocks], terms: list[TermCounts]) -> Vocabulary:
    if not method.needs_training:
        return Vocabulary()
    learning = method.learning
    common = Vocabulary.commonest(terms, learning.min_count, learning.max_terms).terms
    if not common:
        raise InputError(
            f"the training corpus is too small: no term is in {learning.min_count} blocks"
        )
    spellings = method.analyzer.spellings(blocks[:: 1 + len(blocks) // _PROGRAMMES_FOR_SPELLING])
    return Vocabulary(common, {term: spellings[term] for term in common if term in spellings})
