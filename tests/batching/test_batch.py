import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import requires
from unittest.mock import ANY

import duckdb
import pandas as pd
import pytest

import planted
import storyseg
from archives import STORYSEG, failures, make_archive, needs_posix, records
from storyseg import UsageError
from storyseg.batching.state.lock import held_ledger
from storyseg.storage.stores import store_at
from trained import small_model


@pytest.fixture
def archive(tmp_path):
    return make_archive(tmp_path / "archive", 7)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.mark.parametrize("workers", [1, 3])
def test_the_records_are_those_of_segment(cli, archive, out, write, workers):
    write("archive/corpus.jsonl", planted.corpus_lines(planted.corpus(20)))
    status, stdout, stderr = cli(
        "batch", archive, "-o", out, "--workers", workers, "--min-words", 30
    )
    assert (status, stdout) == (0, "") and "8 files done, 0 failed" in stderr
    expected = map(
        json.loads, cli("segment", archive, "-f", "jsonl", "--min-words", 30)[1].splitlines()
    )
    assert records(out) == sorted(expected, key=lambda record: record["id"])
    assert len(records(out)) == 27 and failures(out) == []


def test_a_bad_file_is_listed_and_tried_again(cli, archive, out, write):
    bad = write("archive/bad.pdf", b"%PDF-1.4\n")
    status, _, stderr = cli("batch", archive, "missing.srt", "-o", out)
    assert status == 1 and "7 files done, 2 failed" in stderr
    assert [(each["source"], each["error"].split(": ")[1][:12]) for each in failures(out)] == [
        (str(bad), "it seems to "),
        ("missing.srt", "No such file" if os.name != "nt" else ANY),
    ]
    assert storyseg.batch(archive, out).failed == 1 == len(failures(out))
    bad.write_text("Now it is text.")
    assert (storyseg.batch(archive, out).files, failures(out), len(records(out))) == (1, [], 8)


@needs_posix
def test_a_file_that_hangs_its_worker_fails_alone(archive, out, tmp_path):
    os.mkfifo(tmp_path / "endless")
    summary = storyseg.batch([tmp_path / "endless", archive], out, timeout=3, workers=1)
    assert (summary.failed, len(records(out))) == (1, 7)
    assert "took over 3 s" in failures(out)[0]["error"]


def test_later_runs_take_up_only_what_is_new_or_changed(archive, out, write, monkeypatch):
    storyseg.batch(archive, out)
    write("archive/0/0000.srt", "Changed.")
    write("archive/new.txt", "New.")
    monkeypatch.chdir(archive)
    summary = storyseg.batch(".", out)
    assert (summary.files, summary.skipped) == (2, 6)
    assert len(records(out)) == 8 and records(out)[0]["stories"][0]["text"] == "Changed."


def test_a_file_that_goes_bad_keeps_its_old_result(archive, out, write):
    storyseg.batch(archive, out)
    write("archive/0/0000.srt", bytes(range(256)))
    assert (storyseg.batch(archive, out).failed, len(records(out))) == (1, 7)


def test_ids_are_unique_and_each_file_counts_once(archive, out, write):
    corpus = write("twice.jsonl", planted.corpus_lines(planted.corpus(1) * 3))
    storyseg.batch([archive / "0", archive / "1", archive / "0" / "0000.srt", corpus], out)
    expected = [
        "0000.srt",
        "0001.srt",
        "0002.srt",
        str(archive / "1/0000.srt"),
        str(archive / "1/0001.srt"),
    ]
    assert {record["id"] for record in records(out)} == {
        *expected,
        "p0",
        f"{corpus}#p0",
        f"{corpus}#p0#2",
    }
    assert len(records(out)) == 8


def test_a_moved_archive_is_not_doubled(archive, out):
    storyseg.batch(archive, out)
    storyseg.batch(archive.rename(archive.with_name("moved")), out)
    assert len(records(out)) == 7 and all(
        f"{os.sep}moved{os.sep}" in record["source"] for record in records(out)
    )


def test_deleted_results_are_made_again(archive, out):
    storyseg.batch(archive, out)
    before = records(out)
    shutil.rmtree(out / "stories")
    assert storyseg.batch(archive, out).files == 7 and records(out) == before


def test_a_list_of_paths_a_pattern_and_output_inside_the_archive(cli, archive, write):
    write("archive/audio.mp3", b"\xff\xfb\x90\0")
    listing = write("list.txt", f"{archive}\r\n\r\n")
    for pattern in ("*.SRT", "*.[sj]*"):
        assert (
            cli("batch", "--files-from", listing, "--include", pattern, "-o", archive / "out")[0]
            == 0
        )
    assert len(records(archive / "out")) == 7


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_unicode(write, out):
    path = write(os.fsdecode(b"archive/caf\xe9.txt"), "Text.")
    assert storyseg.batch(path.parent, out).failed == 0
    assert duckdb.sql(f"SELECT count(*) FROM read_json('{out}/stories/*')").fetchall() == [(1,)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"model": "tf-dp"}, "model digest"),
        ({"granularity": 2}, "granularity 1.0, not 2"),
        ({"offset": 1}, "offset"),
    ],
)
def test_other_settings_are_refused(archive, out, change, reason):
    storyseg.batch(archive, out)
    with pytest.raises(UsageError, match=f"written with {reason}"):
        storyseg.batch(archive, out, **change)


def test_a_second_run_at_the_same_time_is_refused(archive, out):
    with held_ledger(store_at(str(out)), print), pytest.raises(UsageError, match="another run"):
        storyseg.batch(archive, out)
    assert storyseg.batch(archive, out).files == 7


def test_parquet_is_one_table_over_several_runs(archive, out, write):
    model = small_model("plsa-dp")
    storyseg.batch(archive, out, model, format="parquet")
    write("archive/0/0000.srt", "Untimed now.")
    storyseg.batch(archive, out, model, format="parquet")
    expected = sorted(
        (each.id, story.first_word, story.text)
        for each in storyseg.read_all(archive)
        for story in model.segment(each).stories
    )
    assert (
        duckdb.sql(
            f"SELECT id, first_word, text FROM '{out}/stories/*.parquet' ORDER BY ALL"
        ).fetchall()
        == expected
    )
    assert len(pd.read_parquet(out / "stories")) == len(expected)


@needs_posix
def test_it_ends_where_there_is_no_pgrep(archive, out):
    """As in a slim container. loky then needs psutil, so that must be a dependency."""
    assert any(each.startswith("psutil") and "extra" not in each for each in requires("storyseg"))
    command = [*STORYSEG, "batch", archive, "-o", out, "--workers", "1"]
    subprocess.run(command, env=os.environ | {"PATH": "/nonexistent"}, timeout=120, check=True)
