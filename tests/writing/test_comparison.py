import html
import json
import re

import pandas as pd

import planted
import storyseg
from storyseg import Transcript
from storyseg.evaluation.baselines import baseline_reports
from storyseg.evaluation.intervals import interval


def corpus_file(folder, *programmes):
    path = folder / "corpus.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in programmes))
    return path


def six_blocks(name, boundaries, **fields):
    """The longest pause is before block 4."""
    starts = [0, 10, 20, 30, 45, 55]
    blocks = [{"text": "word " * 100, "start": at, "end": at + 9} for at in starts]
    return {"id": name, "blocks": blocks, "boundaries": boundaries, **fields}


def test_each_baseline_finds_its_own_kind_of_boundary(tmp_path):
    path = corpus_file(tmp_path, six_blocks("even", [2, 4]), six_blocks("pause", [4]))
    reports = dict(baseline_reports(storyseg.read_corpus(path)))
    assert [m.found.blocks for m in reports["even spacing"].measures] == [[0, 2, 4], [0, 3]]
    assert reports["longest pauses"].measures[1].found.blocks == [0, 4]
    assert interval(reports["even spacing"], "f1") == (0, 1)


def test_untimed_programmes_have_no_pause_baseline(tmp_path):
    path = corpus_file(tmp_path, {"id": "a", "blocks": [{"text": "One."}], "boundaries": []})
    assert [name for name, _ in baseline_reports(storyseg.read_corpus(path))] == ["even spacing"]


def test_the_page_puts_the_worst_first_and_keeps_text_as_text(tmp_path, cli):
    hard = six_blocks("<b>hard", [1, 4], titles=["<script>", '"><i>', None])
    corpus = corpus_file(tmp_path, six_blocks("easy", [4]), hard)
    stories = [{"start": 0}, {"start": 45}]
    found = tmp_path / "found.jsonl"
    found.write_text(
        "".join(json.dumps({"id": name, "stories": stories}) + "\n" for name in ("easy", "<b>hard"))
    )
    assert cli("evaluate", corpus, "--predictions", found, "--html", tmp_path / "page.html")[0] == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert re.findall("<h3>(.*?)</h3>", page) == ["&lt;b&gt;hard", "easy"]
    assert "0.800 (0.67–1.00)" in page and "longest pauses" in page
    assert "<script" not in page and "<i>" not in page


def test_the_page_never_replaces_the_corpus(tmp_path, cli):
    corpus = corpus_file(tmp_path, six_blocks("a", [4]))
    before = corpus.read_bytes()
    assert cli("evaluate", corpus, "--html", corpus)[0] == 2
    assert corpus.read_bytes() == before


def test_a_result_feeds_pandas():
    result = storyseg.segment(planted.BULLETIN)
    frame = pd.DataFrame(result.to_records())
    assert frame["title"].tolist() == [story.title for story in result.stories]
    assert frame["story"].tolist() == list(range(7)) and set(frame["id"]) == {"bulletin"}


def test_a_notebook_shows_every_story_as_text():
    result = storyseg.segment(planted.BULLETIN)
    assert all(html.escape(story.title) in result._repr_html_() for story in result.stories)
    assert "<i>" not in storyseg.segment(Transcript.from_text("Rain.", id="<i>"))._repr_html_()
