"""The text formats other than JSON, in the order in which a file is tested for them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from storyseg.reading import broadcast, captions, nist, tables, tagged, ttml
from storyseg.reading.options import ReadOptions
from storyseg.reading.plain import parse_plain
from storyseg.reading.recording import Recordings
from storyseg.reading.refusals import check_is_prose
from storyseg.reading.xml_tree import root_name


class Format(NamedTuple):
    names: tuple[str, ...]  # for --input-format
    recognises: Callable[[str], object]
    parse: Callable[[str, ReadOptions], Recordings]


def _is_prose(text: str) -> bool:
    check_is_prose(text)
    return True


FORMATS = (
    Format(("scc",), broadcast.is_scc, lambda text, _: broadcast.parse_scc(text)),
    Format(("ttml",), lambda text: root_name(text) == "tt", lambda text, _: ttml.parse_ttml(text)),
    Format(("timedtext",), tagged.is_timed_text, lambda text, _: tagged.parse_timed_text(text)),
    Format(("html",), tagged.is_podcast_page, lambda text, _: tagged.parse_podcast_page(text)),
    Format(("srt", "vtt"), captions.is_captions, lambda text, _: captions.parse_captions(text)),
    Format(("stm",), nist.is_stm, lambda text, _: nist.parse_stm(text)),
    Format(("ctm",), nist.is_ctm, lambda text, _: nist.parse_ctm(text)),
    Format(("csv", "tsv"), tables.is_table, tables.parse_table),
    Format(("text",), _is_prose, lambda text, _: {"": parse_plain(text)}),
)


def format_of(text: str, options: ReadOptions) -> Format:
    wanted = options.input_format
    return next(
        each for each in FORMATS if (wanted in each.names if wanted else each.recognises(text))
    )
