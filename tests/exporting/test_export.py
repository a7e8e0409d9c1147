import json
from dataclasses import replace

import pytest

import planted
import storyseg
from archives import make_archive, records
from planted import BULLETIN
from storyseg import InputError
from storyseg.writing.formats import FORMATS

RESULT = storyseg.segment(BULLETIN)
LINE = json.loads(RESULT.render("corpus"))
EDITED = LINE | {
    "boundaries": [5, 20],
    "kinds": ["other", "story", "story"],
    "titles": ["Hello", None, "Mine"],
}


@pytest.fixture
def corpus(write):
    return write("edited.corpus.jsonl", json.dumps(EDITED))


def test_labels_are_kept_and_only_missing_titles_are_made(corpus):
    (result,) = storyseg.export(corpus)
    assert (result.boundaries, [story.kind for story in result.stories]) == (
        [5, 20],
        EDITED["kinds"],
    )
    first, made, last = (story.title for story in result.stories)
    assert (first, last) == ("Hello", "Mine") and made.lower() in result.stories[1].text.lower()
    (again,) = storyseg.export(corpus, retitle=True)
    assert all(story.title.lower() in story.text.lower() for story in again.stories)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_has_the_edits(cli, corpus, format):
    status, stdout, _ = cli("export", corpus, "-f", format)
    assert status == 0 and "Hello" in stdout and "Mine" in stdout


@pytest.mark.parametrize("format", sorted(set(FORMATS) - {"corpus", "html", "markdown"}))
def test_saved_results_give_what_segment_gave(cli, write, format):
    saved = write("saved.jsonl", RESULT.render("jsonl"))
    assert cli("export", saved, "-f", format)[1] == RESULT.render(format)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_as_windows_saves_them(write, encoding):
    saved = write("saved.jsonl", RESULT.render("jsonl").replace("\n", "\r\n").encode(encoding))
    assert list(storyseg.export(saved)) == [RESULT]


@pytest.mark.parametrize("format", ["jsonl", "csv", "pbcore"])
def test_results_without_text(cli, write, format):
    saved = write("saved.jsonl", RESULT.render("jsonl", text=False))
    assert cli("export", saved, "-f", format, "--no-text")[1] == RESULT.render(format, text=False)
    assert cli("export", saved, "-f", format)[0] == 0


@pytest.mark.parametrize("word", ["blocks", "stories", "first_block"])
def test_a_file_is_told_by_its_keys_and_not_by_its_words(write, word):
    result = replace(RESULT, metadata={word: word})
    assert list(storyseg.export(write("saved.jsonl", result.render("jsonl")))) == [result]
    corpus = write("c.jsonl", json.dumps({"notes": {word: []}} | EDITED))
    assert next(storyseg.export(corpus)).boundaries == EDITED["boundaries"]


@pytest.mark.parametrize(
    "line",
    [
        '{"id": "a", "metadata": ' + "[" * 200_000,
        json.dumps(
            {"id": "a", "stories": [{"first_block": 2**70, "first_word": 0, "word_count": 1}]}
        ),
        json.dumps({"id": "a", "stories": [{"start": 0}]}),
    ],
    ids=["nested", "huge", "partial"],
)
def test_an_odd_line_costs_only_itself(cli, write, tmp_path, line):
    saved = write("saved.jsonl", f"{line}\n{RESULT.render('jsonl')}")
    status, _, stderr = cli("index", saved, "-o", tmp_path / "a.db")
    assert status == 1 and "line 1" in stderr and "1 programmes added" in stderr


def test_two_live_runs_may_write_to_one_file_in_turns(write):
    both = [replace(RESULT, id=id) for id in "ab"]
    rows = [row for pair in zip(*(each.to_records() for each in both)) for row in pair]
    assert list(storyseg.export(write("live.jsonl", "\n".join(map(json.dumps, rows))))) == both


def test_what_cannot_be_exported_says_why(cli, write):
    saved = write("saved.jsonl", RESULT.render("jsonl", text=False) + "{oops\n")
    assert (
        "export a corpus file"
        in cli("export", write("a.jsonl", RESULT.render("jsonl")), "-f", "html")[2]
    )
    assert "without its text" in cli("export", saved, "--retitle")[2]
    status, stdout, stderr = cli("export", saved)
    assert status == 1 and "bulletin" in stdout and "line 2" in stderr
    assert "cut it with segment" in cli("export", BULLETIN)[2]


@pytest.mark.parametrize("shards", ["jsonl", "parquet"])
def test_a_batch_folder_gives_a_file_for_each(cli, tmp_path, shards):
    archive = make_archive(tmp_path / "in", 4)
    storyseg.batch(archive, tmp_path / "out", format=[shards, "vtt"], workers=1)
    assert cli("export", tmp_path / "out", "-f", "vtt", "-o", tmp_path / "again")[0] == 0
    made, again = (
        {path.relative_to(folder): path.read_text() for path in folder.rglob("*.vtt")}
        for folder in (tmp_path / "out/vtt", tmp_path / "again")
    )
    assert made == again and len(made) == 4
    if shards == "jsonl":
        assert [each.to_dict() for each in storyseg.export(tmp_path / "out")] == records(
            tmp_path / "out"
        )


def test_segment_says_once_that_it_ignores_labels(cli, write):
    stderr = cli("segment", write("c.jsonl", planted.corpus_lines(planted.corpus(2))))[2]
    assert stderr.count("\n") == 1 and "storyseg export" in stderr


@pytest.mark.parametrize(
    ("format", "name"),
    [("vtt", "chapters.vtt"), ("podcast", "chapters.json"), ("youtube", "chapters.txt")],
)
def test_a_publishers_chapters_are_labels(write, format, name):
    stories = [
        replace(story, title=f"Q: part {n} & more") for n, story in enumerate(RESULT.stories[1:])
    ]
    stories[0] = replace(stories[0], start=0)
    folder = write("show/ep.1.vtt", BULLETIN.read_bytes()).parent
    write(f"show/ep.1.{name}", replace(RESULT, stories=stories).render(format))
    (programme,) = storyseg.read_corpus(folder)
    assert list(programme.boundaries) == RESULT.boundaries[1:]
    assert list(programme.titles) == [story.title for story in stories]
    assert storyseg.evaluate("builtin", folder).recall == 1


def test_chapters_as_people_type_them(write):
    path = write("ep.vtt", BULLETIN.read_bytes())
    write(
        "ep.chapters.txt", "Follow us!\r\n(0:00) Floods\r\n- 00:58 - Nurses\r\nThe wreck – 1:46\r\n"
    )
    assert storyseg.read_corpus(path)[0].titles == ("Floods", "Nurses", "The wreck")
    write("ep.chapters.txt", "0:00 Floods\n58:00 Another episode\n")
    with pytest.raises(InputError, match="long after"):
        storyseg.read_corpus(path)
