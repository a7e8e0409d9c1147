"""The text formats other than JSON, in the order in which a file is tested for them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from storyseg.reading import captions, nist, scc, tables, ttml
from storyseg.reading.options import ReadOptions
from storyseg.reading.plain import parse_plain
from storyseg.reading.recording import Recordings
from storyseg.reading.refusals import check_is_prose


class Format(NamedTuple):
    names: tuple[str, ...]  # for --input-format
    recognises: Callable[[str], object]
    parse: Callable[[str, ReadOptions], Recordings]


def _is_prose(text: str) -> bool:
    check_is_prose(text)
    return True


FORMATS = (
    Format(("scc",), scc.is_scc, lambda text, _: scc.parse_scc(text)),
    Format(("ttml",), ttml.is_ttml, lambda text, _: ttml.parse_ttml(text)),
    Format(("srt", "vtt"), captions.is_captions, lambda text, _: captions.parse_captions(text)),
    Format(("stm",), nist.is_stm, lambda text, _: nist.parse_stm(text)),
    Format(("ctm",), nist.is_ctm, lambda text, _: nist.parse_ctm(text)),
    Format(("csv", "tsv"), tables.is_table, tables.parse_table),
    Format(("text",), _is_prose, lambda text, _: {"": parse_plain(text)}),
)


def parse_text(text: str, options: ReadOptions) -> Recordings:
    wanted = options.input_format
    chosen = next(
        each for each in FORMATS if (wanted in each.names if wanted else each.recognises(text))
    )
    return chosen.parse(text, options)
