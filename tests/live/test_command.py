import json
import os
import signal
import subprocess
import sys

import pytest

import planted
import storyseg
from archives import STORYSEG
from storyseg.reading.feed import Feed
from storyseg.reading.options import ReadOptions

CUES = storyseg.read(planted.BULLETIN).cues
SRT = planted.as_srt(CUES)
ROLLING = planted.as_srt(
    cue._replace(text=f"{before.text}\n{cue.text}".strip())
    for before, cue in zip([storyseg.Cue(""), *CUES], CUES)
)
FEEDS = {
    "srt": SRT,
    "srt without empty lines": SRT.replace("\n\n", "\n"),
    "rolling": ROLLING,
    "vtt": planted.BULLETIN.read_text("utf-8").replace("\n\n", "\n\nNOTE not speech\n\n", 3),
    "json": "".join(json.dumps(dict(zip(("text", "start", "end"), cue))) + "\n" for cue in CUES),
    "json in ms": "".join(
        json.dumps(
            {"text": cue.text, "start": round(1000 * cue.start), "end": round(1000 * cue.end)}
        )
        + "\n"
        for cue in CUES
    ),
    "whisper.cpp": "".join(
        f"[{planted.stamp(cue.start, '.')} --> {planted.stamp(cue.end, '.')}]  {cue.text}\n"
        for cue in CUES
    ),
}


def fed(text):
    feed = Feed(ReadOptions(), pytest.fail)
    return [cue for line in text.split("\n") for cue in feed.add(line)] + feed.flush()


@pytest.mark.parametrize("name", FEEDS)
def test_a_feed_gives_the_cues_of_a_file(name):
    assert [(" ".join(text.split()), start, end) for text, start, end, *_ in fed(FEEDS[name])] == [
        cue[:3] for cue in CUES
    ]


def test_someone_who_repeats_a_line_keeps_it():
    cues = [
        storyseg.Cue(text, n, n + 1)
        for n, text in enumerate(["Go.", "Go.", "Now.", "Stop.", "Stop."])
    ]
    assert [cue[0] for cue in fed(planted.as_srt(cues))] == [cue.text for cue in cues]


def test_plain_lines_and_stamps():
    assert [
        (cue[0].strip(), cue[1]) for cue in fed("12\nAt 10:30 we met.\n\n[00:00:09]\nBye.")
    ] == [
        ("12", None),
        ("At 10:30 we met.", None),
        ("Bye.", 9),
    ]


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
def test_it_follows_a_growing_file_until_ctrl_c(write):
    path = write("feed.srt", SRT[:4000])
    with started(path) as process:
        lines = [process.stdout.readline()]
        with path.open("a", encoding="utf-8") as file:
            file.write(SRT[4000:])
        lines += [process.stdout.readline() for _ in range(4)]
        process.send_signal(signal.SIGINT)
        lines += process.stdout
    assert process.returncode == 130
    assert " ".join(json.loads(line)["text"] for line in lines) == CUES.columns.text


def test_a_bad_line_costs_only_a_warning(cli, write):
    path = write("feed.jsonl", FEEDS["json"].replace("\n", "\n{oops\n", 1))
    status, stdout, stderr = cli("live", path, "--idle", 1)
    assert (status, stdout.count("\n")) == (0, 7) and "line 2" in stderr
    assert cli("live", path, "--stories", 3)[0] == 2


def test_the_example():
    script = planted.BULLETIN.with_name("live_captions.py")
    lines = subprocess.check_output([sys.executable, script, planted.BULLETIN, "1e6"], text=True)
    assert lines.count("\n") == 7
