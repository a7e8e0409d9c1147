import csv
import io
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import storyseg
from storyseg import Segmentation, Story, UsageError
from storyseg.indexing import database, linking

RELEASED = Path(__file__).parents[1] / "released"


def result(id, date, *texts, **metadata):
    stories = [
        Story(
            3 * n,
            0,
            9,
            60.5 * n,
            60.5 * (n + 1),
            "other" if "Buy" in text else "story",
            text[:30],
            text=text,
        )
        for n, text in enumerate(texts)
    ]
    return Segmentation(id, f"{id}.srt", "model", "0", (), stories, date=date, metadata=metadata)


RESULTS = [
    result("a", "2024-05-01", "Buy nurses a car.", "Nurses are striking over pay. The strike goes on.", media="https://example.org/a.mp3", show="One"),
    result("b", "2024-06-02T18:00:00", "AT&T tests for COVID-19.", "Pay for nurses rose in a café.", media="https://youtu.be/x?t=3&si=y"),
    result("c", None, "全国铁路迎来返程客流高峰。", "=SUM(A1) </script><img src=x> penguin", media="javascript:alert(1)"),
    result("d", "2024-07-01", "Die Bürger sind zu den Wahlen gegangen, und das ist auch gut für die Stadt und das Land."),
]  # fmt: skip


@pytest.fixture(scope="module")
def shared_index(tmp_path_factory):
    storyseg.index(RESULTS, path := tmp_path_factory.mktemp("index") / "a.db")
    return path


def found(index, query, **options):
    return [(hit["id"], hit["first_block"]) for hit in storyseg.search(index, query, **options)]


@pytest.mark.parametrize(
    ("query", "options", "hits"),
    [
        ("nurse pay", {}, [("a", 3), ("b", 3)]),
        ("the strikes", {}, [("a", 3)]),
        ('"pay for nurses"', {}, [("b", 3)]),
        ("cafe", {}, [("b", 3)]),
        ("AT&T", {}, [("b", 0)]),
        ("covid-19", {}, [("b", 0)]),
        ("客流", {}, [("c", 0)]),
        ("流客", {}, []),
        ("Wahl", {}, [("d", 0)]),
        ("car", {}, []),
        ("car", {"other": True}, [("a", 0)]),
        ("nurses", {"since": "2024-06"}, [("b", 3)]),
        ("nurses", {"since": "2024-05-02", "until": "2024-06-02"}, [("b", 3)]),
        ("nurses", {"where": {"show": "one"}}, [("a", 3)]),
        ("penguin", {"until": "2024"}, []),
        ('"', {}, []),
    ],
)
def test_search(shared_index, query, options, hits):
    assert sorted(found(shared_index, query, **options)) == hits


@given(
    st.text()
    | st.lists(
        st.sampled_from(
            ['"', "'", "*", "(", "NEAR", "OR", "text:", "-", "^", "\0", "\udc80", " ", "pay"]
        )
    ).map("".join)
)
def test_no_query_is_a_syntax_error(shared_index, query):
    assert len(storyseg.threads(shared_index, query or "?")) <= len(
        storyseg.search(shared_index, query)
    )


@pytest.mark.parametrize("separator", [" ", " OR "])
def test_a_query_may_have_64_parts(shared_index, separator):
    words = [f"w{number}" for number in range(65)]
    assert found(shared_index, separator.join(words[:64])) == []
    with pytest.raises(UsageError, match="64 words"):
        found(shared_index, separator.join(words))


def test_hits_are_ranked_and_have_snippets_and_links(shared_index):
    hits = pd.DataFrame(storyseg.search(shared_index, "nurses"))
    assert hits["score"].is_monotonic_decreasing
    assert set(hits["link"]) == {"https://example.org/a.mp3#t=60.5", "https://youtu.be/x?si=y&t=60"}
    (hit,) = storyseg.search(shared_index, "铁路")
    assert (hit["snippet"], hit["link"]) == ("全国铁路迎来返程客流高峰。", None)


def test_the_commands(cli, shared_index, tmp_path, write):
    assert cli("search", shared_index, "zebra")[:2] == (0, "")
    assert "striking" in cli("search", shared_index, "-strike")[1]
    assert cli("threads", shared_index, "--about")[:2] == (2, "")
    (row,) = csv.DictReader(io.StringIO(cli("search", shared_index, "penguin", "-f", "csv")[1]))
    assert row["snippet"].startswith("'=SUM")
    threads = [
        json.loads(line) for line in cli("threads", shared_index, "-f", "jsonl")[1].splitlines()
    ]
    assert sum(each["seconds"] for each in threads) == 6 * 60.5
    for command in ("search", "threads"):
        for name in ("a.txt", "a.jsonl", "a.csv", "a.html") * 2:
            assert cli(command, shared_index, "nurses", "-o", tmp_path / name)[0] == 0
        assert cli(command, shared_index, "nurses", "-o", write("mine.txt", "Mine."))[0] == 2
    assert cli("search", tmp_path / "none.db", "x")[0] == 2 and not (tmp_path / "none.db").exists()


def test_running_again_adds_replaces_and_removes(tmp_path, write):
    path = tmp_path / "a.db"
    storyseg.index(RESULTS[:2], path, metadata=write("t.csv", "id,desk\nb,Health\n"))
    grown = result("a", "2024-05-01", *(story.text for story in RESULTS[0].stories), "Zebras.")
    summary = storyseg.index([grown, *RESULTS[1:]], path)
    assert (summary.added, summary.replaced, summary.unchanged) == (2, 1, 1)
    assert found(path, "café") == found(path, "nurses", where={"desk": "Health"}) == [("b", 3)]
    storyseg.index([], path, remove="b")
    assert (found(path, "nurses"), found(path, "zebra")) == ([("a", 3)], [("a", 6)])
    with closing(sqlite3.connect(path)) as db:
        db.execute("INSERT INTO folded (folded) VALUES ('integrity-check')")


def test_namesakes_are_both_kept(tmp_path):
    days = [
        replace(result("news", f"2024-05-0{n}", f"Zebra {n}."), source=f"{n}/news.srt")
        for n in (1, 2)
    ]
    for given_now in ([days[0]], [days[1]], days, days[::-1]):
        storyseg.index(given_now, tmp_path / "a.db")
    assert sorted(found(tmp_path / "a.db", "zebra")) == [("2/news.srt", 0), ("news", 0)]


@pytest.mark.parametrize("content", [b"x", b"My notes." * 99, None])
def test_another_file_is_never_written_to(write, content):
    path = write("mine.db", content or b"")
    if content is None:
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE mine (a)")
    before = path.read_bytes()
    with pytest.raises(UsageError, match="not an index"):
        storyseg.index(RESULTS, path)
    assert path.read_bytes() == before


def test_a_stop_at_each_step_leaves_it_whole(shared_index, tmp_path, monkeypatch):
    monkeypatch.setattr(database.Transaction, "seconds_between_commits", -1)
    for fatal in range(8):
        steps, path = iter(range(fatal)), tmp_path / f"{fatal}.db"

        def failing(function, steps=steps):
            def step(*arguments):
                if next(steps, None) is None:
                    raise KeyboardInterrupt
                return function(*arguments)

            return step

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            for name in ("signed", "_link_day"):
                patch.setattr(linking, name, failing(getattr(linking, name)))
            storyseg.index(RESULTS, path)
        storyseg.index(RESULTS, path)
        assert storyseg.threads(path) == storyseg.threads(shared_index)


def test_it_reads_a_batch_of_0_1_0(tmp_path):
    assert storyseg.index(RELEASED / "0.1.0/half-finished", tmp_path / "a.db").added == 3
    assert found(tmp_path / "a.db", "Streik")


def test_a_reader_never_blocks_a_writer(tmp_path):
    storyseg.index(RESULTS[:2], path := tmp_path / "a.db")
    with closing(sqlite3.connect(path)) as reader:
        paused = reader.execute("SELECT * FROM stories")
        next(paused)
        assert storyseg.index(RESULTS[2:], path).added == 2
        assert found(shutil.copy(path, tmp_path / "copy.db"), "nurses") == found(path, "nurses")


def test_first_runs_at_the_same_time_take_turns(tmp_path):
    with ThreadPoolExecutor(len(RESULTS)) as pool:
        for path in (tmp_path / f"{number}.db" for number in range(10)):
            summaries = pool.map(storyseg.index, RESULTS, [path] * len(RESULTS))
            assert sum(each.added for each in summaries) == len(RESULTS)


def test_an_index_is_searched_where_nothing_may_be_written(shared_index, tmp_path, monkeypatch):
    path = shutil.copy(shared_index, tmp_path)
    monkeypatch.setattr(database.os, "access", lambda *_: False)  # root may write anywhere
    with database.for_reading(path) as db:
        assert db.execute("SELECT count(*) FROM programmes").fetchone() == (4,)
        assert len(list(tmp_path.iterdir())) == 1


def test_a_link_with_an_odd_host_is_left_out(tmp_path):
    storyseg.index(
        result("a", None, "Zebras.", media="https://example.org＃x/a"), tmp_path / "a.db"
    )
    assert storyseg.search(tmp_path / "a.db", "zebra")[0]["link"] is None


@pytest.mark.full
def test_the_pages(cli, shared_index, tmp_path, open_html):
    cli("threads", shared_index, "-o", tmp_path / "threads.html")
    page = open_html(tmp_path / "threads.html")
    assert page.locator(".bars i").count() == 4
    page.get_by_label("Filter").fill("striking")
    page.locator(".lane button").click()
    assert page.locator("#list a").get_attribute("href") == "https://example.org/a.mp3#t=60.5"
    cli("search", shared_index, "penguin", "-o", tmp_path / "hits.html")
    page = open_html(tmp_path / "hits.html")
    assert (
        "</script><img src=x>" in page.locator("#list p").inner_text()
        and not page.locator("img, a").count()
    )
