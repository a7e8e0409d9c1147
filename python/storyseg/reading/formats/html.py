"""Transcripts in HTML: Podcasting 2.0's, with <cite> and <time>, and bare paragraphs."""

from __future__ import annotations

import html
import re

from storyseg.native import core
from storyseg.reading.source import Recording, Source
from storyseg.transcript import Cue, Transcript

_PODCAST_TAG = r"(?i)</?(?:cite|time|p)\b[^<>]*>"
_PODCAST_TURN = (
    r"(?i)<time\b[^<>]*>[\d:.\s]+</time>\s*(?:<cite\b[^<>]*>[^<>]*</cite>\s*)?<p\b|</cite>\s*<p\b"
)
_ANY_TAG = r"</?[A-Za-z!][^<>]*>"
_BLOCK_TAG = r"(?i:</?(?:p|div|h[1-6]|li|[uo]l|blockquote|section|article|hr|tr)\b[^<>]*>)"
_NOT_SHOWN = r"(?is)\A.*?<body\b[^<>]*>|<!--.*?-->|<(script|style|head)\b.*?</\1>"
_OPENS_A_PAGE = r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta)\b"
_OF_A_WEB_SITE = r"(?i)<(?:script|nav|form|footer|header|iframe)\b"


def is_transcript_page(text: str) -> bool:
    """True for a podcast's transcript, or for bare paragraphs that are no part of a web site."""
    head = text[:16_384]
    if not head.lstrip().startswith("<"):
        return False
    wrapping = re.findall(rf"(?m)^\s*{_BLOCK_TAG}|{_BLOCK_TAG}\s*$", head)
    if _is_podcast_page(head) or (re.match(_BLOCK_TAG, head.lstrip()) and len(wrapping) > 1):
        return True
    is_bare = not re.search(_OF_A_WEB_SITE, text) and len(re.findall(r"(?i)<p\b", text)) >= 3
    return bool(re.match(_OPENS_A_PAGE, head)) and is_bare


def parse(source: Source) -> list[Transcript]:
    body = re.sub(_NOT_SHOWN, "", source.text)
    if _is_podcast_page(source.text[:16_384]):
        return [source.transcript(_turns(body))]
    from storyseg.reading.formats import plain

    paragraphs = (_text_of(each, "\n") for each in re.split(_BLOCK_TAG, body))
    return [plain.transcript_of(source, "\n\n".join(filter(None, paragraphs)))]


def _is_podcast_page(head: str) -> bool:
    """True if over a third of the paragraphs follow a <time> or a <cite>."""
    return 3 * len(re.findall(_PODCAST_TURN, head)) > len(re.findall(r"(?i)<p\b", head))


def _text_of(markup: str, line_break: str) -> str:
    spaced = re.sub(r"(?i)<br\b[^<>]*>", line_break, " ".join(markup.split()))
    spaced = re.sub(r"(?<=\d:\d\d)</", " </", spaced)  # CSS alone may part stamp and speech
    return html.unescape(re.sub(_ANY_TAG, "", spaced)).strip()


def _turns(body: str) -> Recording:
    """Read turns of the form <cite>speaker:</cite> <time>0:02</time> <p>text</p>."""
    cues, speaker, start = [], None, None
    for tag, content in zip(["", *re.findall(_PODCAST_TAG, body)], re.split(_PODCAST_TAG, body)):
        said = _text_of(content, " ")
        if tag.lower().startswith("<cite"):
            speaker = said.removesuffix(":") or None
        elif tag.lower().startswith("<time") and (seconds := core.parse_clock(said)) is not None:
            start = seconds
        elif said:
            cues.append(Cue(said, start, None, speaker))
            start = None
    recording = Recording()
    recording.extend(cues)
    return recording
