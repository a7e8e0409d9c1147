"""Hits and threads as a table, JSON Lines, a spreadsheet or a page."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from storyseg.indexing.finding import Row
from storyseg.strings import printable
from storyseg.writing.documents import csv_rows
from storyseg.writing.page import page
from storyseg.writing.text import clock, json_line

_PAGES = Path(__file__).with_name("pages")
_HIT_COLUMNS = (
    "id",
    "first_block",
    "date",
    "start",
    "end",
    "kind",
    "title",
    "snippet",
    "link",
    "thread",
)
_THREAD_COLUMNS = ("thread", "title", "first_date", "last_date", "seconds", "stories")


def hits_as(format: str, hits: list[Row], query: str) -> Iterator[bytes]:
    if format == "jsonl":
        yield from map(json_line, hits)
    elif format == "csv":
        own = list(dict.fromkeys(name for hit in hits for name in hit["metadata"]))
        rows = ([*map(hit.get, _HIT_COLUMNS), *map(hit["metadata"].get, own)] for hit in hits)
        yield csv_rows([[*_HIT_COLUMNS, *own], *rows]).encode()
    elif format == "html":
        yield page(_PAGES, ["stories.js", "hits.js"], f"Stories: {query}", {"hits": hits}).encode()
    else:
        yield "\n".join(map(_hit_lines, hits)).encode()


def _hit_lines(hit: Row) -> str:
    start = None if hit["start"] is None else clock(hit["start"])
    thread = hit["thread"] and f"thread {hit['thread']}"
    facts = filter(None, [(hit["date"] or "")[:10], hit["id"], start, thread or hit["kind"]])
    lines = filter(None, [" · ".join(facts), hit["snippet"], hit["link"]])
    return "\n    ".join(map(printable, [hit["title"] or "Untitled", *lines])) + "\n"


def threads_as(format: str, threads: Iterable[Row], query: str | None) -> Iterator[bytes]:
    if format == "jsonl":
        yield from map(json_line, threads)
    elif format == "csv":
        yield csv_rows([_THREAD_COLUMNS]).encode()
        for thread in threads:
            yield csv_rows(
                [[*map(thread.get, _THREAD_COLUMNS[:-1]), len(thread["stories"])]]
            ).encode()
    elif format == "html":
        title = f"Threads: {query}" if query else "Threads"
        yield page(_PAGES, ["stories.js", "threads.js"], title, {"threads": list(threads)}).encode()
    else:
        yield _thread_line("thread", "first", "last", "stories", "airtime", "title")
        for thread in threads:
            days = ((thread[name] or "")[:10] for name in ("first_date", "last_date"))
            airtime = clock(thread["seconds"]) if thread["seconds"] else ""
            yield _thread_line(
                thread["thread"], *days, len(thread["stories"]), airtime, thread["title"] or ""
            )


def _thread_line(*cells: object) -> bytes:
    return printable("{:>6}  {:10}  {:10}  {:>7}  {:>8}  {}".format(*cells)).encode() + b"\n"
