"""The index never loses a programme, and never holds one twice."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import planted
import storyseg
from storyseg import Cue
from storyseg.indexing import database, linking
from storyseg.native import core

BULLETIN = storyseg.segment(planted.BULLETIN)


def held(index):
    """The date, the channel and the text of each programme."""
    query = """SELECT date, metadata, group_concat(text, ' ') FROM (SELECT programme, date, metadata, text
        FROM programmes p JOIN stories s ON programme = p.number JOIN texts ON texts.rowid = s.number
        ORDER BY s.number) GROUP BY programme"""
    with closing(sqlite3.connect(index)) as db:
        rows = db.execute(query).fetchall()
    return sorted((date or "", json.loads(m).get("channel", ""), text) for date, m, text in rows)


class Archive(RuleBasedStateMachine):
    """Recordings come, change and move; `self.indexed` is what the index must hold of them."""

    names = st.sampled_from(["latest.srt", "a/news.srt", "b/news.srt", "b/late.srt"])
    dates = st.sampled_from([None, "2024-05-17", "2024-05-18"])
    choices = st.integers(0, 9)

    def __init__(self):
        super().__init__()
        self.folder, self.serials = Path(tempfile.mkdtemp()), count()
        self.files, self.indexed = {}, {}  # a recording by its file, and by its serial number
        storyseg.index([], self.folder / "a.db")

    def teardown(self):
        shutil.rmtree(self.folder)

    def put(self, name, recording, **options):
        (path := self.folder / name).parent.mkdir(exist_ok=True)
        path.write_text(planted.as_srt(recording["cues"]))
        self.files[name] = recording
        self.index(name, **options)

    def index(self, name, killed_at=None, **options):
        recording = self.files[name]
        result = storyseg.segment(self.folder / name, "tf-dp", **options)
        result = replace(result, date=recording["date"], metadata={"channel": recording["channel"]})
        if killed_at:
            with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
                patch.setattr(database.Transaction, "seconds_between_commits", -1)
                patch.setattr(*killed_at, interrupt)
                storyseg.index(result, self.folder / "a.db")
        storyseg.index(result, self.folder / "a.db")
        text = " ".join(cue.text for cue in recording["cues"])
        self.indexed[recording["serial"]] = recording["date"] or "", recording["channel"], text

    def some(self, choice):
        return sorted(self.files)[choice % len(self.files)]

    @rule(name=names, date=dates)
    def record(self, name, date):
        serial = next(self.serials)
        cues = [
            Cue("Good evening, and here is the news.", 0, 0),
            *planted.programme(serial, 2).cues,
        ]
        self.put(name, {"serial": serial, "date": date, "channel": "One", "cues": cues})

    @precondition(lambda self: self.files)
    @rule(choice=choices, granularity=st.sampled_from([0.3, 1, 3]))
    def cut_again(self, choice, granularity):
        self.index(self.some(choice), granularity=granularity)

    @precondition(lambda self: self.files)
    @rule(choice=choices, step=st.sampled_from([(linking, "signed"), (linking, "_link_day")]))
    def correct_with_a_kill(self, choice, step):
        recording = self.files[name := self.some(choice)]
        cues = list(recording["cues"])
        for at in range(choice % 3, len(cues), 3):
            cues[at] = cues[at]._replace(text=f"Word{choice} {cues[at].text.partition(' ')[2]}")
        self.put(name, recording | {"cues": cues}, killed_at=step)

    @precondition(lambda self: self.files)
    @rule(choice=choices)
    def grow(self, choice):
        recording = self.files[name := self.some(choice)]
        more, end = planted.programme(next(self.serials), 3).cues, recording["cues"][-1].end
        more = [cue._replace(start=cue.start + end, end=cue.end + end) for cue in more]
        self.put(name, recording | {"cues": recording["cues"] + more})

    @precondition(lambda self: self.files)
    @rule(choice=choices, to=names, is_followed=st.booleans())
    def move(self, choice, to, is_followed):
        """Its old name may be taken by the next recording before the move is indexed."""
        recording = self.files.pop(name := self.some(choice))
        (self.folder / name).unlink()
        if is_followed and name != to:
            self.record(name, recording["date"])
        self.put(to, recording)

    @precondition(lambda self: self.files)
    @rule(choice=choices, to=names, is_another_day=st.booleans())
    def repeat(self, choice, to, is_another_day):
        recording, serial = self.files[self.some(choice)], next(self.serials)
        change = {"channel": f"Channel {serial}"}
        if is_another_day and recording["date"]:
            change = {"date": f"{2030 + serial}-01-01"}
        self.put(to, recording | change | {"serial": serial})

    @precondition(lambda self: self.files)
    @rule(choice=choices)
    def empty(self, choice):
        del self.files[name := self.some(choice)]
        (self.folder / name).write_text("WEBVTT\n")
        storyseg.index(storyseg.segment(self.folder / name), self.folder / "a.db")

    @invariant()
    def each_recording_is_there_once(self):
        assert held(self.folder / "a.db") == sorted(self.indexed.values())


def interrupt(*_):
    raise KeyboardInterrupt


TestArchive = Archive.TestCase
TestArchive.settings = settings(max_examples=30, stateful_step_count=12)


def count_after(tmp_path, *results):
    for result in results:
        storyseg.index(result, tmp_path / "a.db")
    return len(held(tmp_path / "a.db"))


def live(id, *numbers):
    return replace(BULLETIN, id=id, source="-", stories=[BULLETIN.stories[n] for n in numbers])


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([live("radio", 1, 2), live("radio", 3, 4)], 2),
        ([live("stdin", 0), live("stdin", 0, 1), live("stdin", 0, 1, 2)], 1),
        ([live("one", 1, 2), live("two", 1, 2)], 2),
        ([live("hourly", 0, 1, 2, 3, 4, 5), live("hourly", 0, 1, 2, 6, 4, 5)], 2),
        ([live("hourly", 1, 2, 3, 4, 5), live("hourly", 1, 2, 4)], 2),
        ([live("all", *range(7)), live("all", *range(1, 7))], 1),
    ],
    ids=[
        "another day",
        "grown",
        "a simulcast",
        "one story swapped",
        "a shorter bulletin",
        "without adverts",
    ],
)
def test_what_live_wrote(tmp_path, results, expected):
    assert count_after(tmp_path, *results) == expected


@pytest.mark.parametrize("part", [(1, 2), (2, 3)])
def test_a_part_of_a_programme_takes_nothing_away(tmp_path, part):
    storyseg.index(live("radio", 1, 2, 3), tmp_path / "a.db")
    assert storyseg.index(live("radio", *part), tmp_path / "a.db").lesser == 1
    assert len(storyseg.threads(tmp_path / "a.db")) == 3


def test_a_relative_source_is_known_by_its_real_path(cli, tmp_path, write, monkeypatch):
    for channel in ("one", "two"):
        monkeypatch.chdir(write(f"{channel}/news.vtt", planted.BULLETIN.read_bytes()).parent)
        cli("segment", "news.vtt", "-o", "r.jsonl")
    monkeypatch.chdir(tmp_path)
    again = storyseg.segment("one/news.vtt", stories=2)
    assert count_after(tmp_path, "one/r.jsonl", "two/r.jsonl", again) == 2


def test_a_copy_beside_its_original_may_be_another_channels(tmp_path, write):
    paths = [write(f"{name}/news.vtt", planted.BULLETIN.read_bytes()) for name in ("one", "two")]
    assert count_after(tmp_path, *map(storyseg.segment, paths * 2)) == 2


def test_corrections_from_the_review_page_replace_the_result(tmp_path, write):
    line = json.loads(BULLETIN.render("corpus")) | {
        "boundaries": [9],
        "kinds": None,
        "titles": None,
    }
    (corrected,) = storyseg.export(write("bulletin.corpus.jsonl", json.dumps(line)))
    assert count_after(tmp_path, BULLETIN, corrected) == 1
    assert len(storyseg.threads(tmp_path / "a.db")) == 2


def test_a_table_overrules_a_results_date_but_not_an_earlier_table(tmp_path, write):
    path, dated = tmp_path / "a.db", replace(BULLETIN, date="2024-05-01")
    storyseg.index(dated, path)
    storyseg.index(dated, path, metadata=write("t.csv", "id,date\nbulletin,2024-05-17\n"))
    storyseg.index([dated, BULLETIN, storyseg.segment(planted.BULLETIN, stories=2)], path)
    assert [date for date, *_ in held(path)] == ["2024-05-17"]
    storyseg.index(dated, path, metadata=write("t.csv", "id,date\nbulletin,2024-05-18\n"))
    assert len(held(path)) == 2


def test_results_without_text(cli, tmp_path, write):
    def index(cues, *options):
        path = write("latest.srt", planted.as_srt(cues))
        saved = write("r.jsonl", cli("segment", path, "-f", "jsonl", *options)[1])
        return storyseg.index(saved, tmp_path / "a.db")

    cues = storyseg.read(planted.BULLETIN).cues
    assert index(cues[:30], "--no-text").added == index(cues[30:], "--no-text").added == 1
    assert index(cues[30:], "--no-text").unchanged == index(cues[30:]).replaced == 1
    assert index(cues[30:], "--no-text").lesser == 1
    assert index(cues[:30], "--no-text", "--skip-other").added == 0


def test_the_work_for_a_programme_does_not_grow_with_its_namesakes(tmp_path, monkeypatch):
    def namesake(number):
        story = replace(BULLETIN.stories[0], text=f"Here is the news, {number} {number} {number}")
        return replace(BULLETIN, id="stdin", source="-", stories=[story])

    def statements_for(number):
        def connect(*arguments, **options):
            (db := usual(*arguments, **options)).set_trace_callback(seen.append)
            return db

        seen, usual = [], sqlite3.connect
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", connect)
            assert storyseg.index(namesake(number), tmp_path / "a.db").added == 1
        return sum("programmes" in each for each in seen)

    storyseg.index(map(namesake, range(20)), tmp_path / "a.db")
    early = statements_for(20)
    storyseg.index(map(namesake, range(21, 200)), tmp_path / "a.db")
    assert statements_for(200) <= early + 2


def slow_coverage(ours, theirs):
    def runs(words):
        return [tuple(words[at : at + 3]) for at in range(max(len(words) - 2, 1))]

    shared = [at for at, run in enumerate(runs(ours)) if run in runs(theirs)]
    covered = [any(start <= at < start + 3 for start in shared) for at in range(len(ours))]
    passages = [covered[at : at + 50] for at in range(max(len(ours) - 49, 1))]
    return sum(covered) / len(ours), min(sum(each) / len(each) for each in passages)


words = st.lists(st.sampled_from("abcde"), min_size=1, max_size=120)


@given(words, words)
def test_wording_against_its_twin(ours, theirs):
    a, b = core.Wording(" ".join(ours).upper()), core.Wording(", ".join(theirs))
    coverage = a.coverage_in(b)
    assert (coverage.share, coverage.least_share) == pytest.approx(slow_coverage(ours, theirs))
    assert a.is_beginning_of(b) == (theirs[: len(ours)] == ours)
    if len(ours) >= 3:
        grown = core.Wording(" ".join(ours + theirs)).anchors()
        assert grown[: len(a.anchors())] == a.anchors()


def test_anchors_are_those_that_indexes_hold():
    assert core.Wording("The river has burst its banks.").anchors()[:2] == [
        3033046898481413870,
        1353481567932694693,
    ]
