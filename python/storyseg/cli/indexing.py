"""The commands `index`, `search`, `threads` and `airtime`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from storyseg.cli.shared import (
    Command,
    Failures,
    complain,
    force_option,
    group,
    local_output,
    metadata_option,
)
from storyseg.errors import UsageError
from storyseg.strings import printable

_FORMATS = ("table", "jsonl", "csv", "html")
_THREADS_SHOWN = {"table": 30, "html": 20_000}
_A_QUERY_MAY_BEGIN_WITH_A_DASH = {"ignore_unknown_options": True}

_FOLDING_FORMATS, _HITS_FOR_A_STORY = ("table", "html"), 25  # so that its repeats are among them


def listing_options(*formats: str) -> Callable[[Command], Command]:
    return group(
        click.option(
            "--from",
            "since",
            metavar="DATE",
            help="The first day, month or year, such as 2024-05-17.",
        ),
        click.option("--to", "until", metavar="DATE", help="The last, which is included."),
        click.option(
            "--where",
            multiple=True,
            metavar="COLUMN=VALUE",
            help="Only programmes with this metadata.",
        ),
        click.option(
            "-f",
            "--format",
            type=click.Choice(formats),
            help="By default from the extension of --output, else table.",
        ),
        click.option("-o", "--output", type=click.Path(), help="Write here and not to stdout."),
        force_option,
    )


about_option = click.option(
    "--about", is_flag=True, help="Only stories with the words in their title, or again and again."
)
fps_option = click.option("--fps", metavar="RATE", help="Of an EDL. 25 by default.")


@click.command()
@click.argument("results", nargs=-1, metavar="RESULTS...")
@click.option(
    "-o", "--output", required=True, metavar="INDEX", help="The SQLite file to make or add to."
)
@metadata_option
@click.option("--remove", multiple=True, metavar="ID", help="Take this programme out.")
def index(results: tuple[str, ...], output: str, **options: Any) -> int:
    """Make results searchable, and link them into threads. RESULTS are batch folders or JSON Lines.

    Run it again to add what is new, and to replace a programme that was corrected, cut again or
    moved, or that has grown.
    """
    from storyseg.indexing import writer

    if not results and not options["remove"]:
        raise UsageError("give a batch's folder or files of results, or --remove")
    failures = Failures()
    summary = writer.index(
        results, local_output(output) or output, on_error=failures, progress=True, **options
    )
    click.echo(str(summary), err=True)
    for count, what in (
        (summary.undated, "have no date; --metadata gives them one"),
        (summary.without_text, "have no text, so only their titles and keywords can be found"),
        (
            summary.renamed,
            "have the id of a programme with another text, date or channel, so both stay and they"
            " go by their source; --remove takes one out",
        ),
        (summary.lesser, "hold less of a programme than the index has, so that stays as it is"),
    ):
        if count:
            complain(f"warning: {count:,} of them {what}")
    if summary.unmatched:
        complain(f"warning: {summary.unmatched}")
    return failures.status


@click.command(context_settings=_A_QUERY_MAY_BEGIN_WITH_A_DASH)
@click.argument("path", metavar="INDEX")
@click.argument("words", nargs=-1, required=True, metavar="QUERY")
@listing_options(*_FORMATS, "edl")
@fps_option
@click.option("--limit", default=20, type=click.IntRange(1), metavar="N", help="20 by default.")
@click.option("--other", is_flag=True, help="Also adverts, headline lists, teasers and credits.")
@about_option
def search(path: str, words: tuple[str, ...], limit: int, other: bool, **options: Any) -> None:
    """Find the stories that have all the words and "phrases" of a query, best first.

    OR joins two of them, and a * stands for any ending.
    """
    from storyseg.indexing import finding, listings

    listing, query = _Listing(options, path), _query(words)
    folds = listing.format in _FOLDING_FORMATS
    most = limit * _HITS_FOR_A_STORY if folds else limit
    found = finding.search(path, query, other=other, limit=most + 1, **options)
    found = listings.with_repeats_folded(found) if folds else found
    hits = found[:limit]
    if listing.format == "edl":
        listing.write([listings.clip_list(query, hits, listing.fps)])
    else:
        listing.write(listings.hits_as(listing.format, hits, query))
    if not hits:
        _say_that_none_matches(path, query, options)
    if len(found) > limit:
        click.echo("There are more stories; --limit shows them", err=True)
    if not other:
        _say_what_is_withheld(path, query, options)


def _say_that_none_matches(path: str, query: str, options: dict[str, Any]) -> None:
    from storyseg.indexing.finding import why_none

    parts = f"No story matches {query}", *why_none(path, query, options["where"])
    click.echo(printable("; ".join(parts)), err=True)


def _say_what_is_withheld(path: str, query: str, options: dict[str, Any]) -> None:
    from storyseg.indexing.finding import withheld

    filters = {name: options[name] for name in ("since", "until", "where")}
    if count := withheld(path, query, options.get("about", False), **filters):
        units = "1 advert or the like" if count == 1 else f"{count:,} adverts or the like"
        click.echo(printable(f"Left out for {query}: {units}; search --other shows them"), err=True)


@click.command(context_settings=_A_QUERY_MAY_BEGIN_WITH_A_DASH)
@click.argument("path", metavar="INDEX")
@click.argument("queries", nargs=-1, required=True, metavar="QUERY...")
@click.option(
    "--by", type=click.Choice(["day", "week", "month"]), default="day", help="day by default."
)
@click.option("--split", metavar="COLUMN", help="Count each value of this metadata column apart.")
@about_option
@listing_options(*_FORMATS)
def airtime(path: str, queries: tuple[str, ...], **options: Any) -> None:
    """The time spent on each query, with its repeats and its share of what was recorded.

    A story counts whole, even for one passing mention, unless you give --about.
    """
    from storyseg.indexing import airtime, listings

    _refuse_options(queries)
    if "OR" in queries:
        raise UsageError("each QUERY is counted by itself, so quote one with OR: 'Iran OR Israel'")
    listing = _Listing(options, path)
    if listing.format == "edl":
        raise UsageError("airtime makes no clip list; search and threads do")
    rows = airtime.airtime(path, queries, examples=listing.format == "html", **options)
    listing.write(listings.airtime_as(listing.format, rows, options["by"], options["about"]))
    for query in queries:
        if not any(row["stories"] for row in rows if row["query"] == query):
            _say_that_none_matches(path, query, options)
        _say_what_is_withheld(path, query, options)
    if any(row["stories"] and not row["seconds"] for row in rows):
        click.echo("Some of these stories have no times, and so add no airtime", err=True)


@click.command(context_settings=_A_QUERY_MAY_BEGIN_WITH_A_DASH)
@click.argument("path", metavar="INDEX")
@click.argument("words", nargs=-1, metavar="[QUERY]")
@listing_options(*_FORMATS, "edl")
@fps_option
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help="By default 30 in a table, 20,000 in a page, and else all.",
)
def threads(path: str, words: tuple[str, ...], limit: int | None, **options: Any) -> None:
    """List the news events, each with its reports, by their airtime."""
    from itertools import chain, islice

    from storyseg.indexing import finding, listings

    listing, query = _Listing(options, path), _query(words)
    found = finding.each_thread(path, query, limit=limit, **options)
    first = list(islice(found, 1))  # so that a fault comes before any output
    shown = islice(chain(first, found), limit or _THREADS_SHOWN.get(listing.format))
    if listing.format == "edl":
        stories = (story for thread in shown for story in thread["stories"])
        listing.write([listings.clip_list(query or "Threads", stories, listing.fps)])
    else:
        listing.write(listings.threads_as(listing.format, shown, query))
    if query and not first:
        _say_that_none_matches(path, query, options)
    if query:
        _say_what_is_withheld(path, query, options)
    if next(found, None):
        click.echo("There are more threads; --limit shows them", err=True)


def _query(words: tuple[str, ...]) -> str:
    """A shell takes the quotation marks off a phrase that stands among other words."""
    if len(words) == 1:
        return words[0]
    _refuse_options(words)
    return " ".join(f'"{word}"' if " " in word and '"' not in word else word for word in words)


def _refuse_options(words: tuple[str, ...]) -> None:
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise UsageError(f"there is no option {word}")


class _Listing:
    """Takes the options on output out of a command's other ones, and readies its `where`."""

    def __init__(self, options: dict[str, Any], index: str) -> None:
        from storyseg.storage.files import check_output
        from storyseg.writing.edl import check_fps

        self._path: Path | None = local_output(options.pop("output"))
        self._force = options.pop("force")
        if self._path:
            check_output(self._path, [index], self._force)
        suffix = self._path.suffix[1:].lower() if self._path else ""
        self.format = options.pop("format") or (suffix if suffix in (*_FORMATS, "edl") else "table")
        self.fps = options.pop("fps", None)
        check_fps(self.fps, self.format)
        if not all("=" in each for each in options["where"]):
            raise UsageError("--where takes COLUMN=VALUE")
        options["where"] = dict(each.split("=", 1) for each in options["where"])

    def write(self, parts: Iterable[bytes]) -> None:
        if self._path is None:
            sys.stdout.buffer.writelines(parts)
            sys.stdout.buffer.flush()
            return
        from storyseg.storage.replacing import output_file

        with output_file(self._path, self._force) as file:
            file.writelines(parts)
