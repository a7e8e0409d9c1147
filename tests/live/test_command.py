import json
import os
import signal
import subprocess
import sys

import pytest

import planted
import storyseg
from archives import STORYSEG
from planted import as_json

CUES = storyseg.read(planted.BULLETIN).cues
SRT = planted.as_srt(CUES)


def started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*STORYSEG, "live", *arguments], **pipes)


def test_a_pipe_gives_each_story_at_once_and_they_can_be_exported_and_indexed(write, tmp_path):
    data = SRT.replace("\n", "\r\n").encode("utf-16")
    with started("--id", "radio 2024-05-17") as process:
        for at in range(0, 8001, 7):  # which splits characters too
            process.stdin.write(data[at : at + 7])
            process.stdin.flush()
        first = process.stdout.readline()
        process.stdin.write(data[at + 7 :])
        process.stdin.close()
        saved = write("live.jsonl", first + process.stdout.read())
    (result,) = storyseg.export(saved)
    assert process.returncode == 0 and result.boundaries == storyseg.segment(CUES).boundaries
    storyseg.index(saved, tmp_path / "a.db")
    assert storyseg.search(tmp_path / "a.db", "penguin")[0]["date"] == "2024-05-17"


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C needs a console there")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_it_follows_a_growing_file_until_a_signal(write, name):
    path = write("feed.srt", SRT[:4000])
    with started(path) as process:
        lines = [process.stdout.readline()]
        with path.open("a", encoding="utf-8") as file:
            file.write(SRT[4000:])
        lines += [process.stdout.readline() for _ in range(4)]
        process.send_signal(signal.Signals[name])
        lines += process.stdout
    assert process.returncode == 128 + signal.Signals[name]
    assert " ".join(json.loads(line)["text"] for line in lines) == CUES.columns.text


def test_a_bad_line_costs_only_a_warning(cli, write):
    path = write("feed.jsonl", as_json(CUES).replace("\n", "\n{oops\n", 1))
    status, stdout, stderr = cli("live", path, "--idle", 1)
    assert (status, stdout.count("\n")) == (0, 7) and "line 2" in stderr
    assert "--stories" not in cli("live", "--help")[1]


def test_a_unit_that_stays_unclear_is_an_error_after_the_words(cli, write):
    path = write("feed.jsonl", as_json(CUES, per_second=100))
    status, stdout, stderr = cli("live", path, "--idle", 0)
    assert status == 1 and "--time-unit" in stderr
    assert " ".join(json.loads(line)["text"] for line in stdout.splitlines()) == CUES.columns.text


def test_what_it_writes_can_be_scored(cli, write):
    corpus = write("c.jsonl", storyseg.segment(planted.BULLETIN).render("corpus"))
    saved = write("live.jsonl", cli("live", planted.BULLETIN, "--idle", 0)[1])
    assert json.loads(cli("evaluate", corpus, "--predictions", saved, "--json")[1])["f1"] == 1


def test_the_example():
    script = planted.BULLETIN.with_name("live_captions.py")
    lines = subprocess.check_output([sys.executable, script, planted.BULLETIN, "1e6"], text=True)
    assert lines.count("\n") == 7
