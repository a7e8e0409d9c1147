"""One talk, saved in the many ways in which people have it. Each gives its words and its starts."""

import io
import json
import struct
import zipfile

import pytest

import storyseg
from storyseg import InputError, Transcript

SAID = [
    "The ferry to Skerry Point sails again from Monday.",
    "Its engine was rebuilt over the winter.",
    "Tickets will cost the same as last year.",
    "The harbour choir is looking for tenors.",
    "Rehearsals are held in the old net loft.",
    "Rain is expected by the end of the week.",
]
STARTS = [2, 9, 15, 22, 58, 65]
NAMES = ["Una Holt", "Pia Roe"] * 3


def each(template, between="\n", **more):
    """The template, filled for each sentence."""
    rows = (
        template.format(
            text=text,
            name=name,
            s=start,
            m_ss=f"{start // 60}:{start % 60:02}",
            mm_ss=f"{start // 60:02}:{start % 60:02}",
            clock=f"00:{start // 60:02}:{start % 60:02}",
            **{key: values[at] for key, values in more.items()},
        )
        for at, (text, name, start) in enumerate(zip(SAID, NAMES, STARTS))
    )
    return between.join(rows) + "\n"


def items(make):
    return [make(text, start) for text, start in zip(SAID, STARTS)]


def timed_words(text, start, make):
    return [make(word, start + at / 2) for at, word in enumerate(text.split())]


def vosk(text, start):
    words = timed_words(text, start, lambda w, t: {"word": w, "start": t, "end": t + 0.4})
    return {"result": words, "text": text}


def azure(channel):
    return items(
        lambda text, start: {
            "channel": channel,
            "offsetInTicks": start * 10**7,
            "durationInTicks": 4 * 10**7,
            "nBest": [{"display": text}],
        }
    )


def google_words(text, start, **more):
    return timed_words(
        text,
        start,
        lambda w, t: {"word": w, "startTime": f"{t}s", "endTime": f"{t + 0.4}s", **more},
    )


def google_with_speakers():
    results = items(lambda t, s: {"alternatives": [{"transcript": t, "words": google_words(t, s)}]})
    again = [
        word for words in items(lambda t, s: google_words(t, s, speakerTag=1)) for word in words
    ]
    return {"results": [*results, {"alternatives": [{"words": again}]}]}


def with_drafts(text, start):
    drafts = [" ".join(text.split()[:count]) for count in (2, 4)]
    return [{"text": t, "start": start, "is_final": t == text} for t in [*drafts, text]]


def docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>',
        )
    return data.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(*parts):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts)}</w:p>"


def stl(starts, ends=None, start_of_programme=b"00000000"):
    def timecode(seconds):
        return bytes([seconds // 3600 % 24, seconds // 60 % 60, seconds % 60, 0])

    blocks = (
        struct.pack("<BHBB4s4s3x", 0, at, 0xFF, 0, timecode(start), timecode(end))
        + text.encode().ljust(112, b"\x8f")
        for at, (text, start, end) in enumerate(zip(SAID, starts, ends or [s + 4 for s in starts]))
    )
    return (b"850STL25.0110009".ljust(256) + start_of_programme).ljust(1024) + b"".join(blocks)


TAB, BREAK = "<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"
IN_WORDS = [
    "2 seconds",
    "9 seconds",
    "15 seconds",
    "22 seconds",
    "58 seconds",
    "1 minute, 5 seconds",
]
FILES = {
    "front matter": "---\ntitle: Harbour news\ntags: [a, b]\n---\n\n" + each("[{clock}] {text}"),
    "headings": each("## {clock}\n\n{text}", "\n\n"),
    "headings with names": each("### {name} ({mm_ss})\n{text}", "\n\n"),
    "links": each("[{m_ss}](https://example.com/v?t={s}) {text}", "\n\n"),
    "a list": each("- **{clock}** {text}"),
    "a numbered list": each("1. `{clock}` {text}"),
    "a quotation": each("> _[{clock}]_ {text}"),
    "escaped brackets": each(r"\[{clock}\] {text}"),
    "bold names": each("**{name}** [{clock}]: {text}", "\n\n"),
    "stamps after the speech": each("{text} *({clock})*", "\n\n"),
    "YouTube's panel": each("{m_ss}{words}{text}", words=IN_WORDS),
    "YouTube's panel, on lines": each("{m_ss}\n{words}\n{text}", words=IN_WORDS),
    "no-break spaces": each("{m_ss}{words}{text}", words=IN_WORDS).replace(" ", "\xa0"),
    "dated stamps": each("2021-03-14 {clock} {text}"),
    "display names": each(
        "{who}  {m_ss}\n{text}", "\n\n", who=["una_h (she/her)", "pia’s iPad"] * 3
    ),
    "stamps as C writes them": each("Sun Mar 14 {clock} 2021 {text}"),
    "dated stamps with a comma": each("[2021-03-14 {clock},000] {text}"),
    "a name with brackets": each("{name} [Guest]  {m_ss}\n{text}"),
    "a link in brackets": each("{name} ([{mm_ss}](https://example.com)):\n{text}", "\n\n"),
    "tags in Markdown": each("**{name}**: {text} <sub>{m_ss}</sub>", "\n\n"),
    "HTML with spans": each("<p><span>{m_ss}</span><span>{text}</span></p>"),
    "a column of clocks": "when,text\n" + each("{m_ss},{text}"),
    "JSON with nested times": items(lambda text, s: {"time": {"start": s}, "text": text}),
    "drafts by their type": [
        {
            "audio_start": 1000 * one["start"],
            "text": one["text"],
            "type": "final" if one["is_final"] else "partial",
        }
        for some in items(with_drafts)
        for one in some
    ],
    "Vosk's alternatives": items(lambda text, start: {"alternatives": [vosk(text, start)]}),
    "lines redrawn with a return": each(
        "\r[{clock}] {text:.9}\r[{clock}] {text:.20}\r[{clock}] {text}"
    ),
    "HTML paragraphs": each("<p>[{clock}] {text}</p>"),
    "caption tags": each('[{clock}] <font color="#ffff00">{text}</font>'),
    "CCExtractor": each("{clock},000|{clock},900|CC1|{text}"),
    "LRC with an offset": "[offset:+1000]\n"
    + each("[{late}:00]{text}", late=[f"{(s + 1) // 60:02}:{(s + 1) % 60:02}" for s in STARTS]),
    "MM:SS:mmm": each("{mm_ss}:000 --> {mm_ss}:900\n{text}", "\n\n"),
    "redrawn lines": each("\x1b[2K\r[{clock}] The\x1b[2K\r[{clock}] {text}"),
    "no header, the end first": each("{end}.0;{s}.0;{text}", end=[s + 4 for s in STARTS]),
    "no header, with durations": each("{s}.0;1.5;{text}"),
    "JSON by time": items(lambda text, start: {"time": start, "text": text}),
    "JSON by a name with a unit": items(lambda t, s: {"Begin (ms)": 1000 * s, "Utterance": t}),
    "JSON by clocks": {
        "lines": items(lambda t, s: {"timecode": f"{s // 60}:{s % 60:02}", "speech": t})
    },
    "JSON whose first text is null": [
        {"start": 0, "text": None},
        *items(lambda text, start: {"start": start, "text": text}),
    ],
    "drafts": "".join(json.dumps(one) + "\n" for some in items(with_drafts) for one in some),
    "Vosk": items(vosk),
    "Vosk's lines": "".join(f'{{"partial": "the"}}\n{json.dumps(one)}\n' for one in items(vosk)),
    "Vosk as printed": "".join(json.dumps(one, indent=2) + "\n" for one in items(vosk)),
    "Azure's channels": {"recognizedPhrases": azure(0) + azure(1)},
    "Google's speakers": google_with_speakers(),
    "Word from Teams": docx(each(paragraph(BREAK, "{name}", "   {m_ss}", BREAK, "{text}"))),
    "Word from Otter": docx(
        each(paragraph("{name}  ", "{m_ss}  ") + paragraph("{text}") + "<w:p/>")
    ),
    "Word from Rev": docx(
        each(
            paragraph("{name} (", f"<w:hyperlink>{run('{mm_ss}')}</w:hyperlink>", "):")
            + paragraph("{text}")
        )
    ),
    "Word with timing lines": docx(
        each(paragraph("{clock}.000 --&gt; {clock}.900") + paragraph("{text}"))
    ),
    "Word with changes tracked": docx(
        each(
            paragraph(
                "[{clock}]",
                TAB,
                "<w:del><w:r><w:delText>er</w:delText></w:r></w:del>",
                f"<w:ins>{run('{text}')}</w:ins>",
            )
        )
    ),
    "a table in Word": docx(
        f"<w:tbl>{each('<w:tr><w:tc>' + paragraph('{clock}') + '</w:tc><w:tc>' + paragraph('{text}') + '</w:tc></w:tr>')}</w:tbl>"
    ),
    "STL from ten o'clock": stl([36000 + s for s in STARTS], start_of_programme=b"10000000"),
    "STL with a bad out-time": stl(STARTS, ends=[6, 7200, 19, 0, 62, 69]),
}


def saved(write, content):
    return write("talk", content if isinstance(content, (str, bytes)) else json.dumps(content))


def spoken(transcript):
    text = transcript.text
    for speaker in {cue.speaker for cue in transcript.cues if cue.speaker}:
        text = text.replace(f"{speaker}: ", "")
    return text


@pytest.mark.parametrize("name", FILES)
def test_it_gives_the_words_and_their_times(write, name):
    transcript = storyseg.read(saved(write, FILES[name]))
    assert spoken(transcript) == " ".join(SAID)
    assert set(STARTS) <= {cue.start for cue in transcript.cues}
    assert all(cue.end is None or cue.start < cue.end < 100 for cue in transcript.cues)


@pytest.mark.parametrize("name", ["drafts", "Vosk's lines", "Vosk as printed", "redrawn lines"])
def test_live_reads_it_alike(cli, write, name):
    stdout = cli("live", saved(write, FILES[name]), "--idle", "0.05")[1]
    stories = list(map(json.loads, stdout.splitlines()))
    assert (" ".join(story["text"] for story in stories), stories[0]["start"]) == (
        " ".join(SAID),
        2,
    )


@pytest.mark.parametrize(
    "name", ["headings with names", "bold names", "Word from Teams", "Word from Rev"]
)
def test_names_become_speakers(write, name):
    assert [cue.speaker for cue in storyseg.read(saved(write, FILES[name])).cues] == NAMES


@pytest.mark.parametrize(
    "header", ["May 1, 2024, 2:05PM", "Duration: 45:10", "Recorded 2024-05-01 14:05"]
)
def test_a_time_in_the_header_is_no_stamp(write, header):
    transcript = storyseg.read(saved(write, f"{header}\n\n" + each("{name}  {m_ss}\n{text}")))
    assert [cue.start for cue in transcript.cues[1:]] == STARTS and not transcript.warnings


def test_a_rule_above_a_stamp_is_no_name(write):
    transcript = storyseg.read(saved(write, each("-\t-\n[{clock}] {text}")))
    assert all(said in transcript.text for said in SAID)
    assert not any(cue.speaker for cue in transcript.cues)


def test_a_refrain_of_lrc_is_sung_at_each_of_its_times(write):
    transcript = storyseg.read(saved(write, "[00:04.00][00:35.00]Row\n[00:20.00]Rest"))
    assert [cue[:2] for cue in transcript.cues] == [("Row", 4), ("Rest", 20), ("Row", 35)]


def test_youtubes_panel_past_an_hour(write):
    text = "".join(f"1:00:{s}1 hour, {s} seconds{said}\n" for s, said in zip((14, 22, 31), SAID))
    assert storyseg.read(saved(write, text)).cues[0][:2] == (SAID[0], 3614)


def test_untimed_drafts_are_counted_and_can_be_kept(write):
    path = saved(write, each("{text:.9}\n{text:.20}\n{text}"))
    assert storyseg.read(path).text == " ".join(SAID)
    assert storyseg.read(path).warnings[0].startswith("12 lines left out")
    assert storyseg.read(path, input_format="text").text.split() == path.read_text().split()


def test_unix_time_is_warned_of(write):
    path = saved(write, items(lambda text, start: {"timestamp": 1714550400 + start, "text": text}))
    assert "--offset 1714550402" in storyseg.read(path).warnings[0]
    assert storyseg.read(path, offset="1714550400").cues[0].start == 2


def as_clocks(starts):
    return each(
        "[{at}] {text}", at=[f"{s // 3600 % 24:02}:{s // 60 % 60:02}:{s % 60:02}" for s in starts]
    )


@pytest.mark.parametrize("make", [as_clocks, stl])
def test_the_clock_goes_on_past_midnight(write, make):
    starts = [86400 - 20 + start for start in STARTS]
    assert [cue.start for cue in storyseg.read(saved(write, make(starts))).cues] == starts


@pytest.mark.parametrize("make", [as_clocks, stl])
def test_a_clock_that_starts_again_loses_nothing(write, make):
    transcript = storyseg.read(saved(write, make([2, 200, 400, 2, 200, 400])))
    starts = [cue.start for cue in transcript.cues]
    assert transcript.text == " ".join(SAID) and starts == sorted(starts) and starts[-1] >= 800
    assert "starts again" in transcript.warnings[0]


def test_an_offset_overrules_the_header_of_stl(write):
    path = saved(write, FILES["STL from ten o'clock"])
    assert storyseg.read(path, offset="9:59:00").cues[0].start == 62


def test_a_time_of_day_is_kept_and_warned_of(write):
    path = saved(write, as_clocks([50700 + start for start in STARTS]))
    assert storyseg.read(path).cues[0].start == 50702
    assert "--offset 14:05:02" in storyseg.read(path).warnings[0]
    assert not storyseg.read(path, offset="14:05:00").warnings


@pytest.mark.parametrize(
    "content, named",
    [
        (each("Dialogue: 0,0:{mm_ss}.00,0:{mm_ss}.90,Default,,0,0,0,,{text}"), "SubStation"),
        ("; by hand\n[Script Info]\n", "SubStation"),
        ('File type = "ooTextFile short"\n"TextGrid"\n', "TextGrid"),
        (docx(each(paragraph("{text}")))[:-30], "Word document is damaged"),
        (FILES["Word from Rev"][:60] + FILES["Word from Rev"][64:], "Word document is damaged"),
    ],
    ids=["events alone", "a comment first", "TextGrid", "half a document", "bytes missing"],
)
def test_it_is_refused_by_name(write, content, named):
    with pytest.raises(InputError, match=named):
        storyseg.read(saved(write, content))


def test_offsets_count_in_the_markdown_that_was_given():
    text = FILES["links"]
    for story in storyseg.segment(Transcript.from_text(text), stories=3, min_words=1).stories:
        assert text[story.start_char :].startswith(story.text[:12])
        assert text[: story.end_char].endswith(story.text[-12:])


CHAPTERS = {
    "links": "[0:00](https://example.com) Ferry\n[0:22](https://example.com?t=22) Choir\n[1:05](https://example.com?t=65) Rain",
    "ranges": "0:00 - 0:22 Ferry\n0:22 - 1:05 Choir\n1:05 - 1:10 Rain",
    "among prose": "We are live every day at 0:45\n\nFerry - 0:00\nChoir - 0:22\nRain - 1:05",
    "a table": "| Time | Title |\n|--|--|\n| 0:00 | Ferry |\n| 0:22 | Choir |\n| 1:05 | Rain |",
    "titles above": "Ferry\n0:00\nChoir\n0:22\nRain\n1:05",
    "titles below": "0:00\nFerry\n0:22\nChoir\n1:05\nRain",
    "OGM": "".join(
        f"CHAPTER0{n}=00:0{time}.000\nCHAPTER0{n}NAME={title}\n"
        for n, time, title in [(1, "0:00", "Ferry"), (2, "0:22", "Choir"), (3, "1:05", "Rain")]
    ),
}


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapters_beside_a_transcript(write, name):
    write("show/ep.chapters.txt", CHAPTERS[name])
    folder = write("show/ep.txt", as_clocks(STARTS)).parent
    [programme] = storyseg.read_corpus(folder)
    assert (programme.titles, programme.boundaries) == (("Ferry", "Choir", "Rain"), (3, 5))
    assert [each.id for each in storyseg.read_all(folder)] == ["ep.txt"]


def test_chapters_on_one_line_are_refused(write):
    write("ep.chapters.txt", "0:00 Ferry 0:22 Choir 1:05 Rain")
    with pytest.raises(InputError, match="a line for each chapter"):
        storyseg.read_corpus(write("ep.txt", as_clocks(STARTS)))
