"""The built-in model from end to end."""

from __future__ import annotations

import compileall
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import storyseg
from bench import data, peers, variations
from bench.speed.harness import Result, Setup, require_agreement, timed
from storyseg import Programme, Transcript
from storyseg.text import Cutter
from storyseg.options import Options


def benchmark(setup: Setup) -> Iterator[Result]:
    transcripts = data.archive(setup.size(200, 2))
    words = sum(len(each.text.split()) for each in transcripts)
    model = storyseg.load()
    with tempfile.TemporaryDirectory() as scratch:
        whisper, srt = (
            _written(Path(scratch), transcripts, writer) for writer in (_as_whisper, _as_srt)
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

        seconds = setup.best_time(
            lambda: all(model.decode(replace(each), Options()) for each in transcripts)
        )
        yield Result("transcripts in memory to boundaries", words, "word", seconds)
        yield _whole_process(whisper[0], setup)
        yield _long_recording(Path(scratch), transcripts, setup)


def _as_whisper(transcript: Transcript) -> str:
    return json.dumps(
        {
            "segments": [
                {"start": c.start, "end": c.end, "text": f" {c.text}"} for c in transcript.cues
            ]
        }
    )


def _as_srt(transcript: Transcript) -> str:
    def stamp(seconds: float | None) -> str:
        whole, part = divmod(round((seconds or 0) * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{part:03}"

    return "".join(
        f"{n}\n{stamp(c.start)} --> {stamp(c.end)}\n{c.text}\n\n"
        for n, c in enumerate(transcript.cues, 1)
    )


def _written(
    folder: Path, transcripts: list[Transcript], writer: Callable[[Transcript], str]
) -> list[Path]:
    paths = [folder / f"{writer.__name__}{number}" for number in range(len(transcripts))]
    for path, transcript in zip(paths, transcripts):
        path.write_text(writer(transcript), encoding="utf-8")
    return paths


def _peer_times(transcript: Transcript, words: int, setup: Setup) -> dict[str, float]:
    """From one programme, already read and cut into sentences, since they need seconds for each."""
    blocks = Cutter().cut(transcript)
    sentences = [blocks.text(block, block + 1) for block in range(len(blocks))]
    segmenters = peers.available() if setup.peers else {}
    return {
        name: timed(lambda s=s: s(sentences))[0] * words / len(blocks.words)
        for name, s in segmenters.items()
    }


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
    def process_time(*arguments: object) -> float:
        return setup.best_time(
            lambda: subprocess.run(
                [sys.executable, *map(str, arguments)], check=True, capture_output=True
            )
        )

    compileall.compile_dir(Path(storyseg.__file__).parent, quiet=1)  # as pip does for a wheel
    seconds = process_time("-m", "storyseg", "segment", path)
    return Result(
        "storyseg segment, the whole process",
        1,
        "run",
        seconds,
        {"import numpy": process_time("-c", "import numpy")},
    )


def _long_recording(folder: Path, transcripts: list[Transcript], setup: Setup) -> Result:
    """Six programmes, against the same six ten times over."""
    programmes = [Programme(each.cues) for each in transcripts[: setup.size(6)]]
    joined = [variations.joined(programmes * times, 60)[0] for times in (1, 10)]
    short, long = _written(folder, joined, _as_srt)
    seconds = setup.best_time(lambda: storyseg.segment(long))
    tenth = setup.best_time(lambda: all(storyseg.segment(short) for _ in range(10))) / 10
    stories = storyseg.segment(long).stories
    note = f"{(stories[-1].end or 0) / 3600:.0f} hours"
    return Result(
        "a long SRT file",
        sum(s.word_count for s in stories),
        "word",
        seconds,
        {"a tenth of it": tenth},
        note,
    )
