"""YouTube's timed text, srv1 to srv3."""

from __future__ import annotations

import html

from storyseg.native import core
from storyseg.reading.formats.xml_tree import parse_xml, root_name
from storyseg.reading.source import Recording, Source
from storyseg.transcript import Cue, Transcript


def is_timed_text(text: str) -> bool:
    root = root_name(text)
    return root == "timedtext" or (root == "transcript" and "<text start=" in text[:4096])


def parse(source: Source) -> list[Transcript]:
    """srv3 has <p t d> and srv2 <text t d>, in milliseconds. srv1 has <text start dur>, in seconds."""
    cues = []
    for line in parse_xml(source.text).iter():
        if line.tag in ("p", "text"):
            unit, names = (1, ("start", "dur")) if "start" in line.attrib else (1000, ("t", "d"))
            start, length = (core.parse_clock(line.get(name, "")) for name in names)
            for each in line.iter("br"):
                each.text = " "
            end = None if start is None or length is None else (start + length) / unit
            said = "".join(line.itertext())
            if line.tag == "text":  # its entities are escaped twice
                said = html.unescape(said)
            cues.append(Cue(said, None if start is None else start / unit, end))
    recording = Recording()
    recording.extend(cues)
    recording.put_in_time_order(one_voice=True)
    return [source.transcript(recording)]
