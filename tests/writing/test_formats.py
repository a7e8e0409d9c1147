"""Each format is read back by a consumer of it."""

import csv
import html
import io
import json
import shutil
import subprocess
from dataclasses import replace

import pytest
import webvtt
from markdown_it import MarkdownIt

import planted
import storyseg
from archives import failures, make_archive, needs_posix, records
from planted import BULLETIN
from storyseg import InputError, Segmentation, Story, Transcript
from storyseg.writing.formats import FORMATS

TITLES = [
    "=SUM(A1)",
    "<b>a</b> --> b & c;#d",
    "two\n\nlines\tand 10:30",
    "ends in \\",
    "1. *新闻* [x](http://y)",
]
ONE_LINE = [" ".join(title.split()) for title in TITLES]
STARTS = [3.0, 61.5, 65.0, 3700.25, 3800.0]
RESULT = Segmentation(
    "@show",
    None,
    "model",
    "0",
    (),
    [
        Story(
            n,
            n,
            1,
            start,
            start + (52 if n == 4 else 2),
            "other" if n == 1 else "story",
            title,
            (title,),
            0.5,
            f"{title} text",
        )
        for n, (start, title) in enumerate(zip(STARTS, TITLES))
    ],
)
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffprobe"), reason="ffmpeg is not installed")


def probe(path, what):
    return json.loads(
        subprocess.check_output(["ffprobe", "-v", "error", f"-show_{what}", "-of", "json", path])
    )[what]


def test_webvtt():
    cues = list(webvtt.from_string(RESULT.render("vtt")))
    assert [html.unescape(cue.text) for cue in cues] == ONE_LINE
    assert [cue.start for cue in cues[1:]] == [cue.end for cue in cues[:-1]] and cues[
        3
    ].start == "01:01:40.250"


@needs_ffmpeg
def test_ffmpeg_reads_the_chapters(tmp_path):
    RESULT.write(tmp_path / "a.ffmetadata")
    RESULT.write(tmp_path / "a.vtt")
    chapters = probe(tmp_path / "a.ffmetadata", "chapters")
    assert [(float(c["start_time"]), c["tags"]["title"].strip()) for c in chapters] == list(
        zip(STARTS, ONE_LINE)
    )
    assert [float(packet["pts_time"]) for packet in probe(tmp_path / "a.vtt", "packets")] == STARTS


def test_podcast_and_audacity():
    listed = json.loads(RESULT.render("podcast"))
    assert listed["version"] == "1.2.0"
    labels = [line.split("\t") for line in RESULT.render("audacity").splitlines()]
    assert [(float(a), float(b), text) for a, b, text in labels] == [
        tuple(c.values()) for c in listed["chapters"]
    ]
    assert [text for _, _, text in labels] == ONE_LINE


def test_stories_with_no_duration_still_make_chapters():
    instant = replace(
        RESULT, stories=[replace(story, start=0.0, end=0.0) for story in RESULT.stories]
    )
    assert all(
        c["startTime"] < c["endTime"] for c in json.loads(instant.render("podcast"))["chapters"]
    )


def test_youtubes_rules():
    lines = RESULT.render("youtube").splitlines()
    assert [line.split()[0] for line in lines] == ["0:00", "1:01", "1:01:40", "1:03:20"]
    assert lines[1] == "1:01 two lines and 10.30"
    with pytest.raises(InputError, match="YouTube needs 3 chapters"):
        replace(RESULT, stories=RESULT.stories[:3]).render("youtube")


def test_no_cell_is_a_formula():
    rows = list(csv.DictReader(io.StringIO(RESULT.render("csv"))))
    assert (rows[0]["id"], rows[0]["title"], rows[1]["title"], rows[3]["start"]) == (
        "'@show",
        "'=SUM(A1)",
        TITLES[1],
        "3700.25",
    )
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_markdown_has_only_our_markup():
    tokens = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(RESULT.render("markdown"))
    )
    assert {token.tag for token in tokens} == {"h1", "h2", "p", ""}
    texts = [[child.content for child in token.children] for token in tokens if token.children]
    assert texts[1::3] == [[title] for title in ONE_LINE] and texts[3::3] == [
        [f"{t} text"] for t in ONE_LINE
    ]


@pytest.mark.parametrize(
    "name", ["table", "jsonl", "vtt", "podcast", "ffmetadata", "audacity", "csv", "markdown"]
)
def test_skip_other(name):
    assert "& c" in html.unescape(RESULT.render(name)).replace("\\", "")
    assert "& c" not in html.unescape(RESULT.render(name, skip_other=True)).replace("\\", "")


@pytest.mark.parametrize("name", ["vtt", "podcast", "youtube", "ffmetadata", "audacity"])
def test_a_timed_format_needs_times(name):
    with pytest.raises(InputError, match="talk: it has no times"):
        storyseg.segment(Transcript.from_text("No times.", id="talk")).render(name)


def test_a_corpus_line_gives_the_same_stories_back(cli, tmp_path):
    assert cli("segment", BULLETIN, "-o", tmp_path / "a.corpus.jsonl")[0] == 0
    (programme,) = storyseg.read_corpus(tmp_path / "a.corpus.jsonl")
    result = storyseg.segment(BULLETIN)
    assert (programme.text, list(programme.boundaries)) == (
        storyseg.read(BULLETIN).text,
        result.boundaries,
    )
    assert programme.titles == tuple(story.title for story in result.stories)


def test_several_transcripts_need_a_format_that_holds_them(cli, write):
    corpus = write("corpus.jsonl", planted.corpus_lines(planted.corpus(2)))
    assert cli("segment", corpus, "-f", "csv")[1].count("id,story") == 1
    status, out, err = cli("segment", corpus, "-f", "vtt")
    assert (status, out) == (2, "") and "use storyseg batch" in err


@needs_posix
def test_an_input_is_never_overwritten(cli, write, tmp_path):
    source = write("in/a.vtt", BULLETIN.read_bytes())
    (tmp_path / "link.vtt").symlink_to(source)
    for arguments in ([source, "-o", tmp_path / "link.vtt"], [source.parent, "-o", source]):
        assert "would overwrite an input" in cli("segment", *arguments)[2]
    with pytest.raises(storyseg.UsageError, match="would overwrite"):
        storyseg.segment(source).write(source)


def test_a_batch_mirrors_its_input(write, tmp_path):
    archive, out = make_archive(tmp_path / "archive", 3), tmp_path / "out"
    write("archive/untimed.txt", "No times.")
    write(
        "archive/c.jsonl", planted.corpus_lines([replace(planted.programme(0), id="../../escape")])
    )
    assert storyseg.batch(archive, out, format="vtt").failed == 1 and len(records(out)) == 5
    assert (out / "vtt/1/0000.srt.chapters.vtt").read_text() == storyseg.segment(
        archive / "1/0000.srt"
    ).render("vtt")
    assert len(list((out / "vtt").rglob("*.vtt"))) == len(list(tmp_path.rglob("*.vtt"))) == 4
    write("archive/1/0000.srt", "Untimed now.")
    assert storyseg.batch(archive, out, format="vtt").failed == 1
    assert len(failures(out)) == 2
    assert (out / "vtt/1/0000.srt.chapters.vtt").exists()  # until it has a replacement


@needs_ffmpeg
def test_ffmpeg_puts_the_chapters_into_an_mp3(tmp_path):
    result = storyseg.segment(BULLETIN)
    result.write(tmp_path / "chapters.ffmetadata")
    for arguments in (
        "-f lavfi -i anullsrc=r=8000:cl=mono -t 290 in.mp3",
        "-i in.mp3 -i chapters.ffmetadata -map 0 -map_chapters 1 -c copy -id3v2_version 3 out.mp3",
    ):
        subprocess.run(["ffmpeg", "-v", "error", *arguments.split()], cwd=tmp_path, check=True)
    assert [
        (float(c["start_time"]), c["tags"]["title"])
        for c in probe(tmp_path / "out.mp3", "chapters")
    ] == [(story.start, story.title) for story in result.stories]


@pytest.mark.parametrize("fps", [None, 24, 50])
def test_opentimelineio_reads_the_edl(fps):
    import opentimelineio as otio

    timeline = otio.adapters.read_from_string(
        RESULT.render("edl", fps=fps), "cmx_3600", rate=fps or 25
    )
    clips = list(timeline.video_tracks()[0].find_clips())
    assert {clip.name for clip in clips} == {RESULT.id}
    assert all(f"* COMMENT: {title}\n" in RESULT.render("edl") for title in ONE_LINE)
    assert [clip.source_range.start_time.to_seconds() for clip in clips] == pytest.approx(
        STARTS, abs=0.021
    )


def test_pbcore_is_valid(data):
    from lxml import etree

    result = replace(RESULT, date="2024-05-17", metadata={"a\x00<": "b&\ufffe"})
    document = etree.fromstring(result.render("pbcore").encode())
    etree.XMLSchema(file=data / "standards/pbcore-2.1.xsd").assertValid(document)
    parts = document.findall("{*}pbcorePart")
    assert [" ".join(part.findtext("{*}pbcoreTitle").split()) for part in parts] == ONE_LINE
    assert parts[3].get("startTime") == "01:01:40.250"


@pytest.mark.parametrize("media", [None, "https://example.org/a show.mp3?x=1"])
def test_iiif_prezi3_reads_the_manifest(media):
    from iiif_prezi3 import Manifest

    manifest = Manifest(
        **json.loads(replace(RESULT, date="2024-05-17").render("iiif", media=media))
    )
    assert [each.label["none"][0] for each in manifest.structures] == ONE_LINE
    targets = [str(each.items[0].id).partition("#t=") for each in manifest.structures]
    assert [float(times.split(",")[0]) for *_, times in targets] == STARTS
    assert {canvas for canvas, *_ in targets} == {str(manifest.items[0].id)}


@pytest.mark.parametrize(
    ("name", "columns", "type", "size"),
    [
        ("a.M4A", {}, "audio/mp4", None),
        ("a.mkv", {}, "video/matroska", (1920, 1080)),
        ("a.mp4", {"width": "720", "height": "576"}, "video/mp4", (720, 576)),
    ],
)
def test_a_canvas_for_video_has_a_size(name, columns, type, size):
    manifest = replace(RESULT, metadata=columns).render("iiif", media=f"https://example.org/{name}")
    (canvas,) = json.loads(manifest)["items"]
    assert canvas["items"][0]["items"][0]["body"]["format"] == type
    assert (canvas.get("width"), canvas.get("height")) == (size or (None, None))


@pytest.mark.parametrize("name", FORMATS)
def test_each_extension_selects_its_format(tmp_path, name):
    result = storyseg.segment(BULLETIN)
    for extension in FORMATS[name].extensions:
        result.write(tmp_path / f"a{extension}")
        assert (tmp_path / f"a{extension}").read_bytes().decode() == result.render(name)


@pytest.mark.parametrize("text", ["1984.", "1984)", "7. Seven"])
def test_a_number_opens_no_markdown_list(text):
    rendered = storyseg.segment([text], titles=False).render("markdown")
    assert "<li>" not in MarkdownIt("commonmark").render(rendered)
