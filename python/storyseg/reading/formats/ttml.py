"""TTML and its forerunner DFXP, in any of their namespaces."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from xml.etree.ElementTree import Element

from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.formats.xml_tree import attributes, local, parse_xml, root_name
from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Cue, Transcript

_CONTENT = ("body", "div", "p", "span", "br")
_READINGS = ("text", "textContainer", "delimiter")  # ruby annotations, which are not speech
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,18})?)(h|ms|m|s|f|t)")
_WITH_FRAMES = re.compile(r"(\d+:\d\d:\d\d)[:;](\d{2,3})(?:\.(\d{1,6}))?")
# Drop-frame timecode (a, b, c) skips a frame numbers every b minutes, but not every c minutes.
_DROPS = {"dropNTSC": (2, 1, 10), "dropPAL": (4, 2, 20)}


_Span = tuple[float, float]  # a begin and an end


@dataclass
class _Node:
    """An element with its text and children in `parts`. `_schedule` sets `begin` and `end`."""

    name: str
    values: dict[str, str]
    times: list[float | None]  # begin, end and dur, as they are written
    parts: list[_Node | str] = field(default_factory=list)
    begin: float = 0
    end: float = inf

    @property
    def children(self) -> list[_Node]:
        return [part for part in self.parts if isinstance(part, _Node)]

    @property
    def is_sequence(self) -> bool:
        return self.values.get("timeContainer") == "seq"


def is_ttml(text: str) -> bool:
    return root_name(text) == "tt"


def parse(source: Source) -> list[Transcript]:
    root, recording = parse_xml(source.text), Recording()
    reader = _Reader(root, recording)
    for body in [reader.node(each) for each in root if local(each.tag) == "body"]:
        _schedule(body, 0, is_absolute=_are_absolute(body))
        recording.extend(reader.captions(body, inf, is_timed=False))
    return [source.caption_transcript(recording)]


class _Reader:
    def __init__(self, root: Element, recording: Recording) -> None:
        self._clock, self._recording, self._paragraphs = _Clock(attributes(root)), recording, 0
        self._styles = {
            values.get("id"): values
            for values in map(attributes, root.iterfind("{*}head//{*}style"))
        }
        self._names = {
            attributes(agent).get("id"): agent.findtext("{*}name")
            for agent in root.iterfind("{*}head//{*}agent")
        }

    def node(self, element: Element) -> _Node:
        name, values = local(element.tag), attributes(element)
        if name == "p":
            self._paragraphs += 1
        node = _Node(name, values, [self._time(values.get(key)) for key in ("begin", "end", "dur")])
        if element.text:
            node.parts.append(element.text)
        for child in element:
            if local(child.tag) in _CONTENT:
                node.parts.append(self.node(child))
            if child.tail:
                node.parts.append(child.tail)
        return node

    def captions(self, node: _Node, limit: float, is_timed: bool) -> Iterator[Cue]:
        """Yield a cue for each paragraph in a node.

        `limit` is the end of the node's parent, and `is_timed` says whether any ancestor has a
        time.
        """
        end, is_timed = min(node.end, limit), is_timed or node.times != [None] * 3
        if node.name != "p":
            for child in node.children:
                yield from self.captions(child, end, is_timed)
            return
        lines = (" ".join(line.split()) for line in self._text(node).split("\n"))
        starts = [node.begin] if is_timed or not node.children else list(_starts_of_text(node))
        start = min(starts, default=node.begin) if is_timed or end < inf or any(starts) else None
        agent = node.values.get("agent")
        yield Cue(
            "\n".join(filter(None, lines)),
            start,
            end if node.begin <= end < inf else None,
            self._names.get(agent) or agent,
        )

    def _text(self, node: _Node) -> str:
        styles = (self._styles.get(name, {}) for name in node.values.get("style", "").split())
        if any(values.get("ruby") in _READINGS for values in (node.values, *styles)):
            return ""
        if node.name == "br":
            return "\n"
        line_break = "\n" if node.values.get("space") == "preserve" else " "
        inner = "".join(
            self._text(part) if isinstance(part, _Node) else part.replace("\n", line_break)
            for part in node.parts
        )
        # Apple's podcasts have a span with a `unit` for each word, and no spaces between them.
        return f"{inner} " if "unit" in node.values else inner

    def _time(self, value: str | None) -> float | None:
        seconds = None if value is None else self._clock.seconds(value)
        if value is not None and seconds is None:
            self._recording.report(Fault.untimed, f"paragraph {self._paragraphs}")
        return seconds


def _schedule(node: _Node, origin: float, is_absolute: bool) -> None:
    """Set the `begin` and `end` of a node and its descendants, in seconds from the start.

    Written times count from `origin`: the parent's begin, or in a sequence the previous sibling's
    end.
    """
    begin, end, duration = node.times
    zero = 0 if is_absolute else origin
    node.begin = reached = origin if begin is None else zero + begin
    for child in (children := node.children):
        _schedule(child, reached, is_absolute)
        reached = child.end if node.is_sequence and child.end < inf else reached
    if end is not None or duration is not None:
        node.end = min(
            inf if end is None else zero + end, inf if duration is None else node.begin + duration
        )
    elif node.is_sequence or not _has_own_text(node):
        node.end = max((child.end for child in children if child.name != "br"), default=node.begin)


def _has_own_text(node: _Node) -> bool:
    return any(isinstance(part, str) and part.strip() for part in node.parts)


def _starts_of_text(node: _Node) -> Iterator[float]:
    if _has_own_text(node):
        yield node.begin
    for child in node.children:
        yield from _starts_of_text(child)


def _are_absolute(body: _Node) -> bool:
    """True if the file counts every time from 0, against the standard, as some programs do.

    Each child then lies within its parent as written, while by the standard some would lie outside.
    """
    spans = list(_nested_spans(body, None))
    are_within = all(outer[0] <= inner[0] <= outer[1] for outer, inner in spans)
    return are_within and any(
        outer[0] + inner[0] >= outer[1] > outer[0] > 0 for outer, inner in spans
    )


def _nested_spans(node: _Node, outer: _Span | None) -> Iterator[tuple[_Span, _Span]]:
    """Yield the written span of each timed node, after that of its nearest timed ancestor."""
    begin, end, duration = node.times
    if begin is not None:
        if duration is not None:
            end = begin + duration
        own = begin, inf if end is None else end
        if outer:
            yield outer, own
        outer = own
    for child in node.children:
        yield from _nested_spans(child, outer)


class _Clock:
    """Reads time expressions (TTML2, sections 12.3.1 and I.3), given the root's attributes."""

    def __init__(self, root: dict[str, str]) -> None:
        try:
            numerator, denominator = map(int, root.get("frameRateMultiplier", "1 1").split())
            self._rate = float(root.get("frameRate", 30))
            self._sub_frames = int(root.get("subFrameRate", 1))
            frame = denominator / numerator / self._rate
            sub_frame = frame / self._sub_frames
            default_tick = sub_frame if "frameRate" in root else 1
            tick = 1 / int(root["tickRate"]) if "tickRate" in root else default_tick
        except (ValueError, ArithmeticError):
            raise InputError("its frame rate or tick rate is not a positive number") from None
        self._units = {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": frame, "t": tick}
        self._counts_frames = root.get("timeBase") == "smpte"
        self._drops = _DROPS.get(root.get("dropMode", ""))

    def seconds(self, value: str) -> float | None:
        has_frames = value.count(":") >= 3 or ";" in value
        if not has_frames and (seconds := core.parse_clock(value)) is not None:
            return seconds
        if found := _OFFSET.fullmatch(value):
            return float(found[1]) * self._units[found[2]]
        if not (found := _WITH_FRAMES.fullmatch(value)):
            return None
        whole = core.parse_clock(found[1]) or 0
        frames = int(found[2]) + int(found[3] or 0) / self._sub_frames
        if not self._counts_frames:
            return whole + frames * self._units["f"]
        if self._drops:
            count, every, spared = self._drops
            frames -= count * (whole // 60 // every - whole // 60 // spared)
        return (whole * self._rate + frames) * self._units["f"]
