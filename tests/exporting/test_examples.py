"""The programs in examples/, run as a user would run them."""

import json
import subprocess
import sys

import pandas as pd
import webvtt

import storyseg
from planted import BULLETIN

CUES = [dict(zip(("text", "start", "end"), cue)) for cue in storyseg.read(BULLETIN).cues]


def run(name, *arguments):
    command = [sys.executable, BULLETIN.with_name(name), *arguments]
    return subprocess.check_output(command, text=True).splitlines()


def test_whisper_to_chapters(write, tmp_path):
    run(
        "whisper_to_chapters.py",
        write("a.json", json.dumps({"segments": CUES})),
        tmp_path / "a.vtt",
    )
    assert len(webvtt.read(tmp_path / "a.vtt")) == 6


def test_the_langchain_splitter(write):
    text = storyseg.read(BULLETIN).text
    sizes = [int(line.split()[0]) for line in run("langchain_splitter.py", write("a.txt", text))]
    assert len(sizes) >= 6 and sum(sizes) + len(sizes) - 1 == len(text)


def test_data_frames(write):
    header, *rows = run("data_frames.py", write("a.csv", pd.DataFrame(CUES).to_csv(index=False)))
    assert "title" in header and len(rows) == len(storyseg.segment(BULLETIN).stories)
