"""What users stored with 0.1.0 opens, resumes and gives the same stories."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import planted
import storyseg
from archives import read_lines, records

STORED = Path(__file__).with_name("0.1.0")
TAUGHT = STORED / "taught.storyseg"


def essentials(results):
    """All but the confidences, in which bytes round otherwise than floats did, and the titles."""
    fields = ("first_block", "first_word", "word_count", "start", "end", "kind", "text")
    return {
        (each["id"], each["model"], each["model_digest"]): [
            [story[name] for name in fields] for story in each["stories"]
        ]
        for each in results
    }


@pytest.mark.parametrize(("results", "granularity"), [("taught.jsonl", 1), ("fine.jsonl", 3)])
def test_a_taught_model_gives_the_same_stories(results, granularity):
    found = [
        storyseg.segment(each, TAUGHT, granularity=granularity).to_dict()
        for each in storyseg.read_all(planted.PROGRAMMES)
    ]
    assert essentials(found) == essentials(read_lines(STORED / results))


def test_it_gives_the_same_odds(isa):
    for name, odds in json.loads((STORED / "taught.odds.json").read_text()).items():
        found = storyseg.segment(planted.PROGRAMMES / name, TAUGHT).analysis.scores.rewards
        np.testing.assert_allclose(found[1:], odds[1:], atol=0.15)


def test_saved_again_it_is_the_same_model(tmp_path):
    model = storyseg.load(TAUGHT)
    model.save(tmp_path / "taught")
    assert storyseg.segment(planted.BULLETIN, tmp_path / "taught") == model.segment(
        planted.BULLETIN
    )


def test_it_can_be_taught_further():
    model = storyseg.train("fusion", STORED / "saved.corpus.jsonl", start=TAUGHT, epochs=1)
    assert model.method.recipe == storyseg.load(TAUGHT).method.recipe
    assert model.settings["run_weight"] == 3


def test_a_topic_model_still_works():
    assert planted.f1(STORED / "lapplsa-dp.storyseg", planted.corpus(3, 300)) >= 0.9


def test_a_saved_corpus_opens_whole():
    path = STORED / "saved.corpus.jsonl"
    for programme, line in zip(storyseg.read_corpus(path), read_lines(path), strict=True):
        fields = ("text", "start", "end", "speaker")
        assert [cue[:4] for cue in programme.cues] == [
            tuple(map(b.get, fields)) for b in line["blocks"]
        ]
        for name in ("boundaries", "kinds", "titles", "marks"):
            assert list(getattr(programme, name)) == line.get(name, [])


@pytest.fixture
def half_finished(tmp_path, monkeypatch):
    """The folder and its archive as 0.1.0 left them, but in this test's own place."""
    shutil.copytree(STORED / "half-finished", tmp_path / "out")
    shutil.copytree(planted.PROGRAMMES, tmp_path / "archive")
    for path in (tmp_path / "archive").iterdir():
        os.utime(path, (1_700_000_000, 1_700_000_000))
    with closing(sqlite3.connect(tmp_path / "out/.state/ledger.sqlite")) as ledger, ledger:
        for table in ("files", "records"):
            moved = f"UPDATE {table} SET key = CAST(replace(key, '/tmp/storyseg-0.1.0', ?) AS BLOB)"
            ledger.execute(moved, [str(tmp_path.resolve())])
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out"


@pytest.mark.skipif(os.name == "nt", reason="its ledger holds POSIX paths")
def test_a_batch_resumes_with_the_model_that_is_stored_in_it(cli, half_finished):
    status, _, stderr = cli("batch", "archive", "-o", "out")
    assert status == 0 and "2 files done, 0 failed, 3 already done" in stderr
    assert "Resuming with the model stored in out" in stderr
    assert essentials(records(half_finished)) == essentials(read_lines(STORED / "builtin.jsonl"))


def test_its_archive_may_have_moved(half_finished):
    os.rename("archive", "moved")
    assert storyseg.batch("moved", "out").without_input == 0
    assert essentials(records(half_finished)) == essentials(read_lines(STORED / "builtin.jsonl"))


def test_it_refuses_another_model_that_is_asked_for(cli, half_finished):
    status, _, stderr = cli("batch", "archive", "-o", "out", "-m", TAUGHT)
    assert status == 2 and "model digest" in stderr
