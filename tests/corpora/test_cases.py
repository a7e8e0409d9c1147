"""Files from public bug reports and the formats' specs, and the W3C's tests of IMSC."""

import io
import json
import tarfile
from xml.etree import ElementTree

import pytest
from ttconv import model
from ttconv.imsc import reader
from ttconv.isd import ISD

import storyseg


@pytest.mark.parametrize("folder", ["cases", "cases/everyday"])
def test_each_case_gives_its_values(data, cli, folder):
    cases = json.loads((data / folder / "cases.json").read_text(encoding="utf-8"))
    for case in cases:
        stories = json.loads(
            cli("segment", data / folder / case["file"], "-f", "jsonl", *case["args"])[1]
        )["stories"]
        text = " ".join(story["text"] for story in stories)
        assert all(part in text for part in case["has"]) and not any(
            part in text for part in case["lacks"]
        ), case["file"]
        found = {
            "words": sum(story["word_count"] for story in stories),
            "start": stories[0]["start"],
            "end": stories[-1]["end"],
        }
        assert all(
            case[name] in (None, pytest.approx(value, abs=0.05)) for name, value in found.items()
        ), case["file"]
    assert len(cases) > 25


def test_no_programme_is_taken_for_misread(data):
    """As lines of prose, which is where stamps are looked for."""
    paths = sorted((data / "corpora").rglob("*.dev.jsonl.gz"))
    for programme in (each for path in paths for each in storyseg.read_all(path)):
        lines = "\n".join(cue.text for cue in programme.cues)
        assert storyseg.Transcript.from_cues(lines.encode()).cues[0].start is None
    assert paths


def shown_words(content):
    """Those that ttconv ever puts on the screen, less the readings of ruby."""

    def text_of(element):
        if isinstance(element, (model.Br, model.Text)):
            return element.get_text() if isinstance(element, model.Text) else " "
        if isinstance(element, (model.Rt, model.Rtc, model.Rp)):
            return ""
        text = "".join(map(text_of, element))
        return f"{text} " if isinstance(element, model.P) else text

    screens = ISD.generate_isd_sequence(
        reader.to_model(ElementTree.parse(io.BytesIO(content))), is_multithreaded=False
    )
    return {
        word
        for _, screen in screens
        for region in screen.iter_regions()
        for word in text_of(region).split()
    }


def test_no_word_that_ttconv_shows_is_lost(data):
    with tarfile.open(data / "standards/imsc-tests.tar.gz") as archive:
        files = {
            each.name: archive.extractfile(each).read()
            for each in archive
            if each.name.endswith(".ttml")
        }
    # ttconv misses ruby that is marked by a named style.
    del files["imsc-tests/imsc1_1/ttml/linePadding/linepadding002.ttml"]
    for name, content in files.items():
        letters = "".join(storyseg.Transcript.from_cues(content).text.split())
        assert all(word in letters for word in shown_words(content)), name
    assert len(files) > 300
