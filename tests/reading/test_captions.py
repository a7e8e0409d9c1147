import pytest
from hypothesis import given
from hypothesis import strategies as st

import planted
import storyseg
from storyseg import Cue
from storyseg.native import core
from storyseg.transcript import Cues, Mark

CLEAN = "1\n00:00:01,000 --> 00:00:02,500\nFirst line\nof text\n\n2\n00:00:03,000 --> 00:00:04,000\n1984\n"
CUES = (Cue("First line of text", 1, 2.5), Cue("1984", 3, 4))


@pytest.fixture
def read(write):
    return lambda text: storyseg.read(write("captions", text))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        "\ufeff\n\n" + CLEAN + "\n\n",
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace(",500", ".5 X1:40 X2:600"),
        CLEAN.replace(" --> ", "–>"),
        CLEAN.replace("1\n", "", 1).replace("\n2\n", "\n"),
        CLEAN.replace("First", "{\\an8}<i><font color='red'>First</font></i>"),
        "WEBVTT - title\n\nSTYLE\n::cue {}\n\nopening\n00:01.000 --> 00:02.500 align:start\n<c.red>First</c>"
        " line\nof&nbsp;text\n\nNOTE not\ntext\n\nsecond cue\n3.000 --> 4.000\n1984\n\nNOTE the end",
    ],
)
def test_spellings_of_the_same_captions(read, text):
    transcript = read(text)
    assert (transcript.cues, transcript.warnings) == (CUES, ())


@given(
    st.lists(
        st.lists(
            st.sampled_from(["Words here", "12", "x ", " y", "a: b", "é 新"]),
            min_size=1,
            max_size=3,
        ),
        min_size=1,
        max_size=4,
    ),
    st.booleans(),
    st.booleans(),
)
def test_well_formed_captions_give_their_lines_and_times(bodies, is_webvtt, is_numbered):
    cues = [(f"{n}\n" * is_numbered, n, [f"w{n}", *lines]) for n, lines in enumerate(bodies, 1)]
    text = "WEBVTT\n\n" * is_webvtt + "".join(
        f"{name}01:02:0{n},345 --> 11:22:33.456\n" + "\n".join(lines) + "\n\n"
        for name, n, lines in cues
    )
    found = Cues(core.read_captions(text, {}).tidied())
    assert " ".join(cue.text for cue in found).split() == [
        w for *_, lines in cues for line in lines for w in line.split()
    ]
    assert [cue.start for cue in found if cue.start] == [float(f"372{n}.345") for _, n, _ in cues]


def test_text_that_only_looks_like_markup_stays(read):
    text = "if x <y or z> w, R&notes --> 5 & {more}"
    assert read(CLEAN.replace("1984", text)).cues[1].text == text


def test_voices_name_the_speakers(read):
    cues = read("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Hi</v>\n<v.loud Bo &amp; Co>Hello").cues
    assert cues == (Cue("Hi", 1, None, "Ann"), Cue("Hello", None, 2, "Bo & Co"))


def test_chevrons_become_marks(read):
    cues = read(
        CLEAN.replace("First", "&gt;&gt;&gt; First").replace("of text", ">> of text >>")
    ).cues
    assert [(cue.text, cue.mark) for cue in cues] == [
        ("First line", Mark.STORY),
        ("of text", Mark.TURN),
        ("1984", Mark.TURN),
    ]


@pytest.mark.parametrize(
    "timing", ["00:00:0x,000 --> 00:00:04,000", "00:00:03,000 -->", "00:00:03,0"]
)
def test_a_damaged_time_loses_no_text_and_is_reported(read, timing):
    transcript = read(CLEAN.replace("00:00:03,000 --> 00:00:04,000", timing))
    assert transcript.text == "First line of text 1984"
    assert len(transcript.warnings) == 1 and transcript.warnings[0].startswith(
        "1 cue with an unreadable time"
    )


@pytest.mark.parametrize(
    "text",
    [
        f"```srt\n{CLEAN}```\n",
        CLEAN.replace(":", ": ").replace("-->", "->"),
        CLEAN.replace(":", "：").replace(",", "，"),
        CLEAN.replace("First", "\\h\\hFirst"),
        CLEAN.replace("First", "\x1b[32mFirst\x1b[0m"),
        "WEBVTT\n\nSTYLE\n::cue {\n\ncolor: red;\n}\n\n00:01.000 --> 00:02.500\n\nFirst line of text\n"
        "00:03.000 --> 00:04.000\n1984\nWEBVTT\nX-TIMESTAMP-MAP=MPEGTS:900000\n",
    ],
)
def test_captions_that_went_through_other_tools(read, text):
    transcript = read(text)
    assert (transcript.cues, transcript.warnings) == (CUES, ())


def test_a_damaged_first_cue_of_webvtt_is_kept(read):
    transcript = read("WEBVTT\nKind: captions\n\n00:01.000\nHi\n\nid\n00:03.000 --> 00:04.000\nall")
    assert transcript.text == "Hi all" and "unreadable time" in transcript.warnings[0]


def test_an_arrow_between_figures_is_text(read):
    text = "Prices went\n2.50 -> 3.10 today"
    assert (
        read(CLEAN.replace("1984", text)).cues[1].text == read(text).text == text.replace("\n", " ")
    )


def test_an_end_with_a_mistyped_hour_does_not_stretch_the_last_story():
    cues = [storyseg.Cue(f"Line {n}.", 4 * n, 4 * n + (3604 if n == 1 else 4)) for n in range(4)]
    result = storyseg.segment(planted.as_srt(cues).encode())
    assert result.stories[-1].end == 16 and "mistyped hour" in result.warnings[0]
