"""The built-in model from end to end."""

from __future__ import annotations

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import storyseg
from bench import data, files, peers, variations
from bench.speed.harness import Result, Setup, require_agreement, timed
from storyseg import Programme, Transcript
from storyseg.text import Cutter


def benchmark(setup: Setup) -> Iterator[Result]:
    transcripts = data.archive(setup.size(200, 2))
    words = sum(len(each.text.split()) for each in transcripts)
    model = storyseg.load()
    with tempfile.TemporaryDirectory() as scratch:
        whisper, srt = (
            files.written(Path(scratch, f), transcripts, f) for f in ("Whisper JSON", "SRT")
        )
        # The first pass also pays for stemming each new word.
        seconds, results = timed(lambda: [model.segment(path).stories for path in whisper])
        again = setup.best_time(lambda: [len(model.segment(path).stories) for path in whisper])
        require_agreement(
            "the input", sum(s.word_count for stories in results for s in stories), words, 1e-3
        )
        yield Result(
            "Whisper JSON files to titled stories",
            words,
            "word",
            seconds,
            _peer_times(transcripts[0], words, setup),
            f"once the process has met the words, {again / words * 1e9:,.1f} ns",
        )

        seconds = setup.best_time(lambda: [len(model.segment(path).stories) for path in srt])
        yield Result("SRT files to titled stories", words, "word", seconds, _srt_time(srt, setup))

        yield _in_memory(transcripts, words, setup)
        yield _two_threads(transcripts, words, setup)
        yield from (_whole_process(paths[0], setup) for paths in (whisper, srt))
        yield _long_recording(Path(scratch), transcripts, setup)


def _peer_times(transcript: Transcript, words: int, setup: Setup) -> dict[str, float]:
    """From one programme, already read and cut into sentences, since they need seconds for each."""
    sentences, scale = _sentences(transcript), words / len(transcript.text.split())
    segmenters = peers.available() if setup.peers else {}
    return {name: timed(lambda s=s: s(sentences))[0] * scale for name, s in segmenters.items()}


def _sentences(transcript: Transcript) -> list[str]:
    blocks = Cutter().cut(transcript)
    return [blocks.text(block, block + 1) for block in range(len(blocks))]


def _in_memory(transcripts: list[Transcript], words: int, setup: Setup) -> Result:
    """The peer is given its sentences ready cut, and makes no titles."""
    model, texts = storyseg.load(), list(map(_sentences, transcripts))
    work = [lambda: all(model.segment(each).stories for each in transcripts)]
    if embed := setup.peers and peers.if_downloadable(peers.model2vec_embedder):
        work.append(lambda: [peers.change_points(embed(each)) for each in texts])
    ours, *theirs = setup.best_times(*work)
    name = "transcripts in memory to titled stories"
    return Result(name, words, "word", ours, dict(zip([peers.MODEL2VEC], theirs)))


def _two_threads(transcripts: list[Transcript], words: int, setup: Setup) -> Result:
    model, passes = storyseg.load(), setup.size(10)
    one, two = setup.best_times(
        *(
            lambda n=n: all(
                each.stories for each in model.segment_many(transcripts * passes, workers=n)
            )
            for n in (1, 2)
        )
    )
    return Result("segment_many on two threads", words * passes, "word", two, {"one thread": one})


def _srt_time(paths: list[Path], setup: Setup) -> dict[str, float]:
    if not setup.peers:
        return {}
    import srt

    def parsed(path: Path) -> list[srt.Subtitle]:
        return list(srt.parse(path.read_text(encoding="utf-8")))

    require_agreement(
        "srt",
        len(storyseg.read(paths[0]).text),
        len(" ".join(s.content for s in parsed(paths[0]))),
        0,
    )
    return {
        "parsing with srt alone": setup.best_time(lambda: [len(parsed(path)) for path in paths])
    }


def _whole_process(path: Path, setup: Setup) -> Result:
    def process(*arguments: object) -> Callable[[], object]:
        command = [sys.executable, *map(str, arguments)]
        return lambda: subprocess.run(command, check=True, capture_output=True)

    compileall.compile_dir(Path(storyseg.__file__).parent, quiet=1)  # as pip does for a wheel
    ours, numpy = setup.best_times(
        process("-m", "storyseg", "segment", path), process("-c", "import numpy")
    )
    return Result(
        f"the whole process, on {path.parent.name}", 1, "run", ours, {"import numpy": numpy}
    )


def _peak_megabytes(path: Path) -> float:
    """Measured by a small go-between, since a child's peak starts from its parent's size."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-m", "storyseg", "segment", path, "-f", "jsonl"]
    kilobytes = int(subprocess.check_output([sys.executable, "-c", script, *command]))
    return kilobytes * 1024 / 1e6


def _long_recording(folder: Path, transcripts: list[Transcript], setup: Setup) -> Result:
    """Six programmes, against the same six ten times over."""
    programmes = [Programme(each.cues) for each in transcripts[: setup.size(6)]]
    joined = [variations.joined(programmes * times, 60)[0] for times in (1, 10)]
    short, long = files.written(folder / "long", joined, "SRT")
    seconds = setup.best_time(lambda: storyseg.segment(long))
    tenth = setup.best_time(lambda: all(storyseg.segment(short) for _ in range(10))) / 10
    stories = storyseg.segment(long).stories
    note = f"{(stories[-1].end or 0) / 3600:.0f} hours; the process peaks at {_peak_megabytes(long):.0f} MB"
    return Result(
        "a long SRT file",
        sum(s.word_count for s in stories),
        "word",
        seconds,
        {"a tenth of it": tenth},
        note,
    )
