"""What holds for every format, every method and any damage."""

import csv
import gzip
import io
import json
import random
import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import planted
import samples
import storyseg
from storyseg import InputError, Transcript
from storyseg.methods.table import all_methods
from trained import small_model
from twins import WORD

CUES = [
    cue._replace(
        text=cue.text.replace("'", "’").replace(
            "Good evening,", "Good evening from the café – it’s £5 –"
        ),
        speaker=None,
        mark=0,
    )
    for cue in storyseg.read(planted.BULLETIN).cues
]


def as_csv(cues):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [("start", "end", "text"), *((c.start, c.end, c.text) for c in cues)]
    )
    return out.getvalue()


WRITERS = {
    "srt": planted.as_srt,
    "vtt": lambda cues: (
        "WEBVTT\n\n"
        + "".join(
            f"{planted.stamp(c.start, '.')} --> {planted.stamp(c.end, '.')}\n{c.text}\n\n"
            for c in cues
        )
    ),
    "json": lambda cues: json.dumps(
        {"segments": [{"start": c.start, "end": c.end, "text": c.text} for c in cues]},
        ensure_ascii=False,
        indent=1,
    ),
    "tsv": lambda cues: (
        "start\tend\ttext\n"
        + "".join(f"{c.start * 1000:.0f}\t{c.end * 1000:.0f}\t{c.text}\n" for c in cues)
    ),
    "csv": as_csv,
}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *product(WRITERS, ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
        *product(
            ["srt", "tsv", "csv"], ["cp1252", "mac-roman"]
        ),  # JSON and WebVTT have no code pages
    ],
)
def test_one_programme_gives_the_same_stories_however_it_is_saved(write, name, encoding):
    expected = storyseg.segment(Transcript.from_cues(CUES)).stories
    # A lone carriage return is the old Mac's line end, and counts for the Mac's code page.
    for line_end in {"cp1252": ["\n", "\r\n"], "mac-roman": ["\r"]}.get(
        encoding, ["\n", "\r\n", "\r"]
    ):
        path = write("programme", WRITERS[name](CUES).replace("\n", line_end).encode(encoding))
        assert storyseg.segment(path).stories == expected


def test_the_format_and_encoding_can_be_overruled(write):
    path = write("a", planted.as_srt(CUES[:1]).encode("mac-roman") + b"\n")
    assert storyseg.read(path, encoding="mac-roman").text == CUES[0].text
    assert "-->" in storyseg.read(path, encoding="mac-roman", input_format="text").text


@pytest.mark.parametrize(("name", "encoding"), [("json", None), ("vtt", None), ("srt", "utf-8")])
def test_a_stray_byte_is_replaced_and_counted(write, name, encoding):
    data = WRITERS[name](CUES).encode().replace(b"caf\xc3\xa9", b"caf\xe9", 1)
    transcript = storyseg.read(write("stray", data), encoding=encoding)
    assert transcript.text == Transcript(CUES).text.replace("é", "\ufffd", 1)
    assert [each.partition(",")[0] for each in transcript.warnings] == [
        "1 character not valid utf-8"
    ]


def test_a_guess_other_than_unicode_is_named(write):
    (warning,) = storyseg.read(write("a", WRITERS["srt"](CUES).encode("cp1252"))).warnings
    assert "guessed to be Windows-1252" in warning


def test_xml_is_in_the_encoding_that_it_declares(write):
    text = samples.TTML.replace("utf-16", "iso-8859-7").replace("Next", "Νέα")
    transcript = storyseg.read(write("a", text.encode("iso-8859-7")))
    assert (transcript.cues[-1].text, transcript.warnings) == ("Νέα", ())


_pieces = st.sampled_from(
    [*planted.subject_words(0)[:4], "the", "end.", "新闻联播", "。", "2024", "[music]", ">>", ""]
)
_times = st.none() | st.floats(0, 500)
_cues = st.tuples(
    st.lists(_pieces | st.text(max_size=4), max_size=30).map(" ".join),
    _times,
    _times,
    st.sampled_from([None, "A", "B"]),
)


@pytest.mark.parametrize("name", all_methods())
@settings(max_examples=25)
@given(
    cues=st.lists(_cues, max_size=15),
    given_blocks=st.booleans(),
    granularity=st.sampled_from([1, 4]),
)
def test_stories_partition_the_text_and_their_times_ascend(name, cues, given_blocks, granularity):
    transcript = Transcript.from_cues(cues, given_blocks=given_blocks)
    stories = small_model(name).segment(transcript, granularity=granularity).stories
    words = re.findall(WORD, transcript.text)
    assert re.findall(WORD, " ".join(story.text for story in stories)) == words
    for story in stories:
        assert re.findall(WORD, story.text) == words[story.first_word :][: story.word_count] != []
    times = [time for story in stories for time in (story.start, story.end) if time is not None]
    assert times == sorted(times) and len(times) in (0, 2 * len(stories))


FILES = {name: writer(CUES[:6]) for name, writer in WRITERS.items()}
FILES |= {"ttml": samples.TTML, "scc": samples.SCC, "ctm": samples.CTM, "stm": samples.STM}
FILES |= {
    "corpus": planted.corpus_lines([planted.programme(0, 1)] * 2),
    "text": "[0:01] A: hi\n[0:05] B: ho\n",
}
_SPLINTERS = [
    b"\n",
    b"\n\n",
    b'"',
    b",",
    b"\t",
    b"<",
    b"{",
    b"[",
    b"null",
    b"-",
    b"9" * 30,
    b"1e999",
    b"\0",
    b"\xff",
    b" --> ",
    b":",
    "²".encode(),
]


def words_read(path):
    """Or None, if the file is refused as it should be."""
    try:
        results = [storyseg.segment(each).to_dict() for each in storyseg.read_all(path)]
    except InputError as error:
        assert str(error).startswith(f"{path}: ") and "\n" not in str(error)
        return None
    json.dumps(results, allow_nan=False)
    return Counter(
        word for each in results for story in each["stories"] for word in story["text"].split()
    )


@pytest.mark.parametrize("name", FILES)
def test_damage_gives_a_result_or_our_own_error(write, name):
    rng, outcomes = random.Random(name), set()
    for _ in range(150):
        data = bytearray(FILES[name].encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 5, 40, 10**6])] = rng.choice([b"", *_SPLINTERS])
        if rng.random() < 0.05:
            data = gzip.compress(data)[: rng.randrange(200)]
        outcomes.add(words_read(write("damaged", bytes(data))) is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", WRITERS)
def test_one_splinter_costs_at_most_its_own_cue(write, name):
    rng, text = random.Random(name), FILES[name]
    whole, most = words_read(write("whole", text)), max(len(cue.text.split()) for cue in CUES[:6])
    read = 0
    for _ in range(150):
        at = rng.randrange(len(text) // 4, len(text))
        found = words_read(
            write("damaged", text[:at].encode() + rng.choice(_SPLINTERS[:12]) + text[at:].encode())
        )
        read += found is not None
        assert found is None or (whole - found).total() <= most
    assert read >= (
        75 if name == "json" else 140
    )  # JSON that is damaged outside a string is refused
