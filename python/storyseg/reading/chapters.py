"""A publisher's own chapters, in a file beside the transcript, as its labels."""

from __future__ import annotations

import glob
import html
import json
import os
import re

import numpy as np

from storyseg.corpus import Programme
from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.json_text import looks_like_json
from storyseg.storage.decoding import read_text
from storyseg.storage.walk import without_extensions
from storyseg.text import Cutter
from storyseg.transcript import Cues, Transcript

_ENDINGS = (".chapters.vtt", ".chapters.json", ".chapters.txt", ".youtube.txt")
_STAMP = r"[(\[]?((?:\d+:)?\d+:\d\d(?:\.\d+)?)[)\]]?"
_YOUTUBE_LINES = (
    rf"[\s*•-]*(?:\d+[.)] )?{_STAMP}(?:\s*[-–—]\s*\d+:[\d:]+)?[\s:|–—-]*(.*)",
    rf"(?=.*?{_STAMP}$)(.*?)[\s:|–—(\[-]*[\d:]+[)\]]?",
)
_PAST_THE_END = 120  # seconds, for music after the last word


def chapters_beside(path: str) -> str | None:
    stem = without_extensions(path)
    return next(
        (stem + each for each in _ENDINGS if stem + each != path and os.path.isfile(stem + each)),
        None,
    )


def labels_another(path: str) -> bool:
    """Whether this is a file of chapters with a transcript beside it."""
    stems = [path.removesuffix(each) for each in _ENDINGS if path.endswith(each)]
    others = glob.glob(glob.escape(stems[0]) + ".*") if stems else []
    return any(not other.endswith(_ENDINGS) for other in others)


def labelled(transcript: Transcript, path: str) -> Programme:
    """Each chapter starts at the sentence that begins nearest to its time."""
    blocks = Cutter().cut(transcript)
    try:
        chapters = sorted(_chapters(read_text(path)), key=lambda each: each[0])
        if not chapters:
            raise InputError(
                "it has no chapters: WebVTT, Podcasting 2.0, or lines such as 0:00 Intro"
            )
        if blocks.starts is None or blocks.ends is None:
            raise InputError("the transcript has no times, so these chapters cannot be placed")
        if chapters[-1][0] > blocks.ends[-1] + _PAST_THE_END:
            raise InputError("its last chapter starts long after the transcript ends")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    titles: dict[int, str | None] = {0: None}
    for time, title in chapters:
        if time < blocks.ends[-1]:  # of two at one sentence, the first held no speech
            titles[int(np.abs(blocks.starts - time).argmin())] = title or None
    cues = (
        (blocks.text(at, at + 1), start, end, blocks.speaker(at), mark)
        for at, (start, end, mark) in enumerate(
            zip(blocks.starts.tolist(), blocks.ends.tolist(), blocks.marks.tolist())
        )
    )
    lost = len(chapters) - len(titles) + (titles[0] is None)
    warnings = (f"{lost} of the chapters in {path} had no speech",) * (lost > 0)
    return Programme(
        Cues(cues),
        transcript.id,
        transcript.source,
        transcript.warnings + warnings,
        given_blocks=True,
        boundaries=tuple(titles)[1:],
        titles=tuple(titles.values()),
        date=transcript.date,
    )


def _chapters(text: str) -> list[tuple[float, str]]:
    if looks_like_json(text):
        return _podcast(text)
    if core.is_captions(text):
        return _webvtt(text)
    found = (
        next(filter(None, (re.fullmatch(form, line.strip()) for form in _YOUTUBE_LINES)), None)
        for line in text.splitlines()
    )
    return [(core.parse_clock(each[1]) or 0, each[2].strip()) for each in found if each]


def _webvtt(text: str) -> list[tuple[float, str]]:
    """Not as captions are read, which would join repeated titles and take "Q:" for a speaker."""
    cues = re.findall(r"(?m)^\s*([\d:.,]+)\s*-->.*\n((?:(?!.*-->).*\S.*\n?)*)", text)
    return [
        (core.parse_clock(start) or 0, " ".join(html.unescape(title).split()))
        for start, title in cues
    ]


def _podcast(text: str) -> list[tuple[float, str]]:
    """A chapter with `toc: false` only changes the picture."""
    try:
        document = json.loads(text)
        return [
            (float(each["startTime"]), str(each.get("title") or "").strip())
            for each in (document["chapters"] if isinstance(document, dict) else document)
            if each.get("toc") is not False
        ]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InputError("it needs a list `chapters`, each with a `startTime` in seconds") from None
