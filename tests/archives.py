"""Small archives on disk, and what a batch made of them."""

import json
import sys
import time

import pytest

import planted
from storyseg.batching.pool import Pool

STORYSEG = [sys.executable, "-m", "storyseg"]
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals, links or pipes")


class InProcess(Pool):
    """Starting no processes makes it cheap to stop a run at every step in turn."""

    workers = 1

    def submit(self, task, items, timeout):
        return lambda: task(items)

    def close(self):
        pass


def make_archive(folder, files):
    texts = [planted.as_srt(planted.programme(seed, 3).cues) for seed in range(min(files, 8))]
    for number in range(files):
        path = folder / f"{number % 3}" / f"{number // 3:04}.srt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(texts[number % len(texts)])
    return folder


def read_lines(*paths):
    return [
        json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()
    ]


def records(output):
    return sorted(read_lines(*output.glob("stories/*.jsonl")), key=lambda record: record["id"])


def failures(output):
    return read_lines(output / "failures.jsonl")


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
