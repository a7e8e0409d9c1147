"""Formats that carry the transcript's text: a spreadsheet, a document and a corpus line."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from storyseg.arrays import offsets_of
from storyseg.native import core
from storyseg.segmentation import Segmentation, Story
from storyseg.strings import one_line, printable
from storyseg.transcript import Mark
from storyseg.writing.text import clock

_CSV_COLUMNS = "id story start end first_word word_count kind title keywords confidence".split()
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]").match
# Where a spreadsheet expects semicolons, it starts a new cell at one even inside our quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>#|~&$]")
# The place of the sign that would make a paragraph a list, or the line above it a heading.
_MARKDOWN_OPENING = re.compile(r"(?=[-+=])|\d{1,9}(?=[.)](?: |$))").match
_PARAGRAPH_WORDS = 90


def csv_rows(rows: Iterable[Iterable[Any]]) -> str:
    """Rows as CSV, in which no cell can run as a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def _inert(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula."""
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(text))
    return f"'{text}" if _FORMULA(text) else text


def _csv_columns(text: bool) -> list[str]:
    return [*_CSV_COLUMNS, "text"] if text else _CSV_COLUMNS


def csv_header(text: bool) -> str:
    return csv_rows([_csv_columns(text)])


def spreadsheet(result: Segmentation, text: bool) -> str:
    records = (
        {**story.to_dict(), "id": result.id, "story": number, "keywords": ", ".join(story.keywords)}
        for number, story in enumerate(result.stories, 1)
    )
    return csv_rows([record[name] for name in _csv_columns(text)] for record in records)


def markdown(result: Segmentation, text: bool) -> str:
    parts = [f"# {_escaped(result.id)}"]
    for number, story in enumerate(result.stories, 1):
        parts.append(f"## {_escaped(story.title or f'Part {number}')}")
        facts = []
        if story.start is not None and story.end is not None:
            facts.append(f"{clock(story.start)}–{clock(story.end)}")
        if story.kind == "other":
            facts.append("not a story")
        if facts:
            parts.append(f"*{', '.join(facts)}*")
        if text:
            parts += map(_escaped, _paragraphs(story, result.analysis))
    return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    """One paragraph that Markdown shows as it is, and makes no link of."""
    text = _MARKDOWN_SIGN.sub(r"\\\g<0>", one_line(text))
    if opening := _MARKDOWN_OPENING(text):
        text = f"{opening[0]}\\{text[opening.end() :]}"
    return text.replace("://", "\\://").replace("www.", "www\\.")


def _span_of(story: Story, analysis: core.Analysis) -> tuple[int, int]:
    """A story's first block and the one after its last, as indices into the analysis's blocks."""
    first = int(analysis.blocks.numbers.searchsorted(story.first_block))
    return first, int(analysis.edges[analysis.edges.searchsorted(first, "right")])


def _paragraphs(story: Story, analysis: core.Analysis | None) -> list[str]:
    """A story's text, split where the file marks a break and where a paragraph grows long."""
    if analysis is None:
        return [story.text]
    blocks, (first, end) = analysis.blocks, _span_of(story, analysis)
    edges, offsets, marks = [first], blocks.word_offsets.data, blocks.marks.data
    for block in range(first + 1, end):
        length = offsets[block] - offsets[edges[-1]]
        if length and (marks[block] or length >= _PARAGRAPH_WORDS):
            edges.append(block)
    return [blocks.text(*span) for span in pairwise([*edges, end])]


def corpus_record(result: Segmentation) -> dict[str, Any]:
    """The result as a labelled programme, which `train` and `evaluate` take."""
    if not result.stories:
        return {"id": result.id, "blocks": [], "boundaries": []}
    analysis = result.required_analysis()
    spans = [_span_of(story, analysis) for story in result.stories]
    kept = [block for span in spans for block in range(*span)]
    blocks = _block_records(analysis.blocks)
    record = {
        "id": result.id,
        **({"date": result.date} if result.date else {}),
        "blocks": [blocks[block] for block in kept],
        "boundaries": offsets_of([end - first for first, end in spans])[1:-1].tolist(),
        "kinds": [story.kind for story in result.stories],
        "titles": [story.title for story in result.stories],
    }
    marks = np.flatnonzero(analysis.blocks.marks[kept] == Mark.STORY).tolist()
    return record | ({"marks": marks} if marks else {})


def _block_records(blocks: core.Blocks) -> list[dict[str, Any]]:
    records: list[dict[str, Any]] = [{"text": blocks.text(at, at + 1)} for at in range(len(blocks))]
    if blocks.starts is not None and blocks.ends is not None:
        for record, start, end in zip(records, blocks.starts.tolist(), blocks.ends.tolist()):
            record |= {"start": start, "end": end}
    for index, record in enumerate(records):
        if speaker := blocks.speaker(index):
            record["speaker"] = speaker
    return records
