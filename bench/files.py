"""Transcripts written out in each format that users have them in."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from storyseg import Cue, Transcript


def _stamp(seconds: float | None, separator: str = ".") -> str:
    whole, part = divmod(round((seconds or 0) * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{separator}{part:03}"


def _words(cue: Cue) -> list[Cue]:
    words, start = cue.text.split(), cue.start or 0
    step = ((cue.end or start) - start) / len(words)
    times = [round(start + step * index, 2) for index in range(len(words) + 1)]
    return list(map(Cue, words, times, times[1:]))


def _segment(cue: Cue, key: str = "text") -> dict[str, object]:
    return {"start": cue.start, "end": cue.end, key: f" {cue.text}"}


def _whisper_words(cues: Sequence[Cue]) -> str:
    segments = [{**_segment(c), "words": [_segment(w, "word") for w in _words(c)]} for c in cues]
    return json.dumps({"segments": segments})


def _srt(cues: Sequence[Cue]) -> str:
    return "".join(
        f"{n}\n{_stamp(c.start, ',')} --> {_stamp(c.end, ',')}\n{c.text}\n\n"
        for n, c in enumerate(cues, 1)
    )


def _vtt(cues: Sequence[Cue]) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{_stamp(c.start)} --> {_stamp(c.end)}\n{c.text}\n\n" for c in cues
    )


def _youtube(cues: Sequence[Cue]) -> str:
    """Each caption repeats the line before, and has a time for every word."""
    timed = (" ".join(f"<{_stamp(w.start)}><c>{w.text}</c>" for w in _words(c)) for c in cues)
    lines = zip(cues, ["", *(c.text for c in cues)], timed)
    return _vtt([cue._replace(text=f"{before}\n{now}".strip()) for cue, before, now in lines])


def _csv(cues: Sequence[Cue]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([("start", "end", "text"), *((c.start, c.end, c.text) for c in cues)])
    return out.getvalue()


def _ttml(cues: Sequence[Cue]) -> str:
    body = "".join(
        f'<p begin="{_stamp(c.start)}" end="{_stamp(c.end)}">{escape(c.text)}</p>\n' for c in cues
    )
    return f'<tt xmlns="http://www.w3.org/ns/ttml"><body><div>\n{body}</div></body></tt>'


def _ctm(cues: Sequence[Cue]) -> str:
    words = (word for cue in cues for word in _words(cue))
    return "".join(f"a 1 {w.start:.2f} {w.end - w.start:.2f} {w.text}\n" for w in words)


WRITERS: dict[str, Callable[[Sequence[Cue]], str]] = {
    "Whisper JSON": lambda cues: json.dumps({"segments": list(map(_segment, cues))}),
    "SRT": _srt,
    "WebVTT": _vtt,
    "plain text": lambda cues: "".join(f"{cue.text}\n" for cue in cues),
    "Whisper JSON with word times": _whisper_words,
    "YouTube's rolling WebVTT": _youtube,
    "text with stamps": lambda cues: "".join(f"[{_stamp(c.start)}] {c.text}\n" for c in cues),
    "CSV": _csv,
    "TTML": _ttml,
    "CTM": _ctm,
}


def written(folder: Path, transcripts: Sequence[Transcript], format: str) -> list[Path]:
    folder.mkdir(parents=True)
    paths = [folder / f"{number:05}" for number in range(len(transcripts))]
    for path, transcript in zip(paths, transcripts):
        path.write_text(WRITERS[format](transcript.cues[:]), encoding="utf-8")
    return paths
