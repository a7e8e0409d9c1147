"""The commands `index`, `search` and `threads`."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from storyseg.cli.shared import (
    Failures,
    complain,
    force_option,
    group,
    local_output,
    metadata_option,
)
from storyseg.errors import UsageError

_FORMATS = ("table", "jsonl", "csv", "html")
_THREADS_SHOWN = {"table": 30, "html": 20_000}
_A_QUERY_MAY_BEGIN_WITH_A_DASH = {"ignore_unknown_options": True}

listing_options = group(
    click.option(
        "--from", "since", metavar="DATE", help="The first day, month or year, such as 2024-05-17."
    ),
    click.option("--to", "until", metavar="DATE", help="The last, which is included."),
    click.option(
        "--where", multiple=True, metavar="COLUMN=VALUE", help="Only programmes with this metadata."
    ),
    click.option(
        "-f",
        "--format",
        type=click.Choice(_FORMATS),
        help="By default from the extension of --output, else table.",
    ),
    click.option("-o", "--output", type=click.Path(), help="Write here and not to stdout."),
    force_option,
)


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
@listing_options
@click.option("--limit", default=20, type=click.IntRange(1), metavar="N", help="20 by default.")
@click.option("--other", is_flag=True, help="Also adverts, headline lists, teasers and credits.")
def search(path: str, words: tuple[str, ...], **options: Any) -> None:
    """Find the stories that have all the words and "phrases" of a query, best first."""
    from storyseg.indexing import finding, listings

    listing, query = _Listing(options, path), _query(words)
    hits = finding.search(path, query, **options)
    listing.write(listings.hits_as(listing.format, hits, query))
    if not hits:
        click.echo("No story matches", err=True)


@click.command(context_settings=_A_QUERY_MAY_BEGIN_WITH_A_DASH)
@click.argument("path", metavar="INDEX")
@click.argument("words", nargs=-1, metavar="[QUERY]")
@listing_options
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
    listing.write(listings.threads_as(listing.format, shown, query))
    if next(found, None):
        click.echo("There are more threads; --limit shows them", err=True)


def _query(words: tuple[str, ...]) -> str:
    """A shell takes the quotation marks off a phrase that stands among other words."""
    if len(words) == 1:
        return words[0]
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise UsageError(f"there is no option {word}")
    return " ".join(f'"{word}"' if " " in word and '"' not in word else word for word in words)


class _Listing:
    """Takes the options on output out of a command's other ones, and readies its `where`."""

    def __init__(self, options: dict[str, Any], index: str) -> None:
        from storyseg.storage.files import check_output

        self._path: Path | None = local_output(options.pop("output"))
        self._force = options.pop("force")
        if self._path:
            check_output(self._path, [index], self._force)
        suffix = self._path.suffix[1:].lower() if self._path else ""
        self.format = options.pop("format") or (suffix if suffix in _FORMATS else "table")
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
