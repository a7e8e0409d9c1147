"""TTML, SCC, CTM and STM."""

import pytest

import storyseg
from samples import CTM, SCC, STM, TTML
from storyseg import Cue, InputError


def test_ttml_times_in_every_form(write):
    assert storyseg.read(write("a.xml", TTML)).cues == (
        Cue("Fish & chips on <two> lines", 11, 12.5),
        Cue("Next", 13.2, 15.2),
    )


@pytest.mark.parametrize("entity", ['"text"', 'SYSTEM "file:///nonexistent"'])
def test_xml_entities_are_never_expanded(write, entity):
    with pytest.raises(InputError, match="XML entities"):
        storyseg.read(
            write("a.xml", f"<!DOCTYPE tt [<!ENTITY e {entity}>]><tt><body><p>&e;</p></body></tt>")
        )


def test_scc_with_a_damaged_line(write):
    transcript = storyseg.read(write("a.scc", SCC + "\nnot a caption\n"))
    assert (transcript.text, round(transcript.cues[0].start)) == ("HI", 1)
    assert transcript.warnings == ("1 cue could not be read: line 7",)


def test_ctm_gives_a_transcript_for_each_recording(write):
    first, second = storyseg.read_all(write("talk.ctm", CTM))
    assert (first.id, second.id) == ("talk#one", "talk#two")
    assert first.text == "GOOD EVENING ALL YES"
    assert second.cues == (Cue("BYE", 0.5, 0.75, "A"),)


def test_stm_drops_labels_and_alternatives(write):
    assert storyseg.read(write("talk.stm", STM)).cues == (
        Cue("um good evening", 0, 2.5, "ann"),
        Cue("yes", 3, 4, "bo"),
    )
