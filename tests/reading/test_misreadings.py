"""Files of kinds that are easily misread. Each gives its text, its first start and its last end."""

import json

import pytest

import storyseg


def ttml(body, root=""):
    return f'<!--{"x" * 5000}--><tt xmlns="http://www.w3.org/ns/ttml" xmlns:a="urn:a" {root}><body>{body}</body></tt>'


def vtt(*cues):
    return "WEBVTT\n\n" + "\n\n".join(
        f"00:0{n}.000 --> 00:0{n + 1}.000{cue}" for n, cue in enumerate(cues, 1)
    )


def aws(word, start):
    return {
        "start_time": str(start),
        "end_time": str(start + 0.4),
        "alternatives": [{"content": word}],
    }


def google(word, start, **more):
    return {"word": word, "startTime": f"{start}s", "endTime": f"{start + 1}s", **more}


TWO = "One two."
CASES = {
    "ttml sequence": (
        ttml('<div timeContainer="seq"><p dur="2s">One</p><p begin="1s" dur="2s">two.</p></div>'),
        TWO,
        0,
        5,
    ),
    "ttml parent's end": (
        ttml('<div begin="1s" end="4s"><p>One <span end="90s">two.</span></p></div>'),
        TWO,
        1,
        4,
    ),
    "ttml timed spans": (
        ttml(
            '<div><p><span begin="2s" end="3s">One</span> <span begin="3s" end="4s">two.</span></p></div>'
        ),
        TWO,
        2,
        4,
    ),
    "ttml absolute times": (
        ttml(
            '<div begin="9s" end="12s"><p begin="9s" end="12s"><span a:unit="word">One</span><span a:unit="word">two.</span></p></div>'
        ),
        TWO,
        9,
        12,
    ),
    "ttml ruby": (
        ttml('<p begin="1s" end="2s">One <span a:ruby="text">wun</span>two.</p>'),
        TWO,
        1,
        2,
    ),
    "ttml dropped frames": (
        ttml(
            '<p begin="00:01:00:02" end="01:00:00:00">One two.</p>',
            'a:timeBase="smpte" a:dropMode="dropNTSC" a:frameRateMultiplier="1000 1001"',
        ),
        TWO,
        60.06,
        3599.996,
    ),
    "vtt settings": (vtt(" D:vertical T:5%\nOne two."), TWO, 1, 2),
    "vtt arrow in text": (
        vtt("\nOne\n08:00 → 09:00", "\ntwo.\n\nNOTE\n00:00:30 -> 00:00:41 cut"),
        "One 08:00 → 09:00 two.",
        1,
        3,
    ),
    "vtt tags": (vtt("\n<x y>One</x> <ruby>two.<rt.a><b>too</b></ruby>"), TWO, 1, 2),
    "vtt backslashes": (vtt("\n\\Nu {\\it x}"), "\\Nu {\\it x}", 1, 2),
    "vtt segments": (vtt("\nOne") + "\n\n" + vtt("\nOne", "\n->> two."), "One two.", 1, 3),
    "wrong hour": (
        "".join(
            f"{n}\n0{h}:00:0{n},000 --> 0{h}:00:0{n},900\n{w}\n\n"
            for n, h, w in ((1, 0, "a"), (2, 2, "b"), (3, 0, "c"))
        ),
        "a b c",
        1,
        3.9,
    ),
    "srv1": ('<transcript><text start="1" dur="2">It&amp;#39;s</text></transcript>', "It's", 1, 3),
    "srv3": (
        '<timedtext><body><p t="1000" d="2000"><s>One</s><s t="9"> two.</s></p></body></timedtext>',
        TWO,
        1,
        3,
    ),
    "podcast page": (
        "<cite>Al:</cite><time>0:01</time><p>One &amp; <b>two.</b></p>",
        "One & two.",
        1,
        None,
    ),
    "lrc": ("[ar:Someone]\n[00:01.00]<00:01.00> One <00:01.50> two.", TWO, 1, None),
    "name above": (
        "Al Bo\n0 minutes 1 second\nOne.\nCy\n1 minute 2 seconds\nTwo.",
        "Al Bo: One. Cy: Two.",
        1,
        None,
    ),
    "name below": (
        "00;00;01;00 - 00;00;02;00\nAl\nOne.\n\n00;00;03;00 - 00;00;04;15\nCy\nTwo.",
        "Al: One. Cy: Two.",
        1,
        4.5,
    ),
    "guest": (
        "Bo, Al (Guest)   0:01\nOne.\nCy   0:04\nTwo.",
        "Bo, Al (Guest): One. Cy: Two.",
        1,
        None,
    ),
    "ctm": (
        "r left * * <ALT_BEGIN>\nr left 1.0 1 One\nr left * * <ALT>\nr left 1.0 1 Won\nr left * * <ALT_END>\nr left 2.0 1 two.",
        TWO,
        1,
        3,
    ),
    "stm": ("r A s 1 2 { { One / 1 } / a }\nr A s 2 3 two.", TWO, 1, 3),
    "grouped milliseconds": ('start (ms),end (ms),text\n"1,000","2,000",One two.', TWO, 1, 2),
    "openai": (
        {
            "text": "Well, 3.5 - or so.",
            "words": [
                {"word": w, "start": n, "end": n + 0.5}
                for n, w in enumerate(["well", "3", "5", "or", "so"], 1)
            ],
        },
        "Well, 3.5 - or so.",
        1,
        5.5,
    ),
    "word pieces": (
        [
            {"word": w, "start": n, "end": n + 0.5}
            for n, w in enumerate([" One", " two", "-fold"], 1)
        ],
        "One two-fold",
        1,
        3.5,
    ),
    "aws channels": (
        {
            "results": {
                "items": [
                    {**aws(w, t), "channel_label": c}
                    for w, t, c in (("a", 1, 0), ("x", 1.1, 1), ("b", 1.5, 0), ("y", 1.6, 1))
                ]
            }
        },
        "a b x y",
        1,
        2,
    ),
    "google speakers": (
        {
            "results": [
                {"alternatives": [{"transcript": "One", "words": [google("One", 1)]}]},
                {"alternatives": [{"words": [google("One", 1, speakerTag=1)]}]},
            ]
        },
        "One",
        1,
        2,
    ),
    "google without words": (
        {"results": [{"alternatives": [{"transcript": TWO}], "resultEndOffset": "2s"}]},
        TWO,
        0,
        2,
    ),
    "azure batch": (
        {
            "recognizedPhrases": [
                {"offsetInTicks": 1e7, "durationInTicks": 1e7, "nBest": [{"display": TWO}]}
            ]
        },
        TWO,
        1,
        2,
    ),
    "azure fast": (
        {"phrases": [{"offsetMilliseconds": 1000, "durationMilliseconds": 1000, "text": TWO}]},
        TWO,
        1,
        2,
    ),
    "rev": (
        {
            "monologues": [
                {
                    "elements": [
                        {"value": "One", "ts": 1, "end_ts": 2},
                        {"type": "punct", "value": "."},
                    ]
                }
            ]
        },
        "One.",
        1,
        2,
    ),
    "json3": (
        {
            "events": [
                {"tStartMs": 0},
                {
                    "tStartMs": 1000,
                    "dDurationMs": 1000,
                    "segs": [{"utf8": "One"}, {"utf8": " two.", "tOffsetMs": 400}],
                },
            ]
        },
        TWO,
        1,
        2,
    ),
    "tuples": ({"segments": [[1, 0, 1.0, 2.0, TWO, [7]]]}, TWO, 1, 2),
    "entities": (
        [{"text": "It&amp;#39;s <b>", "offset": 1.5, "duration": 1}],
        "It's <b>",
        1.5,
        2.5,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_it_is_read_right(write, name):
    content, text, start, end = CASES[name]
    transcript = storyseg.read(
        write("file", content if isinstance(content, str) else json.dumps(content))
    )
    assert (transcript.text, transcript.cues[0].start, transcript.cues[-1].end) == pytest.approx(
        (text, start, end), abs=1e-3
    )


@pytest.mark.parametrize(
    "prose",
    [
        "9:17 was the first bus.\nIt was late.\n9:48 was the next.",
        "Luke 2:10\nFear not, for I bring good news to all of you.\nLuke 2:11\nFor a child is born.",
        "".join(f"2:{n} And so it came to pass in those days.\n" for n in range(10, 20)),
        "".join(
            f"10:{n} Doors open and there is coffee for all in the main hall.\n"
            for n in range(10, 60, 10)
        ),
        "5 minutes\nStir the sauce.\n40 minutes\nBake it.",
        "Psalm 23:10\nBe still.\nPsalm 23:11\nAnd know.",
        "Mark (4:35) tells of a storm.",
        "Ann: 10:30 suits me.\nBo: 11:15 would be better.",
    ],
)
def test_prose_loses_no_word_to_a_guess(write, prose):
    transcript = storyseg.read(write("file", prose))
    assert transcript.text.split() == prose.split() and transcript.cues[0].start is None


def test_ebu_stl(write):
    header = b"850STL25.0110009".ljust(238) + b"00001" + b"00001001" + b"4023"
    block = bytes([0, 1, 0, 0xFF, 0, 0, 0, 1, 0, 0, 0, 2, 0, 20, 2, 0]) + b"Caf\xc2e\x8anoir".ljust(
        112, b"\x8f"
    )
    assert storyseg.read(write("a.stl", header.ljust(1024) + block)).cues == (
        storyseg.Cue("Café noir", 1, 2),
    )


def test_empty_input_is_an_error_that_names_it(cli, write, tmp_path):
    (tmp_path / "folder").mkdir()
    for path in (write("blank.srt", " \n"), tmp_path / "folder"):
        status, _, stderr = cli("segment", path)
        assert status == 1 and path.name in stderr
    assert "it has no words" in cli("segment", write("silence.vtt", "WEBVTT\n"))[2]
