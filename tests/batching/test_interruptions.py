"""However a run is stopped, resuming it gives the records of an undisturbed one."""

import errno
import itertools
import os
import pathlib
import shutil
import signal
import subprocess

import pytest

import planted
import storyseg
from archives import STORYSEG, InProcess, make_archive, needs_posix, records, wait_until
from storyseg.batching import folder, pool, run
from storyseg.batching.state.ledger import Ledger


@pytest.mark.parametrize(
    "failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")], ids=type
)
def test_a_stop_at_each_write(tmp_path, write, monkeypatch, failure):
    monkeypatch.setattr(run, "LocalPool", lambda workers: InProcess())
    monkeypatch.setattr(pool, "_FIRST_CHUNK_BYTES", 70_000)
    monkeypatch.setattr(folder, "_FIRST_INTERVAL", 0)
    archive, earlier, out = (
        make_archive(tmp_path / "archive", 6),
        tmp_path / "earlier",
        tmp_path / "out",
    )
    storyseg.batch(archive, earlier, "bayesseg")
    write("archive/1/0000.srt", "Changed.")
    write("archive/corpus.jsonl", planted.corpus_lines(planted.corpus(16)))
    storyseg.batch(archive, tmp_path / "undisturbed", "bayesseg")

    for fatal_step in itertools.count():
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(earlier, out)
        steps = itertools.count()

        def failing(function, steps=steps, fatal_step=fatal_step):
            def step(*arguments):
                if next(steps) >= fatal_step:  # and all later ones, as if the process were gone
                    raise failure
                return function(*arguments)

            return step

        with monkeypatch.context() as patch:
            for owner, name in ((os, "fsync"), (pathlib.Path, "replace"), (Ledger, "commit")):
                patch.setattr(owner, name, failing(getattr(owner, name)))
            try:
                storyseg.batch(archive, out, "bayesseg")
                break
            except type(failure):
                ids = [record["id"] for record in records(out)]
                assert len(ids) == len(set(ids))
        storyseg.batch(archive, out, "bayesseg")
        assert records(out) == records(tmp_path / "undisturbed")
    assert fatal_step > 15


@needs_posix
@pytest.mark.parametrize(("stop", "status"), [(9, -9), (signal.SIGINT, 130)])
def test_a_real_signal(tmp_path, stop, status):
    archive, out = make_archive(tmp_path / "archive", 60), tmp_path / "out"
    os.mkfifo(tmp_path / "endless")  # keeps the run from finishing before it is stopped
    command = [
        *STORYSEG,
        "batch",
        archive,
        tmp_path / "endless",
        "-o",
        out,
        "--workers",
        "1",
        "--timeout",
        "20",
    ]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"files" in process.stderr.readline()
        wait_until((out / ".state" / "model.storyseg").exists)
        process.send_signal(stop)
        assert process.wait(60) == status
    storyseg.batch(archive, out)
    storyseg.batch(archive, tmp_path / "undisturbed")
    assert records(out) == records(tmp_path / "undisturbed")
