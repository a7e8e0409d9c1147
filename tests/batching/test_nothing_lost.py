"""A batch changes no byte that it did not write, and each input ends with exactly one result."""

import os
import pathlib
import random
from contextlib import suppress

import pandas as pd
import pytest

import planted
import storyseg
from archives import InProcess, make_archive, records
from storyseg.batching import folder, pool, run
from storyseg.batching.state.ledger import Ledger


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "LocalPool", lambda workers: InProcess())
    monkeypatch.chdir(tmp_path)


def captions(text):
    return f"1\n00:00:01,000 --> 00:00:02,000\n{text}\n"


def texts(out):
    return sorted(record["stories"][0]["text"] for record in records(out))


def test_a_namesake_is_not_taken_for_a_moved_file(cli, write, tmp_path):
    write("mon/news.srt", captions("Monday."))
    write("tue/news.srt", captions("Tuesday."))
    cli("batch", "mon", "-o", "out")
    os.rename("mon", "gone")
    assert "1 result has lost its input" in cli("batch", "tue", "-o", "out")[2]
    assert texts(tmp_path / "out") == ["Monday.", "Tuesday."]
    assert "Pruned 1 result" in cli("batch", "tue", "-o", "out", "--prune")[2]
    assert texts(tmp_path / "out") == ["Tuesday."]


def test_an_empty_share_is_an_error_and_is_never_pruned(cli, write, tmp_path):
    path = write("share/a.srt", captions("Kept."))
    cli("batch", "share", "-o", "out")
    path.unlink()
    assert (
        cli("batch", "share", "-o", "out", "--prune")[0] == cli("batch", path, "-o", "out")[0] == 1
    )
    assert texts(tmp_path / "out") == ["Kept."]


@pytest.mark.parametrize("source", ["in", "."])
def test_the_output_may_be_the_folder_that_holds_the_input(cli, write, tmp_path, source):
    write("in/a.srt", captions("One."))
    own = [write(name, "Mine.") for name in ("failures.jsonl", ".notes.tmp")]
    for _ in range(2):
        assert cli("batch", source, "--include", "*.[sv]?t", "-o", ".", "-f", "vtt")[0] == 0
    assert texts(tmp_path) == ["One."] and [path.read_text() for path in own] == ["Mine."] * 2


def test_an_edited_chapter_file_is_kept_until_it_is_forced(cli, write):
    source, command = write("in/a.srt", captions("One.")), ["batch", "in", "-o", "out", "-f", "vtt"]
    cli(*command)
    chapters = write("out/vtt/a.srt.chapters.vtt", "Edited.")
    os.utime(source, (1, 1))
    assert "1 already done" in cli(*command)[2]
    source.write_text(captions("Lighthouse."))
    assert (
        os.path.normpath("Kept out/vtt/a.srt.chapters.vtt") in cli(*command)[2]
        and chapters.read_text() == "Edited."
    )
    cli(*command, "--force")
    assert "Lighthouse" in chapters.read_text()


def test_a_change_that_keeps_the_size_and_the_time_is_seen(write, tmp_path):
    for text in ("One.", "Two."):
        os.utime(write("in/a.srt", captions(text)), (1, 1))
        storyseg.batch("in", "out")
    assert texts(tmp_path / "out") == ["Two."]


def test_a_damaged_line_of_a_corpus_keeps_its_result(write, tmp_path):
    lines = planted.corpus_lines(planted.corpus(3)).splitlines(keepends=True)
    for kept, expected in ((lines, 3), ([*lines[:2], "{oops}\n"], 3), (lines[:2], 2)):
        storyseg.batch(write("c.jsonl", "".join(kept)), "out")
        assert len(records(tmp_path / "out")) == expected


def test_formats_can_be_given_together_and_added_later(cli, tmp_path):
    make_archive(tmp_path / "in", 3)
    cli("batch", "in", "-o", "out", "-f", "vtt", "-f", "csv")
    assert cli("batch", "in", "-o", "out", "-f", "parquet", "-f", "markdown")[0] == 0
    out = tmp_path / "out"
    assert [len(list(out.glob(f"{name}/*/*"))) for name in ("vtt", "csv", "markdown")] == [3] * 3
    assert len(pd.concat(map(pd.read_parquet, out.glob("stories/*.parquet")))) == sum(
        len(each["stories"]) for each in records(out)
    )
    assert (
        len(records(out)) == 3
        and "3 already done" in cli("batch", "in", "-o", "out", "-f", "csv")[2]
    )


class World:
    """An archive and an output folder, with an account of what is not storyseg's to change."""

    def __init__(self, seed, write, monkeypatch):
        self.rng, self.write, self.monkeypatch = random.Random(seed), write, monkeypatch
        self.foreign, self.in_shards, self.serial = {}, [], 0

    def fresh(self):
        self.serial += 1
        return f"Item number {self.serial}."

    def name(self):
        return f"{self.rng.choice('ab')}/{self.rng.randrange(4)}.srt"

    def some(self, pattern):
        found = sorted(pathlib.Path().glob(pattern))
        return self.rng.sample(found, min(len(found), 1))

    def put(self, name):
        text = self.fresh()
        self.foreign[self.write(name, text)] = text

    def write_input(self):
        self.write(f"in/{self.name()}", captions(self.fresh()))

    def rename_input(self):
        for path in self.some("in/*/*"):
            (target := pathlib.Path("in", self.name())).parent.mkdir(exist_ok=True)
            path.replace(target)

    def touch_input(self):
        for path in self.some("in/*/*"):
            os.utime(path, (self.serial, self.serial))

    def remove_input(self):
        for path in self.some("in/*/*"):
            path.unlink()

    def edit_output(self):
        for path in self.some("out/vtt/*/*"):
            self.put(path)

    def edit_shard(self):
        for path in self.some("out/stories/*.jsonl"):
            self.in_shards.append(note := self.fresh())
            path.write_text(
                path.read_text().replace(
                    '"warnings": [', f'"note {self.serial}": "{note}", "warnings": [', 1
                )
            )

    def add_stranger(self):
        name = self.rng.choice(
            ["failures.jsonl", ".a.tmp", "stories/notes.txt", f"vtt/{self.name()}.chapters.vtt"]
        )
        self.put(f"out/{name}")

    def batch(self):
        with suppress(storyseg.InputError):  # there may be no input
            storyseg.batch(
                "in",
                "out",
                "tf-dp",
                format=self.rng.choice(["vtt", "csv"]),
                prune=self.rng.random() < 0.3,
            )

    def killed_batch(self):
        steps = iter(range(self.rng.randrange(25)))

        def failing(function):
            def step(*arguments):
                if next(steps, None) is None:
                    raise KeyboardInterrupt
                return function(*arguments)

            return step

        with self.monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            for owner, name in ((os, "fsync"), (pathlib.Path, "replace"), (Ledger, "commit")):
                patch.setattr(owner, name, failing(getattr(owner, name)))
            self.batch()


@pytest.mark.parametrize("seed", range(40))
def test_at_random(seed, write, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(pool, "_FIRST_CHUNK_BYTES", 10_000)
    monkeypatch.setattr(folder, "_FIRST_INTERVAL", 0)
    world = World(seed, write, monkeypatch)
    steps = [world.write_input, world.batch, world.killed_batch] * 3
    steps += [
        world.rename_input,
        world.touch_input,
        world.remove_input,
        world.edit_output,
        world.edit_shard,
        world.add_stranger,
    ]
    for step in [*world.rng.choices(steps, k=40), world.write_input]:
        step()
        assert {path: path.read_text() for path in world.foreign} == world.foreign
    for path in tmp_path.glob("in/*"):  # an empty folder may be a share, and would not be pruned
        with suppress(OSError):
            path.rmdir()
    assert storyseg.batch("in", "out", "tf-dp", format="vtt", prune=True).failed == 0
    out = tmp_path / "out"
    assert texts(out) == sorted(storyseg.read(path).text for path in tmp_path.glob("in/*/*"))
    assert all(
        (out / f"vtt/{record['id']}.chapters.vtt").exists()
        for record in records(out)
        if "#" not in record["id"]
    )
    shards = "".join(path.read_text() for path in out.glob("*/*part-*.jsonl"))
    assert all(note in shards for note in world.in_shards)
