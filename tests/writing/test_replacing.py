"""`-o` replaces an earlier result, and nothing else."""

import pytest

import planted
import storyseg
from storyseg.writing.formats import FORMATS

STRANGERS = {
    "a.vtt": planted.BULLETIN.read_text(encoding="utf-8"),
    "a.txt": "0:00 Good evening, and here is the news at six.\n0:03 The river has burst its banks.\n",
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
    assert cli(*command, "--stories", 3)[0] == (2 if name == "corpus" else 0)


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
