"""The built-in model from text to stories, against model2vec with ruptures."""

from __future__ import annotations

import json
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from storyseg.benchmarks import embedding_peer
from storyseg.benchmarks.contests import Contest, Peer, require_close
from storyseg.benchmarks.timing import Work
from storyseg.benchmarks.workload import Workload, words_in
from storyseg.models import load
from storyseg.native import core
from storyseg.reading.api import read_all
from storyseg.segmentation import Segmentation
from storyseg.text import Cutter
from storyseg.transcript import Cue, Transcript
from storyseg.writing.chapters import stamp

_PEER_PENALTY = 1.4  # for ruptures. A higher one prunes less, and so would slow the peer.


def whisper_json(cues: Sequence[Cue]) -> str:
    segments = [{"start": cue.start, "end": cue.end, "text": f" {cue.text}"} for cue in cues]
    return json.dumps({"segments": segments})


def srt(cues: Sequence[Cue]) -> str:
    def clock(seconds: float | None) -> str:
        return stamp(round(1000 * (seconds or 0))).replace(".", ",")

    return "".join(
        f"{number}\n{clock(cue.start)} --> {clock(cue.end)}\n{cue.text}\n\n"
        for number, cue in enumerate(cues, 1)
    )


def contests(workload: Workload) -> Iterator[Contest]:
    transcripts = workload.transcripts(100)
    sentences = list(map(_sentences, transcripts))
    task = _Task(transcripts, sum(map(len, sentences)), workload.threads)
    yield task.contest("in memory, without titles", transcripts, lambda: sentences, titles=False)
    yield task.contest("in memory, with titles", transcripts, lambda: sentences)
    if all(each.cues.columns.has_times() for each in transcripts):
        with tempfile.TemporaryDirectory() as scratch:
            yield from _from_files(task, transcripts, Path(scratch))
    if workload.inputs:
        own = _ReadAfresh(workload.inputs, len(transcripts))
        yield task.contest("your files as they are, with titles", own, None)


def _from_files(task: _Task, transcripts: list[Transcript], folder: Path) -> Iterator[Contest]:
    for name, write, parse in (("Whisper JSON", whisper_json, _segments), ("SRT", srt, _captions)):
        paths = [folder / f"{name}-{number}" for number in range(len(transcripts))]
        for path, transcript in zip(paths, transcripts):
            path.write_text(write(transcript.cues[:]), encoding="utf-8")
        yield task.contest(f"{name} files, with titles", paths, partial(map, parse, paths))


class _Task:
    """Cutting the same transcripts, from whatever form they are in."""

    def __init__(self, transcripts: list[Transcript], blocks: int, threads: int) -> None:
        self._model, self._threads = load(), threads
        self._words = words_in(transcripts)
        self._embedder = cache(embedding_peer.embedder)
        # Only the network's arithmetic is counted, where four products of bytes are one of floats.
        weights = self._model.weights
        self._operations = 2 * blocks * (weights["convolutions"].size / 4 + weights["entry"].size)
        self._traffic = sum(len(each.text.encode()) for each in transcripts)

    def contest(
        self,
        name: str,
        sources: Iterable[Any],
        texts: Callable[[], Iterable[list[str]]] | None,
        titles: bool = True,
    ) -> Contest:
        """We are given the `sources`, and the peer what `texts` returns: each one's sentences."""
        results = partial(self._model.segment_many, sources, workers=self._threads, titles=titles)
        peers = {embedding_peer.NAME: partial(self._peer, texts, results)} if texts else {}
        ours = Work(lambda: deque(results(), 0))
        return Contest(name, self._words, "word", ours, peers, self._operations, self._traffic)

    def _peer(
        self, texts: Callable[[], Iterable[list[str]]], ours: Callable[[], Iterable[Segmentation]]
    ) -> Peer:
        """Two methods cut in different places, so what is checked is that each cuts all the text."""
        embed = self._embedder()

        def stories() -> int:
            cuts = (embedding_peer.change_points(embed(each), _PEER_PENALTY) for each in texts())
            return sum(len(each) + 1 for each in cuts)

        own = [story for result in ours() for story in result.stories]
        given = sum(core.count_words(" ".join(each)) for each in texts())
        require_close("number of words", sum(story.word_count for story in own), given, 0.05)
        check = f"the same text in {stories():,} untitled stories, and ours in {len(own):,}"
        return Peer(Work(stories), check)


class _ReadAfresh:
    """The first transcripts of the inputs, read again each time that they are gone through."""

    def __init__(self, inputs: Sequence[str], count: int) -> None:
        self._inputs, self._count = inputs, count

    def __iter__(self) -> Iterator[Transcript]:
        found = (each for path in self._inputs for each in read_all(path))
        return islice((each for each in found if each.cues.columns.bytes()), self._count)


def _sentences(transcript: Transcript) -> list[str]:
    blocks = Cutter().cut(transcript)
    return [blocks.text(block, block + 1) for block in range(len(blocks))]


def _segments(path: Path) -> list[str]:
    return [segment["text"] for segment in json.loads(path.read_bytes())["segments"]]


def _captions(path: Path) -> list[str]:
    from srt import parse

    return [caption.content for caption in parse(path.read_text(encoding="utf-8"))]
