"""A batch's result never gets worse because of a later run."""

import os
import pathlib
import shutil
import tempfile
from contextlib import nullcontext, suppress
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import planted
import storyseg
from archives import InProcess, failures, records
from storyseg.batching import folder, run
from storyseg.batching.state.ledger import Ledger


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "LocalPool", lambda workers: InProcess())
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(folder, "_FIRST_INTERVAL", 0)
    monkeypatch.chdir(tmp_path)


def captions(text):
    return f"1\n00:00:01,000 --> 00:00:02,000\n{text}\n"


class Titler:
    def __init__(self, is_up=True):
        self.is_up, self.asked = is_up, []

    def __call__(self, text):
        self.asked.append(text)
        return f"Written: {text}" if self.is_up else None


class Archive(RuleBasedStateMachine):
    """`self.results` is what the folder must hold: by each input's name, its text, date and title."""

    choices = st.integers(0, 9)

    def __init__(self):
        super().__init__()
        self.root, self.serials = pathlib.Path(tempfile.mkdtemp(dir=".")), count()
        (self.root / "in").mkdir()
        self.files, self.results, self.titled = {}, {}, set()

    def teardown(self):
        """A last, plain run, so that every change is followed by one."""
        self.run_again(has_table=False, is_up=True, prune=False, format="jsonl", steps=None)
        shutil.rmtree(self.root)

    def put(self, name, text):
        (self.root / "in" / name).write_text(captions(text) if text else "WEBVTT\n")
        self.files[name] = text

    def some(self, choice):
        return sorted(self.files)[choice % len(self.files)]

    def fresh_name(self):
        return f"{next(self.serials) * 7 % 100:02}.srt"  # before or after the others

    @initialize(has_table=st.booleans(), is_up=st.booleans())
    def first_run(self, has_table, is_up):
        self.add()
        self.add()
        self.run_again(has_table, is_up, prune=False, format="jsonl", steps=None)

    @rule()
    def add(self):
        self.put(self.fresh_name(), f"Item {next(self.serials)}.")

    @precondition(lambda self: self.files)
    @rule(choice=choices)
    def edit(self, choice):
        self.put(self.some(choice), f"Item {next(self.serials)}.")

    @precondition(lambda self: self.files)
    @rule(choice=choices)
    def empty(self, choice):
        if self.some(choice) in self.results:
            self.put(self.some(choice), "")

    @precondition(lambda self: self.files)
    @rule(choice=choices)
    def delete(self, choice):
        del self.files[name := self.some(choice)]
        (self.root / "in" / name).unlink()

    @precondition(lambda self: self.files)
    @rule(choice=choices, is_copy=st.booleans())
    def move_or_copy(self, choice, is_copy):
        """Only what is unique, since with twins it is open which of them has moved."""
        text = self.files[name := self.some(choice)]
        texts = [*self.files.values(), *(each["text"] for each in self.results.values())]
        if name in self.results and self.results[name]["text"] == text and texts.count(text) == 2:
            self.put(to := self.fresh_name(), text)
            if not is_copy:
                self.delete(sorted(self.files).index(name))
                self.results[to] = self.results.pop(name)
            self.run_again(has_table=False, is_up=False, prune=False, format="vtt", steps=None)

    @rule(
        has_table=st.booleans(),
        is_up=st.booleans(),
        prune=st.booleans(),
        format=st.sampled_from(["jsonl", "vtt", "youtube", "csv"]),
        steps=st.none() | st.integers(0, 12),
    )
    def run_again(self, has_table, is_up, prune, format, steps):
        dates = {name: f"2024-05-{int(name[:2]) % 28 + 1:02}" for name in self.files}
        table = self.root / "table.csv"
        table.write_text("source,date\n" + "".join(f"{k},{v}\n" for k, v in dates.items()))
        options = {"format": format, "prune": prune, "metadata": table if has_table else None}
        if steps is not None:
            self.killed(steps, titler=Titler(is_up), **options)
        self.batch(titler=(titler := Titler(is_up)), **options)
        assert not self.titled & {
            (n, self.files[n]) for n in self.files if self.files[n] in titler.asked
        }
        self.expect(dates if has_table else {}, is_up, prune)

    def batch(self, **options):
        with nullcontext() if self.files else pytest.raises(storyseg.InputError, match="no file"):
            storyseg.batch(self.root / "in", self.root / "out", "tf-dp", **options)

    def killed(self, steps, **options):
        def commit(ledger):
            if next(left, None) is None:
                raise KeyboardInterrupt
            usual(ledger)

        left, usual = iter(range(steps)), Ledger.commit
        with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Ledger, "commit", commit)
            self.batch(**options)

    def expect(self, dates, is_up, prune):
        written = {each["text"] for each in self.results.values() if each["is_titled"]}
        for name, text in self.files.items():
            if text:
                date = dates.get(name) or self.results.get(name, {}).get("date")
                self.results[name] = {
                    "text": text,
                    "date": date,
                    "is_titled": is_up or text in written,
                }
        if prune and self.files:
            self.results = {k: v for k, v in self.results.items() if k in self.files}
        self.titled = {(k, v["text"]) for k, v in self.results.items() if v["is_titled"]}
        found = {
            record["id"]: {
                "text": record["stories"][0]["text"],
                "date": record["date"],
                "is_titled": record["stories"][0]["title"].startswith("Written"),
            }
            for record in records(self.root / "out")
        }
        assert found == self.results


TestArchive = Archive.TestCase
TestArchive.settings = settings(max_examples=80, stateful_step_count=20)


def test_a_second_table_adds_to_the_first_and_a_move_keeps_both(write, tmp_path):
    write("in/2024-05-17/a.srt", captions("One."))
    for table in ("id,media,desk\na,https://example.org/a.mp3,News\n", "id,channel,desk\na,One,\n"):
        storyseg.batch("in", "out", metadata=write("t.csv", table))
    os.rename("in/2024-05-17/a.srt", "in/b.srt")
    storyseg.batch("in", "out")
    (record,) = records(tmp_path / "out")
    assert (record["id"], record["date"]) == ("b.srt", "2024-05-17")
    assert record["metadata"] == {"media": "https://example.org/a.mp3", "channel": "One"}


def test_a_move_by_copying_and_deleting_later(write, tmp_path):
    original = write("in/a.srt", captions("One."))
    storyseg.batch("in", "out", metadata=write("t.csv", "source,date\nin/a.srt,2024-05-17\n"))
    write("in/done/a.srt", captions("One."))
    storyseg.batch("in", "out")
    original.unlink()
    storyseg.batch("in", "out", prune=True)
    assert [(each["id"], each["date"]) for each in records(tmp_path / "out")] == [
        ("done/a.srt", "2024-05-17")
    ]


@pytest.mark.parametrize("share", ["in", "in/share"])
def test_a_mount_point_that_is_marked_or_inside_the_input(write, tmp_path, share):
    paths = [write(f"in/share/{name}.srt", captions(name)) for name in ("One", "Two")]
    storyseg.batch("in", "out")
    for path in paths:
        path.unlink()
    write(*(("in/NOT MOUNTED", "") if share == "in" else ("in/new.srt", captions("New"))))
    assert storyseg.batch("in", "out", prune=True).pruned == 0


def test_titles_follow_a_file_whose_name_the_next_one_takes(write, tmp_path):
    write("in/latest.srt", captions("Monday."))
    storyseg.batch("in", "out", titler=Titler())
    os.rename("in/latest.srt", "in/monday.srt")
    write("in/latest.srt", captions("Tuesday."))
    storyseg.batch("in", "out", titler=(titler := Titler()))
    assert titler.asked == ["Tuesday."]
    assert records(tmp_path / "out")[1]["stories"][0]["title"] == "Written: Monday."


def test_the_lines_of_a_large_corpus_keep_theirs(write, tmp_path):
    write("in/a.jsonl", planted.corpus_lines(planted.corpus(16)))
    storyseg.batch("in", "out", titler=Titler(), metadata=write("t.csv", "id,desk\np3,News\n"))
    before = [record | {"source": None} for record in records(tmp_path / "out")]
    os.rename("in/a.jsonl", "in/b.jsonl")
    storyseg.batch("in", "out", titler=Titler(is_up=False))
    assert [record | {"source": None} for record in records(tmp_path / "out")] == before


@pytest.mark.parametrize("emptied", ["", "WEBVTT\n", '{"segments": []}'])
@pytest.mark.parametrize(
    "before", [captions("One."), planted.corpus_lines(planted.corpus(2))], ids=len
)
def test_an_input_that_has_become_empty_removes_nothing(write, tmp_path, before, emptied):
    storyseg.batch(write("in/a", before).parent, "out")
    expected = records(tmp_path / "out")
    write("in/a", emptied)
    assert storyseg.batch("in", "out", prune=True).failed == 1
    assert [record for record in records(tmp_path / "out") if record["stories"]] == expected


@pytest.mark.parametrize("inputs", [["one", "two"], ["one"]])
@pytest.mark.parametrize("leaves_its_mount_point", [True, False])
def test_one_share_of_two_that_is_not_mounted(cli, write, tmp_path, inputs, leaves_its_mount_point):
    write("one/a.srt", captions("One."))
    write("two/2024/b.srt", captions("Two."))
    storyseg.batch(["one", "two"], "out")
    shutil.rmtree("two/2024" if leaves_its_mount_point else "two")
    cli("batch", *inputs, "-o", "out", "--prune")
    is_just_gone = "two" not in inputs and not leaves_its_mount_point
    assert len(records(tmp_path / "out")) == (1 if is_just_gone else 2)


def test_a_format_that_cannot_hold_a_result_costs_only_itself(cli, write, tmp_path):
    write("in/plain.txt", "The river has burst its banks.")
    assert cli("batch", "in", "-o", "out", "-f", "vtt", "-f", "csv")[0] == 1
    assert len(records(tmp_path / "out")) == len(os.listdir("out/csv")) == 1
    assert "only vtt is missing" in failures(tmp_path / "out")[0]["error"]


def test_so_does_one_that_the_system_will_not_let_be_written(write, tmp_path, monkeypatch):
    def replace(draft, path):
        if "vtt" in path.parts:
            raise PermissionError(13, "Permission denied")
        return usual(draft, path)

    write("in/a.srt", captions("One."))
    usual = pathlib.Path.replace
    with monkeypatch.context() as patch:
        patch.setattr(pathlib.Path, "replace", replace)
        assert storyseg.batch("in", "out", format=["vtt", "csv"]).unwritten == 1
    assert len(records(tmp_path / "out")) == len(os.listdir("out/csv")) == 1
    assert storyseg.batch("in", "out").unwritten == 0 and os.listdir("out/vtt")
