"""Repeats, airtime and clip lists."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import opentimelineio
import pytest

import storyseg
from storyseg import Segmentation, Story, UsageError
from storyseg.indexing import finding


def report(seed, subject, uses=4):
    words = [f"w{number}" for number in np.random.default_rng(seed).integers(0, 5000, 150)]
    return " ".join([*[subject] * uses, *words])


def misheard(text):
    return " ".join("er" if at % 25 == 24 else word for at, word in enumerate(text.split()))


def result(id, date, *texts, **metadata):
    stories = [
        Story(
            5 * n,
            0,
            154,
            60.0 * n,
            60.0 * n + 60,
            "other" if "buy" in text else "story",
            f"Part {n}",
            text=text,
        )
        for n, text in enumerate(texts)
    ]
    return Segmentation(id, f"{id}.srt", "m", "0", (), stories, date=date, metadata=metadata)


FLOOD, STRIKE, SPORT = report(1, "flood"), report(2, "strike"), report(3, "sport")
MONDAY = result(
    "mon",
    "2024-05-06",
    FLOOD,
    STRIKE,
    "buy a flood pump",
    channel="One",
    media="https://example.org/a/mon%201.mp4?x=1",
)
HD = result(
    "hd",
    "2024-05-06",
    misheard(FLOOD),
    SPORT,
    report(4, "flood", 1),
    report(5, "rain"),
    channel="Two",
)
LATER = result(
    "later",
    "2024-06-02",
    report(6, "flood"),
    misheard(STRIKE),
    channel="One",
    media=r"D:\tapes\later.mxf",
)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    storyseg.index([MONDAY, HD, LATER], path := tmp_path_factory.mktemp("airtime") / "a.db")
    return path


def repeats_in(index):
    hits = storyseg.search(index, "flood OR strike OR sport OR rain", limit=None)
    return {
        (hit["id"], hit["first_block"]): tuple(hit["repeat_of"].values())
        for hit in hits
        if hit["repeat_of"]
    }


REPEATS = {("hd", 0): ("mon", 0), ("later", 5): ("mon", 5)}


def test_a_repeat_names_its_first_airing(index):
    assert repeats_in(index) == REPEATS


def test_an_earlier_day_that_is_indexed_later_becomes_the_first(tmp_path):
    again = replace(LATER, id="again", source="again.srt", date="2024-07-01")
    for each in (again, LATER, MONDAY):
        storyseg.index(each, tmp_path / "a.db")
    assert repeats_in(tmp_path / "a.db") == {
        ("later", 5): ("mon", 5),
        ("again", 5): ("mon", 5),
        ("again", 0): ("later", 0),
    }
    storyseg.index([], tmp_path / "a.db", remove="mon")
    assert repeats_in(tmp_path / "a.db") == {("again", 5): ("later", 5), ("again", 0): ("later", 0)}


def test_on_one_day_the_time_in_a_name_says_which_came_first(tmp_path):
    ids = "CNNW_20170101_230000", "CNNW_20170101_200000"
    storyseg.index([result(id, "2017-01-01", FLOOD) for id in ids], tmp_path / "a.db")
    assert repeats_in(tmp_path / "a.db") == {(ids[0], 0): (ids[1], 0)}


def test_other_edges_make_a_repeat_and_a_shared_quotation_does_not(tmp_path):
    flood, strike = FLOOD.split(), STRIKE.split()
    recut = " ".join(flood[:110]), " ".join(flood[110:] + strike)
    quoting = " ".join([*report(9, "flood").split()[:110], *flood[20:70]])
    others = result("recut", "2024-05-07", *recut), result("quoting", "2024-05-07", quoting)
    storyseg.index([MONDAY, *others], tmp_path / "a.db")
    assert repeats_in(tmp_path / "a.db") == {("recut", 0): ("mon", 0), ("recut", 5): ("mon", 5)}


def test_a_table_folds_repeats_and_the_rows_keep_them(cli, index):
    _, stdout, stderr = cli("search", index, "flood")
    assert stdout.count("Part") == 3 and "again: 2024-05-06 · hd · 0:00:00" in stdout
    assert "1 advert or the like" in stderr
    rows = list(csv.DictReader(io.StringIO(cli("search", index, "flood", "-f", "csv")[1])))
    assert sorted(row["repeat_of_id"] for row in rows) == ["", "", "", "mon"]


def test_of_very_many_hits_those_about_the_query_are_ranked(index, monkeypatch):
    exact = storyseg.search(index, "flood", limit=2)
    monkeypatch.setattr(finding, "_MOST_RANKED", 3)
    assert [hit["id"] for hit in storyseg.search(index, "flood", limit=2)] == [
        h["id"] for h in exact
    ]
    assert len(storyseg.search(index, "flood", limit=None)) == 4


def figures(rows):
    return [tuple(row.values())[1:] for row in rows]


def test_airtime_by_period_and_channel(index):
    assert figures(storyseg.airtime(index, "flood", split="channel")) == [
        ("2024-05-06", "One", 1, 60, 0, 0.5),
        ("2024-05-06", "Two", 2, 120, 60, 0.5),
        ("2024-06-02", "One", 1, 60, 0, 0.5),
    ]
    assert figures(storyseg.airtime(index, ["sport", "strike"], by="month")) == [
        ("2024-05", None, 1, 60, 0, pytest.approx(1 / 6, abs=1e-5)),
        ("2024-06", None, 0, 0, 0, 0),
        ("2024-05", None, 1, 60, 0, pytest.approx(1 / 6, abs=1e-5)),
        ("2024-06", None, 1, 60, 60, 0.5),
    ]


def test_airtime_takes_filters_and_leaves_out_passing_mentions(index):
    rows = storyseg.airtime(index, "flood", by="week", about=True, where={"channel": "two"})
    assert figures(rows) == [("2024-05-06", None, 1, 60, 60, 0.25)]
    rows = storyseg.airtime(index, "flood", by="week", since="2024-06-02")
    assert figures(rows) == [("2024-05-27", None, 1, 60, 0, 0.5)]
    with pytest.raises(UsageError, match="no programme has the column 'station'"):
        storyseg.airtime(index, "flood", split="station")


@pytest.mark.parametrize("format", ["table", "jsonl", "csv"])
def test_the_command(cli, index, format):
    status, stdout, _ = cli("airtime", index, "flood", "strike", "--split", "channel", "-f", format)
    assert status == 0 and stdout.count("flood") == 3 and "2024-06-02" in stdout


def test_a_command_says_what_it_leaves_out(cli, index):
    assert "more stories" in cli("search", index, "flood", "-f", "csv", "--limit", 3)[2]
    for command in ("airtime", "threads"):
        assert "1 advert or the like" in cli(command, index, "pump")[2]
        assert "the column 'chanel'" in cli(command, index, "flood", "--where", "chanel=One")[2]


def test_a_thread_has_its_airtime_without_repeats(index):
    thread = next(each for each in storyseg.threads(index, "flood") if len(each["stories"]) > 1)
    assert thread["seconds"] - thread["seconds_without_repeats"] == 60
    assert {story["metadata"]["channel"] for story in thread["stories"]} == {"One", "Two"}


@pytest.mark.parametrize("command", ["search", "threads"])
def test_an_editor_can_relink_a_clip_list(cli, index, command):
    stdout = cli(command, index, "strike OR sport", "-f", "edl", "--fps", 30)[1]
    clips = opentimelineio.adapters.read_from_string(stdout, "cmx_3600", rate=30).video_tracks()[0]
    found = {(clip.name, clip.source_range.start_time.to_seconds()) for clip in clips}
    assert found == {("mon 1.mp4", 60), ("later.mxf", 60), ("hd", 60)}
    assert stdout.count("* COMMENT: Part 1") == 3


def test_export_says_what_it_needs_in_place_of_hits(cli, index, write):
    hits = write("hits.jsonl", cli("search", index, "flood", "-f", "jsonl")[1])
    status, _, stderr = cli("export", hits, "-f", "edl")
    assert status == 1 and "give search or threads -f edl" in stderr.splitlines()[0]
    assert json.loads(hits.read_text().splitlines()[0])["id"]


@pytest.mark.full
def test_a_point_of_the_page_leads_to_its_stories(cli, index, tmp_path, open_html):
    cli("airtime", index, "flood", "<b>strike", "--split", "channel", "-o", tmp_path / "a.html")
    page = open_html(tmp_path / "a.html")
    page.select_option("#measure", "Airtime")
    page.locator("circle", has_text="flood · Two").click()
    assert page.locator("#list li").count() == 2 and "of it repeats" in page.inner_text("#chosen")
    assert "<b>strike" in page.inner_text("h1")


def test_an_impossible_date_is_in_no_week(tmp_path):
    storyseg.index([MONDAY, result("odd", "2024-02-30", report(6, "flood"))], tmp_path / "a.db")
    rows = storyseg.airtime(tmp_path / "a.db", "flood", by="week")
    assert [(row["period"], row["stories"]) for row in rows] == [("2024-05-06", 1), (None, 1)]
