"""What users stored with 0.3.0 opens whole, and can be added to."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import planted
import storyseg
from archives import InProcess, records
from storyseg.batching import run
from storyseg.benchmarks.run import read_run

STORED = Path(__file__).with_name("0.3.0")
BEFORE = records(STORED / "batch")


def test_a_model_gives_the_same_stories(isa):
    model, fields = STORED / "batch/.state/model.storyseg", ("first_block", "kind", "text")
    for transcript, saved in zip(storyseg.read_all(planted.PROGRAMMES), BEFORE, strict=True):
        found = storyseg.segment(transcript, model).to_dict()
        assert found["model_digest"] == saved["model_digest"]
        for story, expected in zip(found["stories"], saved["stories"], strict=True):
            assert [story[name] for name in fields] == [expected[name] for name in fields]


class Titler:
    model = "mock"

    def __call__(self, text):
        return "New"


@pytest.mark.skipif(os.name == "nt", reason="its ledger holds POSIX paths")
def test_a_batch_resumes_with_only_the_title_that_failed(tmp_path, monkeypatch):
    shutil.copytree(STORED / "batch", tmp_path / "out")
    shutil.copytree(planted.PROGRAMMES, tmp_path / "archive")
    with closing(sqlite3.connect(tmp_path / "out/.state/ledger.sqlite")) as ledger, ledger:
        for table in ("files", "records", "annotations"):
            moved = f"UPDATE {table} SET key = CAST(replace(key, '/tmp/storyseg-0.3.0', ?) AS BLOB)"
            ledger.execute(moved, [str(tmp_path.resolve())])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "LocalPool", lambda workers: InProcess())
    summary = storyseg.batch("archive", "out", titler=Titler())
    assert (summary.files, summary.skipped) == (1, 4)
    bulletin, *others = records(tmp_path / "out")
    assert bulletin["stories"][-1]["title"] == "New"
    assert (bulletin["stories"][:-1], others) == (BEFORE[0]["stories"][:-1], BEFORE[1:])


def test_an_index_knows_its_programmes(tmp_path):
    index = shutil.copy(STORED / "index.db", tmp_path)
    (hit,) = storyseg.search(index, "penguins")
    assert (hit["id"], hit["date"]) == ("bulletin.vtt", "2024-05-13")
    summary = storyseg.index(STORED / "batch", index)
    assert (summary.unchanged, summary.added, summary.replaced) == (5, 0, 0)


def test_a_benchmark_run_opens():
    (result,) = read_run(STORED / "bench.json").results
    assert (result.kernel, result.items, len(result.seconds)) == ("affinity", 300, 5)
