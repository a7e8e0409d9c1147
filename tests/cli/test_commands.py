import json
import os
import subprocess
import sys

import pytest

import planted
from planted import BULLETIN
from storyseg.native import core

STORY_KEYS = [
    "first_block",
    "first_word",
    "word_count",
    "start",
    "end",
    "kind",
    "title",
    "keywords",
    "confidence",
    "start_char",
    "end_char",
    "title_source",
]


def process(*arguments, stdin=b"", **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, input=stdin, capture_output=True, env={**os.environ, **environment}
    )


def test_the_table(cli):
    status, out, err = cli("segment", BULLETIN, "--stories", 6)
    assert (status, err) == (0, "")
    assert out.startswith("bulletin: 6 stories") and "0:00:58  0:01:45    122" in out


def test_the_jsonl_record(cli):
    record = json.loads(cli("segment", BULLETIN, "-f", "jsonl")[1])
    assert list(record) == [
        "format_version",
        "id",
        "source",
        "date",
        "metadata",
        "model",
        "model_digest",
        "warnings",
        "stories",
    ]
    assert (record["format_version"], record["id"], record["source"]) == (
        1,
        "bulletin",
        str(BULLETIN),
    )
    assert list(record["stories"][0]) == [*STORY_KEYS, "text"]
    assert (
        list(json.loads(cli("segment", BULLETIN, "-f", "jsonl", "--no-text")[1])["stories"][0])
        == STORY_KEYS
    )


def test_train_segment_evaluate_and_info(cli, write, tmp_path):
    corpus, model, results = (
        write("c.jsonl", planted.corpus_lines(planted.corpus(12))),
        tmp_path / "m",
        tmp_path / "r.jsonl",
    )
    status, out, err = cli(
        "train", corpus, "--method", "lapplsa-dp", "--set", "topics=12", "-o", model
    )
    assert (status, out) == (0, "") and "Fitting LapPLSA" in err
    assert cli("segment", corpus, "-m", model, "-o", results)[:2] == (0, "")
    out = cli("evaluate", corpus, "-m", model, "--predictions", results, "--json")[1]
    direct, saved = map(json.loads, out.splitlines())
    assert (saved.pop("f1_difference"), saved.pop("f1_difference_interval")) == (0, [0, 0])
    assert direct["f1"] > 0.9 and {**saved, "model": "m"} == direct
    assert "f1_exact" in cli("evaluate", corpus)[1]
    assert "method: lapplsa-dp" in cli("info", model)[1]
    assert "regularization=" in cli("info", "lapplsa-dp")[1]


def test_a_failed_input_is_one_line_and_the_rest_go_on(cli):
    status, out, err = cli("segment", "missing.srt", BULLETIN)
    assert (status, err) == (1, "storyseg: missing.srt: No such file or directory\n")
    assert out.startswith("bulletin:")


@pytest.mark.parametrize(
    ("arguments", "expected_status", "message"),
    [
        (
            ["segment", BULLETIN, "--stories", 999],
            1,
            "bulletin.vtt: its 47 blocks cannot make 999 stories",
        ),
        (
            ["segment", BULLETIN, "-m", BULLETIN],
            1,
            "bulletin.vtt: it is damaged, or not a storyseg model",
        ),
        (["segment", BULLETIN, "-m", "nothing"], 1, "no such model file"),
        (["segment", BULLETIN, "-m", "plsa-dp"], 2, "must be trained first"),
        (["segment", BULLETIN, "--stories", 0], 2, "stories must be"),
        (["segment", BULLETIN, "--language", "xx"], 2, "unknown language"),
        (["segment", BULLETIN, "--bogus"], 2, "--bogus"),
        (["segment", BULLETIN, "-o", BULLETIN], 2, "would overwrite an input"),
        (["train", BULLETIN, "--method", "none", "-o", "m"], 2, "unknown method"),
        (
            ["train", BULLETIN, "--method", "tf-dp", "--set", "threads=2", "-o", "m"],
            2,
            "no setting",
        ),
        (["evaluate", BULLETIN], 1, "no `boundaries`"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, expected_status, message):
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (expected_status, "", 1) and message in err


def test_a_run_with_no_result_leaves_the_old_output(cli, write):
    output = write("out.jsonl", "earlier results")
    assert cli("segment", "missing.srt", "-o", output)[0] == 1
    assert output.read_text() == "earlier results"


def test_the_table_cannot_drive_the_terminal(cli, write):
    out = cli(
        "segment",
        write("c.jsonl", json.dumps({"id": "\x1b[2J", "blocks": [{"text": "\x1b]0;x\x07"}]})),
    )[1]
    assert "1 story" in out and "\x1b" not in out


def test_standard_input():
    finished = process("-m", "storyseg", "segment", "-", "-f", "jsonl", stdin=BULLETIN.read_bytes())
    assert json.loads(finished.stdout)["id"] == "stdin"


@pytest.mark.parametrize("name", core.instruction_sets())
def test_the_instruction_set_can_be_forced(name):
    assert (
        f"instruction set: {name} ".encode()
        in process("-m", "storyseg", "info", STORYSEG_ISA=name).stdout
    )


def test_an_unknown_instruction_set_is_one_line():
    finished = process("-m", "storyseg", "info", STORYSEG_ISA="mmx")
    assert finished.returncode == 2 and finished.stderr.count(b"\n") == 1


def test_the_default_path_imports_nothing_heavy():
    imports = process(
        "-X", "importtime", "-m", "storyseg", "segment", str(BULLETIN)
    ).stderr.decode()
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "numpy" in packages and not packages & {"scipy", "torch", "rich", "loky"}


@pytest.mark.parametrize("format", ["vtt", "csv"])
def test_export_takes_an_output_that_ends_in_a_slash_for_a_folder(cli, tmp_path, format):
    cli("segment", BULLETIN, "-o", tmp_path / "saved.jsonl")
    assert cli("export", tmp_path / "saved.jsonl", "-f", format, "-o", f"{tmp_path}/new/")[0] == 0
    assert len(list(tmp_path.glob(f"new/bulletin*.{format}"))) == 1
