"""What users stored with 0.2.0 opens whole, and can be added to."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import planted
import storyseg
from archives import InProcess, records
from storyseg.batching import run
from storyseg.indexing import linking

STORED = Path(__file__).with_name("0.2.0")
MODEL = STORED / "batch/.state/model.storyseg"
BEFORE = records(STORED / "batch")


def test_a_model_gives_the_same_stories(isa):
    fields = ("first_block", "word_count", "start", "end", "kind", "text")
    for transcript, saved in zip(storyseg.read_all(planted.PROGRAMMES), BEFORE, strict=True):
        found = storyseg.segment(transcript, MODEL).to_dict()
        assert found["model_digest"] == saved["model_digest"]
        for story, expected in zip(found["stories"], saved["stories"], strict=True):
            assert [story[name] for name in fields] == [expected[name] for name in fields]
            assert story["confidence"] == pytest.approx(expected["confidence"], abs=0.01)


class Titler:
    model = "mock"

    def __init__(self, title):
        self.title = title

    def __call__(self, text):
        return self.title


@pytest.fixture
def batch(tmp_path, monkeypatch):
    """The folder as 0.2.0 left it, but in this test's own place."""
    shutil.copytree(STORED / "batch", tmp_path / "out")
    with closing(sqlite3.connect(tmp_path / "out/.state/ledger.sqlite")) as ledger, ledger:
        for table in ("files", "records"):
            moved = f"UPDATE {table} SET key = CAST(replace(key, '/tmp/storyseg-0.2.0', ?) AS BLOB)"
            ledger.execute(moved, [str(tmp_path.resolve())])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "LocalPool", lambda workers: InProcess())
    return tmp_path / "out"


def annotations(found):
    return [(r["date"], r["metadata"], [story["title"] for story in r["stories"]]) for r in found]


@pytest.mark.skipif(os.name == "nt", reason="its ledger holds POSIX paths")
def test_a_batch_keeps_its_dates_and_titles_through_a_move(batch):
    shutil.copytree(planted.PROGRAMMES, "moved")
    summary = storyseg.batch("moved", "out", format="markdown", titler=Titler(None))
    assert (summary.files, summary.kept, summary.without_input) == (5, 0, 0)
    assert annotations(records(batch)) == annotations(BEFORE)


@pytest.mark.skipif(os.name == "nt", reason="its ledger holds POSIX paths")
def test_the_titles_that_failed_in_it_are_asked_for_again(batch):
    shutil.copytree(planted.PROGRAMMES, "archive")
    summary = storyseg.batch("archive", "out", titler=Titler("New"))
    assert (summary.files, summary.skipped) == (1, 4)
    bulletin, *others = records(batch)
    assert bulletin["stories"][-1]["title"] == "New" and others == BEFORE[1:]


@pytest.mark.parametrize("is_writable", [True, False])
def test_an_index_is_migrated_by_a_search(tmp_path, monkeypatch, is_writable):
    index = Path(shutil.copy(STORED / "bulletin.db", tmp_path))
    monkeypatch.setattr(os, "access", lambda *_: is_writable)  # root may write anywhere
    (hit,) = storyseg.search(index, "penguins")
    assert (index.read_bytes() != (STORED / "bulletin.db").read_bytes()) == is_writable
    assert (hit["id"], hit["date"]) == ("monday", "2024-05-13")
    assert hit["link"] == "https://example.org/a.mp3#t=249.07"


def test_an_index_knows_its_programmes_and_keeps_its_threads(tmp_path):
    index = shutil.copy(STORED / "index.db", tmp_path)
    links = "SELECT number, thread FROM stories"
    with closing(sqlite3.connect(index)) as db:
        before = db.execute(links).fetchall()
        threads = storyseg.threads(index)
        assert db.execute(links).fetchall() == before
    summary = storyseg.index(STORED / "batch", index)
    assert (summary.unchanged, summary.added, summary.replaced) == (5, 0, 0)
    assert storyseg.threads(index) == threads and len(threads) > 10
    assert storyseg.threads(index, where={"desk": "Features"})


@pytest.mark.parametrize("has_other_vectors", [False, True])
def test_its_threads_go_on_by_meaning(tmp_path, monkeypatch, has_other_vectors):
    """The weights here let only the vectors link, so signatures from others would link nothing."""
    index = shutil.copy(STORED / "bulletin.db", tmp_path)
    monkeypatch.setattr(linking, "WEIGHTS", (0, 1, 0, -0.8))
    if has_other_vectors:
        model = storyseg.load()
        vectors = np.random.default_rng(0).permuted(model.weights["vectors"], axis=1)
        other = replace(model, weights={**model.weights, "vectors": vectors})
        monkeypatch.setattr(linking, "load", lambda: other)
        for name in ("_signer", "signer_digest"):
            monkeypatch.setattr(linking, name, getattr(linking, name).__wrapped__)
    storyseg.index(replace(storyseg.segment(planted.BULLETIN), date="2024-05-14"), index)
    first, second = storyseg.search(index, "penguins")
    assert first["thread"] == second["thread"]
