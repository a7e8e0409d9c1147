"""`-o` replaces the bytes that storyseg wrote there, and nothing else."""

import shutil

import pytest

import planted
import storyseg
from storyseg.storage import replacing
from storyseg.writing.formats import FORMATS

STRANGERS = {
    "a.vtt": planted.BULLETIN.read_text(encoding="utf-8"),
    "a.txt": "0:00 Good evening, and here is the news at six.\n0:03 The river has burst its banks.\n",
    "a.youtube.txt": "00:00 - Intro\n04:00 - The strike\n08:00 - The wreck\n",
    "a.labels.txt": "12.000000\t15.000000\tcough\n300.000000\t310.000000\tretake\n",
    "b.txt": "10:00:00 Good evening.\n10:00:03 The river has burst its banks.\n",
    "a.json": '{"segments": [{"start": 0, "end": 1, "text": "Hello."}]}',
    "a.csv": "start,end,text\n0,1,Hello.\n",
    "a.md": "# Notes\n\n## Monday\n\nRing the studio.\n",
    "a.html": "<!doctype html><title>Mine</title>",
    "a.corpus.jsonl": planted.corpus_lines(planted.corpus(1)),
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_command_can_be_run_twice(cli, tmp_path, name):
    command = ["segment", planted.BULLETIN, "-f", name, "-o", tmp_path / "out"]
    assert cli(*command)[0] == cli(*command)[0] == 0
    assert cli(*command, "--stories", 3)[0] == 0
    with (tmp_path / "out").open("a") as file:
        file.write("\n")
    assert cli(*command)[0] == 2


@pytest.mark.parametrize("state", ["missing", "damaged", "a file"])
def test_without_its_record_only_an_identical_file_is_replaced(
    cli, tmp_path, write, monkeypatch, state
):
    command = ["segment", planted.BULLETIN, "-o", tmp_path / "out.vtt"]
    cli(*command)
    monkeypatch.setattr(replacing, "user_state_path", lambda *_, **__: tmp_path / "state")
    if state != "missing":
        write("state/written.sqlite" if state == "damaged" else "state", "Not a database. " * 99)
    assert cli(*command, "--stories", 3)[0] == 2
    assert cli(*command)[0] == cli(*command, "--stories", 3, "--force")[0] == 0


def test_a_copy_of_our_output_is_the_users(cli, tmp_path):
    cli("segment", planted.BULLETIN, "-o", tmp_path / "a.vtt")
    copy = shutil.copy(tmp_path / "a.vtt", tmp_path / "final.vtt")
    assert cli("segment", planted.BULLETIN, "--stories", 3, "-o", copy)[0] == 2


def test_export_replaces_a_batchs_files_unless_they_were_edited(cli, tmp_path):
    cli("batch", planted.PROGRAMMES, "--include", "*.[sv]?t", "-o", tmp_path, "-f", "vtt")
    edited, untouched = sorted((tmp_path / "vtt").iterdir(), reverse=True)
    edited.write_text("Mine.")
    before = untouched.read_text()
    assert cli("export", tmp_path, "-f", "vtt", "--skip-other", "-o", tmp_path / "vtt")[0] == 1
    assert edited.read_text() == "Mine." and untouched.read_text() != before


@pytest.mark.parametrize("name", STRANGERS)
def test_any_other_file_needs_force(cli, write, name):
    path = write(name, STRANGERS[name])
    before = path.read_bytes()
    status, _, stderr = cli("segment", planted.BULLETIN, "-o", path)
    assert (status, path.read_bytes()) == (2, before) and "--force" in stderr
    with pytest.raises(storyseg.UsageError):
        storyseg.segment(planted.BULLETIN).write(path)
    assert list(path.parent.iterdir()) == [path]
    assert cli("segment", planted.BULLETIN, "-o", path, "--force")[0] == 0
    assert path.read_bytes() != before


def test_so_does_a_result_that_is_read_only(cli, tmp_path):
    command = ["segment", planted.BULLETIN, "-o", tmp_path / "out.vtt"]
    cli(*command)
    (tmp_path / "out.vtt").chmod(0o444)
    assert "read-only" in cli(*command)[2]
    assert cli(*command, "--force")[0] == 0


@pytest.mark.parametrize("method", ["tf-dp", "fusion"])
def test_train_replaces_only_a_model_and_deletes_only_its_checkpoint(cli, write, method):
    corpus, notes = (
        write("corpus.jsonl", planted.corpus_lines(planted.corpus(2))),
        write("notes", "Mine."),
    )
    namesake = write("model.checkpoint", "Mine too.")
    command = ["train", corpus, "--method", method, "-o"]
    assert [cli(*command, path)[0] for path in (notes, *[notes.with_name("model")] * 2)] == [
        2,
        0,
        0,
    ]
    assert (notes.read_text(), namesake.read_text()) == ("Mine.", "Mine too.")
