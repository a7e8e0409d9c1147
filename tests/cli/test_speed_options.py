import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

import storyseg
from archives import make_archive, needs_posix, records
from planted import BULLETIN
from storyseg import UsageError


def test_without_titles_the_stories_are_the_same():
    usual, bare = (storyseg.segment(BULLETIN, titles=each).stories for each in (True, False))
    assert all(story.title and story.keywords for story in usual)
    assert bare == [replace(story, title=None, keywords=()) for story in usual]
    assert {story.title_source for story in bare} == {None}


@pytest.mark.parametrize("format", ["table", "vtt", "csv", "markdown", "corpus", "html", "pbcore"])
def test_each_format_does_without_titles(cli, format):
    status, out, _ = cli("segment", BULLETIN, "--no-titles", "-f", format)
    assert status == 0
    assert out != cli("segment", BULLETIN, "-f", format)[1]


def test_a_stream_does_without_titles(cli):
    status, out, _ = cli("live", BULLETIN, "--no-titles", "--idle", 0)
    assert status == 0
    assert {json.loads(line)["title"] for line in out.splitlines()} == {None}


def test_a_batch_keeps_to_its_choice_of_titles(cli, tmp_path):
    archive, output = make_archive(tmp_path / "archive", 2), tmp_path / "out"
    assert cli("batch", archive, "-o", output, "--no-titles", "--workers", 1)[0] == 0
    assert {story["title"] for each in records(output) for story in each["stories"]} == {None}
    status, _, error = cli("batch", archive, "-o", output)
    assert status == 2
    assert "titles False, not True" in error


def test_a_titler_needs_titles():
    with pytest.raises(UsageError, match="--no-titles"):
        storyseg.segment(BULLETIN, titles=False, titler=str.upper)


def test_threads_change_neither_the_output_nor_its_order(cli, tmp_path):
    archive = make_archive(tmp_path / "archive", 30)
    shutil.copy(BULLETIN, archive / "0-longer.vtt")
    (archive / "1-broken.json").write_text('{"segments": [')
    (archive / "2-broken.gz").write_bytes(b"\x1f\x8b\x08 not gzip")
    one, three = (cli("segment", archive, "-f", "jsonl", "--threads", n) for n in (1, 3))
    assert one == three
    assert one[0] == 1
    assert len(one[1].splitlines()) == 31
    assert "1-broken" in one[2]
    assert "2-broken" in one[2]


_INTERRUPTED_WHILE_THREADS_WORK = """
import signal, threading, storyseg.cli, storyseg.models

first = threading.Lock()

def never_ends(*_, **__):
    if first.acquire(blocking=False):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    threading.Event().wait()

storyseg.models.Model.segment = never_ends
storyseg.cli.main()
"""


@needs_posix
def test_ctrl_c_does_not_wait_for_the_threads(tmp_path):
    arguments = ["segment", make_archive(tmp_path, 2), "--threads", "2"]
    done = subprocess.run(
        [sys.executable, "-c", _INTERRUPTED_WHILE_THREADS_WORK, *arguments],
        capture_output=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr.strip()) == (130, b"storyseg: interrupted")


def test_a_folder_is_no_output_of_segment(cli, tmp_path):
    assert cli("segment", BULLETIN, "-f", "vtt", "-o", f"{tmp_path}/new/")[0] == 2
    assert not (tmp_path / "new").exists()
