"""The real files of every format, against the facts that come with them."""

import csv

import pytest

import storyseg
from storyseg.live.feed import Feed
from storyseg.reading.options import ReadOptions
from storyseg.storage.decoding import read_text

WORDS = {
    "youtube_auto_rolling.vtt": 2905,
    "nist.ctm": 1724,  # of 1,727 rows, three are second alternatives
    "aws_transcribe_speakers.json": 354,
    "deepgram_speakers.json": 226,
    "assemblyai_utterances.json": 60,
}


def test_every_sample_has_its_first_and_last_time(data):
    with (data / "formats" / "SOURCES.tsv").open(encoding="utf-8") as table:
        samples = [
            row
            for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
            if row["first_start_s"]
        ]
    expected, found = {}, {}
    for sample in samples:
        results = [
            storyseg.segment(each, "bayesseg")
            for each in storyseg.read_all(data / "formats" / sample["file"])
        ]
        stories = [story for result in results for story in result.stories]
        warnings = [
            warning for result in results for warning in result.warnings if "guessed" not in warning
        ]
        found[sample["file"]] = (
            min(s.start for s in stories),
            max(s.end for s in stories),
            warnings,
        )
        expected[sample["file"]] = (float(sample["first_start_s"]), float(sample["last_end_s"]), [])
        # The facts of the SCC files come from another decoder, which counts frames differently.
        if sample["file"].endswith(".scc"):
            start, end, _ = expected[sample["file"]]
            is_never_erased = sample["file"] == "rollup_mixed_rows.scc"
            expected[sample["file"]] = (
                pytest.approx(start, abs=0.1),
                pytest.approx(end, abs=2 if is_never_erased else 0.1),
                [],
            )
    assert len(found) == 39 and found == expected


@pytest.mark.parametrize("name", WORDS)
def test_word_counts(data, name):
    assert (
        sum(len(each.text.split()) for each in storyseg.read_all(data / "formats" / name))
        == WORDS[name]
    )


def test_all_the_podnews_cues(data):
    assert len(storyseg.read(data / "formats" / "podnews_voice_bare_seconds.vtt").cues) == 189


@pytest.mark.parametrize("pattern", ["formats/*.vtt", "formats/*.srt", "cases/*.vtt"])
def test_captions_that_come_live_have_the_words_of_the_file(data, pattern):
    paths = sorted(data.glob(pattern))
    for path in paths:
        feed, stream = Feed(ReadOptions(), pytest.fail), storyseg.load().stream()
        cues = [cue for line in read_text(path).split("\n") for cue in feed.add(line)]
        cues += feed.close()
        stories = [story for cue in cues for story in stream.push(cue)] + stream.close()
        words = " ".join(story.text for story in stories).split()
        assert words == storyseg.read(path).text.split(), path
    assert paths
