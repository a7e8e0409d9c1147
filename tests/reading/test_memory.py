"""What a program holds gives the same cues as the file would."""

import gzip
import io
import json
from collections import namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import pandas as pd
import polars as pl
import pytest

import planted
import storyseg
from storyseg import Cue, StorysegError, Transcript

CUES = (Cue("Good evening, all.", 1, 2.5), Cue('Here is the "news".', 3, 5))
SRT = planted.as_srt(CUES)
ROWS = [{"text": cue.text, "start": cue.start, "end": cue.end} for cue in CUES]
OldSegment = namedtuple("Segment", "id seek start end text tokens words")


@dataclass
class Snippet:
    text: str
    start: float
    duration: float


@dataclass
class Fetched:
    snippets: list

    def __iter__(self):
        return iter(self.snippets)


def segments():
    return (OldSegment(1, 0, cue.start, cue.end, f" {cue.text}", [5], None) for cue in CUES)


HELD = {
    "bytes": SRT.encode,
    "gzipped bytes": lambda: gzip.compress(SRT.encode("utf-16")),
    "binary file": lambda: io.BytesIO(SRT.encode()),
    "text file": lambda: io.StringIO(SRT.replace("\n", "\r\n")),
    "lines": lambda: SRT.splitlines(keepends=True),
    "whisper": lambda: {"text": "unused", "segments": ROWS, "language": "en"},
    "an API's object": lambda: SimpleNamespace(segments=[SimpleNamespace(**row) for row in ROWS]),
    "faster-whisper": segments,
    "with its info": lambda: (segments(), SimpleNamespace(language_probability=1)),
    "snippets": lambda: Fetched(
        [Snippet(cue.text, cue.start, cue.end - cue.start) for cue in CUES]
    ),
    "pandas": lambda: pd.DataFrame(ROWS).rename(columns=str.title),
    "indexed": lambda: pd.DataFrame(ROWS).set_index("start"),
    "timedeltas": lambda: pd.DataFrame(ROWS).apply(
        lambda c: c if c.name == "text" else pd.to_timedelta(c, "s")
    ),
    "polars": lambda: pl.DataFrame(ROWS, strict=False),
}


@pytest.mark.parametrize("name", HELD)
def test_it_is_read_as_its_file_would_be(name):
    assert Transcript.from_cues(HELD[name]()).cues == CUES
    assert storyseg.segment(HELD[name]()).stories == storyseg.segment(Transcript(CUES)).stories


@pytest.mark.parametrize("text", [SRT, json.dumps(ROWS)])
def test_from_text_tells_the_format(text):
    assert Transcript.from_text(text).cues == CUES


def test_an_open_file_lends_its_name():
    with planted.BULLETIN.open("rb") as file:
        assert storyseg.segment(file) == storyseg.segment(planted.BULLETIN)


def test_a_frame_of_text_alone():
    assert (
        Transcript.from_cues(pd.DataFrame({"text": ["One, two.", "Three."]})).text
        == "One, two. Three."
    )


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: storyseg.segment(None), "give a path"),
        (lambda: storyseg.segment(3), "give a path"),
        (lambda: storyseg.segment(b""), "it is empty"),
        (lambda: storyseg.segment(SRT), "from_text"),
        (lambda: storyseg.segment({"a": 1}), "needs a transcript"),
        (lambda: storyseg.segment([planted.BULLETIN] * 2), "segment_many"),
        (lambda: storyseg.segment(pd.DataFrame({"a": [1], "b": ["x"]})), "`text`"),
        (lambda: storyseg.segment(planted.BULLETIN, storys=3), "no option 'storys'"),
        (lambda: storyseg.segment(planted.BULLETIN, 3), "a model is"),
        (lambda: storyseg.segment(io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8")), "'rb'"),
        (lambda: storyseg.read(io.StringIO(SRT)), "from_cues"),
        (lambda: storyseg.evaluate(None, 3), "a corpus is"),
        (lambda: Transcript.from_cues(planted.BULLETIN), "storyseg.read"),
    ],
)
def test_a_mistake_says_what_to_do(mistake, advice):
    with pytest.raises(StorysegError, match=advice):
        mistake()


@pytest.mark.parametrize("given_as", [tuple, lambda cue: dict(zip(("text", "start", "end"), cue))])
def test_reading_options_apply_to_a_list_of_cues(given_as):
    cues = [given_as(("Good evening.", 4000, 6000)), given_as(("Rain is due.", 7000, 9000))]

    def span(**options):
        stories = storyseg.segment(cues, **options).stories
        return stories[0].start, stories[-1].end

    assert span() == (4000, 9000)
    assert span(offset=4000) == (0, 5000)
    assert span(time_unit="ms", offset=1) == (3, 8)
    read = storyseg.Transcript.from_cues(cues)
    assert storyseg.segment(read, offset=4000).stories[-1].end == 5000
    with pytest.raises(storyseg.UsageError, match="no option 'ofset'"):
        span(ofset=1)
