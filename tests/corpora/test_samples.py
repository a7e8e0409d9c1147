"""The real files of every format, against the facts that come with them."""

import csv

import pytest

import storyseg

WORDS = {
    "youtube_auto_rolling.vtt": 2905,
    "nist.ctm": 1727,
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
    for sample in (each for each in samples if each["file"] != "ebu.stl"):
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
    assert len(found) == 38 and found == expected


@pytest.mark.parametrize("name", WORDS)
def test_word_counts(data, name):
    assert (
        sum(len(each.text.split()) for each in storyseg.read_all(data / "formats" / name))
        == WORDS[name]
    )


def test_all_the_podnews_cues(data):
    assert len(storyseg.read(data / "formats" / "podnews_voice_bare_seconds.vtt").cues) == 189


def test_stl_is_refused_by_name(data):
    with pytest.raises(storyseg.InputError, match="EBU STL"):
        storyseg.read(data / "formats" / "ebu.stl")
