"""Writing hits, threads and airtime as a table, JSON Lines, CSV, a web page or a clip list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from storyseg.errors import InputError
from storyseg.indexing.rows import Row
from storyseg.strings import counted, printable
from storyseg.writing import edl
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
_THREAD_COLUMNS = (
    "thread",
    "title",
    "first_date",
    "last_date",
    "seconds",
    "stories",
    "seconds_without_repeats",
)
_AIRTIME_COLUMNS = ("query", "period", "group", "stories", "seconds", "repeat_seconds", "share")
_REPEATS_NAMED = 5


def hits_as(format: str, hits: list[Row], query: str) -> Iterator[bytes]:
    """Render hits. For `table` and `html`, they must come from `with_repeats_folded`."""
    if format == "jsonl":
        yield from map(json_line, hits)
    elif format == "csv":
        metadata_columns = list(dict.fromkeys(name for hit in hits for name in hit["metadata"]))
        rows = (
            [
                *map(hit.get, _HIT_COLUMNS),
                *map(hit["metadata"].get, metadata_columns),
                *map((hit["repeat_of"] or {}).get, ("id", "first_block")),
            ]
            for hit in hits
        )
        header = [*_HIT_COLUMNS, *metadata_columns, "repeat_of_id", "repeat_of_first_block"]
        yield csv_rows([header, *rows]).encode()
    elif format == "html":
        yield page(_PAGES, ["stories.js", "hits.js"], f"Stories: {query}", {"hits": hits}).encode()
    else:
        yield "\n".join(map(_hit_lines, hits)).encode()


def with_repeats_folded(hits: list[Row]) -> list[Row]:
    """Merge the airings of each report into one hit: the earliest, with the others as `repeats`.

    It is ranked where the best of them was.
    """
    reports: dict[tuple[str, int], list[Row]] = {}
    for hit in hits:
        first = hit["repeat_of"] or hit
        reports.setdefault((first["id"], first["first_block"]), []).append(hit)
    # The original goes first. "~" sorts after any date, so undated airings go last.
    in_order = (
        sorted(airings, key=lambda hit: (bool(hit["repeat_of"]), hit["date"] or "~"))
        for airings in reports.values()
    )
    return [first | {"repeats": repeats} for first, *repeats in in_order]


def clip_list(name: str, stories: Iterable[Row], fps: str | None) -> bytes:
    def event(story: Row) -> edl.Event:
        if story["start"] is None or story["end"] is None:
            raise InputError(
                f"{story['id']} has no times, which a clip list needs; --where or --from may leave it out"
            )
        clip = edl.clip_name(story["id"], story["metadata"])
        return edl.Event(clip, story["start"], story["end"], story["title"] or "Untitled")

    return edl.edl(name, map(event, stories), fps).encode()


def _place(hit: Row) -> list[str]:
    start = None if hit["start"] is None else clock(hit["start"])
    return list(filter(None, [(hit["date"] or "")[:10], hit["id"], start]))


def _hit_lines(hit: Row) -> str:
    thread = hit["thread"] and f"thread {hit['thread']}"
    original = hit["repeat_of"] and f"a repeat of {hit['repeat_of']['id']}"
    facts = filter(None, [*_place(hit), thread or hit["kind"], original])
    lines = [" · ".join(facts), hit["snippet"], hit["link"]]
    lines += [f"again: {' · '.join(_place(each))}" for each in hit["repeats"][:_REPEATS_NAMED]]
    if more := hit["repeats"][_REPEATS_NAMED:]:
        lines.append(f"and {counted(len(more), 'more repeat')}")
    lines = list(filter(None, lines))
    return "\n    ".join(map(printable, [hit["title"] or "Untitled", *lines])) + "\n"


def threads_as(format: str, threads: Iterable[Row], query: str | None) -> Iterator[bytes]:
    if format == "jsonl":
        yield from map(json_line, threads)
    elif format == "csv":
        yield csv_rows([_THREAD_COLUMNS]).encode()
        for thread in threads:
            cells = thread | {"stories": len(thread["stories"])}
            yield csv_rows([map(cells.get, _THREAD_COLUMNS)]).encode()
    elif format == "html":
        title = f"Threads: {query}" if query else "Threads"
        yield page(_PAGES, ["stories.js", "threads.js"], title, {"threads": list(threads)}).encode()
    else:
        yield _thread_line("thread", "first", "last", "stories", "airtime", "no repeats", "title")
        for thread in threads:
            days = ((thread[name] or "")[:10] for name in ("first_date", "last_date"))
            times = (
                clock(thread[name]) if thread["seconds"] else ""
                for name in ("seconds", "seconds_without_repeats")
            )
            yield _thread_line(
                thread["thread"], *days, len(thread["stories"]), *times, thread["title"] or ""
            )


def _thread_line(*cells: object) -> bytes:
    line = "{:>6}  {:10}  {:10}  {:>7}  {:>8}  {:>10}  {}".format(*cells)
    return f"{printable(line)}\n".encode()


def airtime_as(format: str, rows: list[Row], by: str, about: bool) -> Iterator[bytes]:
    if format == "jsonl":
        yield from map(json_line, rows)
    elif format == "csv":
        yield csv_rows(
            [_AIRTIME_COLUMNS, *(map(row.get, _AIRTIME_COLUMNS) for row in rows)]
        ).encode()
    elif format == "html":
        title = f"Airtime: {', '.join(dict.fromkeys(row['query'] for row in rows))}"
        data = {"rows": rows, "by": by, "about": about}
        yield page(_PAGES, ["stories.js", "airtime.js"], title, data).encode()
    else:
        yield _airtime_table([row for row in rows if row["stories"]], by).encode()


def _airtime_table(rows: list[Row], by: str) -> str:
    table = [[by, "stories", "airtime", "repeats", "share", "query"]] + [
        [
            row["period"] or "undated",
            str(row["stories"]),
            clock(row["seconds"]),
            clock(row["repeat_seconds"]),
            f"{row['share']:.1%}",
            printable(" · ".join(filter(None, (row["query"], row["group"])))),
        ]
        for row in rows
    ]
    return "".join("{:10}  {:>7}  {:>8}  {:>8}  {:>6}  {}\n".format(*cells) for cells in table)
