"""Transcripts written out in each format that users have them in."""

from __future__ import annotations

import csv
import io
import json
import struct
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from storyseg import Cue, Transcript
from storyseg.benchmarks.pipeline import srt, whisper_json


def _stamp(seconds: float | None) -> str:
    whole, part = divmod(round((seconds or 0) * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{part:03}"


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
    words = _all_words(cues)
    return "".join(f"a 1 {w.start:.2f} {w.end - w.start:.2f} {w.text}\n" for w in words)


def _all_words(cues: Sequence[Cue]) -> list[Cue]:
    return [word for cue in cues for word in _words(cue)]


def _aws(cues: Sequence[Cue]) -> str:
    items = []
    for word in _all_words(cues):
        bare = word.text.rstrip(".,?") or word.text
        times = {"start_time": str(word.start), "end_time": str(word.end)}
        said = [{"confidence": "0.99", "content": bare}]
        items.append({"type": "pronunciation", "alternatives": said, **times})
        if stop := word.text.removeprefix(bare):
            items.append({"type": "punctuation", "alternatives": [{"content": stop}]})
    transcripts = [{"transcript": " ".join(cue.text for cue in cues)}]
    return json.dumps({"results": {"transcripts": transcripts, "items": items}})


def _deepgram(cues: Sequence[Cue]) -> str:
    words = [
        {**_segment(w, "word"), "confidence": 0.99, "speaker": 0, "punctuated_word": w.text}
        for w in _all_words(cues)
    ]
    best = {"transcript": " ".join(cue.text for cue in cues), "words": words}
    return json.dumps({"results": {"channels": [{"alternatives": [best]}]}})


def _assemblyai(cues: Sequence[Cue]) -> str:
    words = [
        {"text": w.text, "start": round(1000 * w.start), "end": round(1000 * w.end), "speaker": "A"}
        for w in _all_words(cues)
    ]
    return json.dumps({"audio_duration": 1, "text": " ".join(c.text for c in cues), "words": words})


def _timecode(seconds: float) -> tuple[int, int, int, int]:
    whole = int(seconds)
    return whole // 3600, whole // 60 % 60, whole % 60, int(seconds % 1 * 25)


def _scc(cues: Sequence[Cue]) -> str:
    """Roll-up captions, a row on each line."""
    lines = ["Scenarist_SCC V1.0"]
    for cue in cues:
        rows = textwrap.wrap(cue.text.encode("ascii", "ignore").decode(), 32)
        for number, row in enumerate(rows):
            start = cue.start + (cue.end - cue.start) * number / len(rows)
            codes = (row.encode() + bytes(len(row) % 2)).hex(" ", 2)
            time = "{:02}:{:02}:{:02};{:02}".format(*_timecode(start))
            lines.append(f"{time}\t9425 9425 94ad 94ad 9470 9470 {codes}")
    return "\n\n".join(lines) + "\n"


def _stl(cues: Sequence[Cue]) -> bytes:
    blocks = []
    for number, cue in enumerate(cues):
        text = b"\x8a".join(row.encode("ascii", "ignore") for row in textwrap.wrap(cue.text, 40))
        times = bytes([*_timecode(cue.start), *_timecode(cue.end)])
        head = struct.pack("<BHBB", 0, number, 0xFF, 0) + times + bytes([20, 2, 0])
        blocks.append(head + text[:112].ljust(112, b"\x8f"))
    header = b"850STL25.0110009".ljust(238) + b"%05d%05d0014023100000000" % ((len(blocks),) * 2)
    return header.ljust(1024) + b"".join(blocks)


WRITERS: dict[str, Callable[[Sequence[Cue]], str | bytes]] = {
    "Whisper JSON": whisper_json,
    "SRT": srt,
    "WebVTT": _vtt,
    "plain text": lambda cues: "".join(f"{cue.text}\n" for cue in cues),
    "Whisper JSON with word times": _whisper_words,
    "YouTube's rolling WebVTT": _youtube,
    "text with stamps": lambda cues: "".join(f"[{_stamp(c.start)}] {c.text}\n" for c in cues),
    "CSV": _csv,
    "TTML": _ttml,
    "CTM": _ctm,
    "SRT with CRLF": lambda cues: srt(cues).replace("\n", "\r\n"),
    "AWS": _aws,
    "Deepgram": _deepgram,
    "AssemblyAI": _assemblyai,
    "SCC": _scc,
    "STL": _stl,
}


def written(folder: Path, transcripts: Sequence[Transcript], format: str) -> list[Path]:
    folder.mkdir(parents=True)
    paths = [folder / f"{number:05}" for number in range(len(transcripts))]
    for path, transcript in zip(paths, transcripts):
        content = WRITERS[format](transcript.cues[:])
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return paths
