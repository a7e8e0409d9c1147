"""Records for an archive's own systems: PBCore 2.1 and IIIF Presentation 3."""

from __future__ import annotations

import json
import re
from typing import Any
from urllib.parse import quote, urlsplit
from xml.etree import ElementTree

from storyseg.errors import InputError
from storyseg.segmentation import Segmentation
from storyseg.strings import printable
from storyseg.writing.chapters import chapters, stamp
from storyseg.writing.text import web_address

_PBCORE_OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- stories by storyseg -->\n'
_PBCORE = "http://www.pbcore.org/PBCore/PBCoreNamespace.html"
_IIIF = "http://iiif.io/api/presentation/3/context.json"
# By extension. Python's `mimetypes` would take these from the system, so they would vary with it.
_MEDIA_TYPES = {
    **dict.fromkeys(("mp3", "mp2"), "audio/mpeg"),
    **dict.fromkeys(("m4a", "m4b"), "audio/mp4"),
    **dict.fromkeys(("ogg", "oga", "opus"), "audio/ogg"),
    **dict.fromkeys(("aif", "aiff"), "audio/aiff"),
    **{extension: f"audio/{extension}" for extension in ("wav", "flac", "aac")},
    **dict.fromkeys(("mp4", "m4v"), "video/mp4"),
    **dict.fromkeys(("mpg", "mpeg"), "video/mpeg"),
    "weba": "audio/webm",
    "mka": "audio/matroska",
    "wma": "audio/x-ms-wma",
    "webm": "video/webm",
    "mkv": "video/matroska",
    "ogv": "video/ogg",
    "mov": "video/quicktime",
    "ts": "video/mp2t",
    "m3u8": "application/vnd.apple.mpegurl",
    "mpd": "application/dash+xml",
}
_USUAL_FRAME = {"width": 1920, "height": 1080}  # a canvas's size only sets its shape


def pbcore(result: Segmentation, text: bool, media: str | None) -> str:
    """A PBCore record with a part for each story. The schema fixes the order of the elements."""
    root = ElementTree.Element("pbcoreDescriptionDocument", xmlns=_PBCORE)
    if result.date:
        _add(root, "pbcoreAssetDate", result.date, dateType="broadcast")
    _add(root, "pbcoreIdentifier", result.id, source="storyseg")
    _add(root, "pbcoreTitle", str(result.metadata.get("title", result.id)))
    _add(root, "pbcoreDescription", str(result.metadata.get("description", "")))
    for name, value in (result.metadata | ({"media": media} if media else {})).items():
        if name not in ("title", "description"):
            _add(root, "pbcoreAnnotation", str(value), annotationType=name)
    for number, story in enumerate(result.stories, 1):
        times = {"startTime": story.start, "endTime": story.end}
        known = {
            name: stamp(round(time * 1000)) for name, time in times.items() if time is not None
        }
        part = ElementTree.SubElement(root, "pbcorePart", known, partType=_legal(story.kind))
        _add(part, "pbcoreIdentifier", f"{result.id}#{story.first_block}", source="storyseg")
        _add(part, "pbcoreTitle", story.title or f"Part {number}", titleType="Segment")
        for keyword in story.keywords:
            _add(part, "pbcoreSubject", keyword)
        _add(part, "pbcoreDescription", story.text if text else "", descriptionType="Transcript")
    ElementTree.indent(root)
    return _PBCORE_OPENING + ElementTree.tostring(root, "unicode") + "\n"


def _add(parent: ElementTree.Element, tag: str, text: str, **attributes: str) -> None:
    legal = {name: _legal(value) for name, value in attributes.items()}
    ElementTree.SubElement(parent, tag, legal).text = _legal(text)


def _legal(text: str) -> str:
    """The text with a space for each character that XML cannot hold."""
    return re.sub("[\ufffe\uffff]", " ", printable(text))


def iiif(result: Segmentation, skip_other: bool, media: str | None) -> str:
    """A IIIF manifest with one canvas as long as the recording, and a range for each chapter."""
    whole = chapters(result, skip_other=False)
    if not whole:
        raise InputError("it has no text, and a manifest needs a length")
    media = web_address(media or result.metadata.get("media"))
    own = web_address(result.metadata.get("manifest")) or _stand_in(result.id, media)
    base, duration = own.removesuffix(".json"), whole[-1].end / 1000
    canvas = {"id": f"{base}/canvas", "type": "Canvas", "duration": duration}
    if media:
        canvas |= _painted(base, media, duration, result.metadata)
    ranges = [
        {
            "id": f"{base}/range/{number}",
            "type": "Range",
            "label": _label(title),
            "items": [{"id": f"{base}/canvas#t={start / 1000},{end / 1000}", "type": "Canvas"}],
        }
        for number, (start, end, title) in enumerate(chapters(result, skip_other), 1)
    ]
    facts = {"date": result.date, **result.metadata}
    manifest = {
        "@context": _IIIF,
        "id": own,
        "type": "Manifest",
        "label": _label(result.metadata.get("title", result.id)),
        "summary": _label("Chapters by storyseg"),
        "metadata": [{"label": _label(k), "value": _inert(v)} for k, v in facts.items() if v],
        "items": [canvas],
        "structures": ranges,
    }
    return json.dumps({k: v for k, v in manifest.items() if v}, ensure_ascii=False, indent=2) + "\n"


def _stand_in(id: str, media: str | None) -> str:
    """A made-up id for a manifest. The true one is its web address, which only its publisher knows."""
    if media:
        return urlsplit(media)._replace(query="", fragment="").geturl() + ".iiif.json"
    return f"https://example.org/iiif/{quote(id, safe='')}.json"


def _painted(base: str, media: str, duration: float, metadata: dict[str, Any]) -> dict[str, Any]:
    """What a canvas needs in order to play the recording. For video, that includes a size."""
    format = _MEDIA_TYPES.get(urlsplit(media).path.rpartition(".")[2].lower())
    is_sound = (format or "").startswith("audio")
    body = {"id": media, "type": "Sound" if is_sound else "Video", "duration": duration}
    annotation = {
        "id": f"{base}/recording",
        "type": "Annotation",
        "motivation": "painting",
        "body": body | ({"format": format} if format else {}),
        "target": f"{base}/canvas",
    }
    page = {"id": f"{base}/page", "type": "AnnotationPage", "items": [annotation]}
    return ({} if is_sound else _frame(metadata)) | {"items": [page]}


def _frame(metadata: dict[str, Any]) -> dict[str, int]:
    """A video's size: the metadata columns `width` and `height`, or else the usual one."""
    given = {side: str(metadata.get(side)) for side in _USUAL_FRAME}
    if all(re.fullmatch(r"[1-9]\d{0,5}", each) for each in given.values()):
        return {side: int(each) for side, each in given.items()}
    return _USUAL_FRAME


def _label(text: object) -> dict[str, list[str]]:
    return {"none": [str(text)]}


def _inert(value: object) -> dict[str, list[str]]:
    """A metadata value that stays plain text. A viewer takes one that begins with < for HTML."""
    return _label(f" {value}" if str(value).startswith("<") else value)
