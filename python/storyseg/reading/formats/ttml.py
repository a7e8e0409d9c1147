"""TTML and its forerunner DFXP, in any of their namespaces."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from xml.etree.ElementTree import Element

from storyseg.reading.formats.ttml_times import Clock
from storyseg.reading.formats.xml_tree import attributes, local, parse_xml, root_name
from storyseg.reading.source import Fault, Recording, Source
from storyseg.transcript import Cue, Transcript

_CONTENT = ("body", "div", "p", "span", "br")
_READINGS = ("text", "textContainer", "delimiter")  # the parts of ruby that are not speech


@dataclass
class _Node:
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
    recording.put_in_time_order(one_voice=True)
    recording.drop_repeats()
    return [source.transcript(recording)]


class _Reader:
    def __init__(self, root: Element, recording: Recording) -> None:
        self._clock, self._recording, self._paragraphs = Clock(attributes(root)), recording, 0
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
        self._paragraphs += name == "p"
        node = _Node(name, values, [self._time(values.get(key)) for key in ("begin", "end", "dur")])
        node.parts += [element.text] if element.text else []
        for child in element:
            if local(child.tag) in _CONTENT:
                node.parts.append(self.node(child))
            node.parts += [child.tail] if child.tail else []
        return node

    def captions(self, node: _Node, limit: float, is_timed: bool) -> Iterator[Cue]:
        """`limit` is the end of its parent, and `is_timed` whether anything above has a time."""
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
        is_kept = node.values.get("space") == "preserve"
        inner = "".join(
            self._text(part)
            if isinstance(part, _Node)
            else part
            if is_kept
            else part.replace("\n", " ")
            for part in node.parts
        )
        # Apple's podcasts have a span for each word, and no spaces.
        return "\n" if node.name == "br" else inner + " " * ("unit" in node.values)

    def _time(self, value: str | None) -> float | None:
        seconds = None if value is None else self._clock.seconds(value)
        if value is not None and seconds is None:
            self._recording.report(Fault.untimed, f"paragraph {self._paragraphs}")
        return seconds


def _schedule(node: _Node, origin: float, is_absolute: bool) -> None:
    """Times count from the parent's begin, or in a sequence from the end of the one before."""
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
    """Some programs count every time from 0. Each child then lies within its parent as written,
    and by the standard's count some would not."""
    spans = list(_nested_spans(body, None))
    are_within = all(outer[0] <= inner[0] <= outer[1] for outer, inner in spans)
    return are_within and any(
        outer[0] + inner[0] >= outer[1] > outer[0] > 0 for outer, inner in spans
    )


def _nested_spans(
    node: _Node, outer: tuple[float, float] | None
) -> Iterator[tuple[tuple[float, float], tuple[float, float]]]:
    begin, end, duration = node.times
    if begin is not None:
        own = begin, begin + duration if duration is not None else inf if end is None else end
        if outer:
            yield outer, own
        outer = own
    for child in node.children:
        yield from _nested_spans(child, outer)
