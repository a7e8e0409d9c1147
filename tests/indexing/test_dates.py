import json

import pytest

import storyseg
from archives import make_archive, records
from planted import BULLETIN
from storyseg.results.dates import date_in, stated_date


@pytest.mark.parametrize(
    ("path", "date"),
    [
        ("CNNW_20150101_110000_New_Day.srt", "2015-01-01T11:00:00"),
        ("tv/2024/05/17/news.srt", "2024-05-17"),
        ("copy-2026-01-01/2024-05-17/news.srt", "2024-05-17"),
        ("2023_07_28_July_was_warm.json", "2023-07-28"),
        ("news 17.05.2024.srt", "2024-05-17"),
        ("news 5-17-2024.srt", "2024-05-17"),
        ("Show, May 6, 2024.txt", "2024-05-06"),
        ("6 Sept 2024.txt", "2024-09-06"),
        ("2024/05/17/20240517_180000.srt", "2024-05-17T18:00:00"),
        ("news 05.06.2024.srt", None),
        ("2024-05-17 to 2024-05-24.srt", None),
        ("2024-02-30.srt", None),
        ("item120240517.srt", None),
        ("2024/05/news.srt", None),
        ("episode 12 2024.srt", None),
    ],
)
def test_the_date_in_a_path(path, date):
    assert date_in(path) == date


@pytest.mark.parametrize(
    ("ending", "expected"),
    [("+0100", "+01:00"), (" -05", "-05:00"), (" UTC", "+00:00"), (".5Z", ".500000+00:00")],
)
def test_a_zone_is_kept_however_it_is_written(ending, expected):
    assert stated_date(f"2024-05-17 18:00:00{ending}") == f"2024-05-17T18:00:00{expected}"


def test_the_table_comes_first_then_the_field_then_the_path(cli, write):
    for name, fields in (("a", {"date": "2002-02-02"}), ("b", {"date": "2002-02-02"}), ("c", {})):
        folder = write(
            f"2003-03-03/{name}.json", json.dumps({"text": "Hello there.", **fields})
        ).parent
    table = write("t.csv", "\ufeffCatalogue;;\r\nID;Date;Show\r\na;1 Jan 2001;Späti\r\nghost;;\r\n")
    status, stdout, stderr = cli("segment", folder, "--metadata", table, "-f", "jsonl")
    found = [(each["date"], each["metadata"]) for each in map(json.loads, stdout.splitlines())]
    assert found == [("2001-01-01", {"Show": "Späti"}), ("2002-02-02", {}), ("2003-03-03", {})]
    assert status == 0 and "1 row matches no file: ghost (line 4)" in stderr


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (
            "id,date\na,05/06/2024\n",
            "line 2: the date '05/06/2024' could have its day or its month first",
        ),
        ("name,date\na,2024-05-06\n", "column named id or source"),
        ("id,show\na,x\na,y\n", "lines 2 and 3"),
        ("id,show\na,x,y\n", "more cells"),
    ],
)
def test_a_table_that_is_unclear_is_refused(cli, write, table, cause):
    status, _, stderr = cli("segment", BULLETIN, "--metadata", write("t.csv", table))
    assert status == 2 and cause in stderr


def test_a_batch_does_again_only_the_files_whose_row_has_changed(tmp_path, write):
    archive, out = make_archive(tmp_path / "in", 3), tmp_path / "out"
    rows = "source,show\n0/0000.srt,A\n1\\0000.srt,{}\nlost.srt,C\n"
    for show, files in (("B", 3), ("B", 0), ("D", 1)):
        summary = storyseg.batch(
            archive, out, metadata=write("t.csv", rows.format(show)), workers=1
        )
        assert summary.files == files and "1 row matches no file: lost.srt" in summary.unmatched
        assert [each["metadata"] for each in records(out)] == [{"show": "A"}, {"show": show}, {}]
