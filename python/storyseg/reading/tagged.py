"""Two small tagged formats: YouTube's timed text, and Podcasting 2.0's HTML."""

from __future__ import annotations

import html
import re

from storyseg.native import core
from storyseg.reading.recording import Recording, Recordings
from storyseg.reading.xml_tree import parse_xml, root_name
from storyseg.transcript import Cue

_PODCAST_TAG = re.compile(r"(?i)</?(?:cite|time|p)\b[^<>]*>")
_ANY_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")
_PODCAST_TURN = re.compile(
    r"(?i)<time\b[^<>]*>[\d:.\s]+</time>\s*(?:<cite\b[^<>]*>[^<>]*</cite>\s*)?<p\b|</cite>\s*<p\b"
)


def is_timed_text(text: str) -> bool:
    root = root_name(text)
    return root == "timedtext" or (root == "transcript" and "<text start=" in text[:4096])


def parse_timed_text(text: str) -> Recordings:
    """srv3 has <p t d> and srv2 <text t d>, in milliseconds. srv1 has <text start dur>, in seconds."""
    cues = []
    for line in parse_xml(text).iter():
        if line.tag in ("p", "text"):
            unit, names = (1, ("start", "dur")) if "start" in line.attrib else (1000, ("t", "d"))
            start, length = (core.parse_clock(line.get(name, "")) for name in names)
            for each in line.iter("br"):
                each.text = " "
            end = None if start is None or length is None else (start + length) / unit
            said = "".join(line.itertext())
            cues.append(
                Cue(
                    html.unescape(said) if line.tag == "text" else said, start and start / unit, end
                )
            )
    recording = Recording()
    recording.extend(cues)
    recording.put_in_time_order(one_voice=True)
    return {"": recording}


def is_podcast_page(text: str) -> bool:
    """Any web page may have a time or a citation, but not before most of its paragraphs."""
    head = text[:16_384]
    return head.lstrip().startswith("<") and 3 * len(_PODCAST_TURN.findall(head)) > len(
        re.findall(r"(?i)<p\b", head)
    )


def parse_podcast_page(text: str) -> Recordings:
    """<cite>speaker:</cite> <time>0:02</time> <p>text</p>"""
    body = re.sub(r"(?is)\A.*?<body\b[^<>]*>", "", text)
    cues, speaker, start = [], None, None
    for tag, content in zip(["", *_PODCAST_TAG.findall(body)], _PODCAST_TAG.split(body)):
        said = html.unescape(_ANY_TAG.sub("", re.sub(r"(?i)<br\b[^<>]*>", " ", content))).strip()
        if tag.lower().startswith("<cite"):
            speaker = said.removesuffix(":") or None
        elif tag.lower().startswith("<time") and (seconds := core.parse_clock(said)) is not None:
            start = seconds
        elif said:
            cues.append(Cue(said, start, None, speaker))
            start = None
    recording = Recording()
    recording.extend(cues)
    return {"": recording}
