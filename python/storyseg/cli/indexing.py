"""The commands `index`, `search`, `threads` and `airtime`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any

import click

from storyseg.cli import shared
from storyseg.errors import UsageError
from storyseg.strings import printable

_FORMATS = ("table", "jsonl", "csv", "html")
_THREADS_SHOWN = {"table": 30, "html": 20_000}
_A_QUERY_MAY_BEGIN_WITH_A_DASH = {"ignore_unknown_options": True}
# These formats show a story's repeats under its first airing. To find the repeats, a search fetches
# many hits for each story that it will show.
_FOLDING_FORMATS = ("table", "html")
_HITS_FOR_A_STORY = 25


def _listing_options(*formats: str) -> Callable[[shared.Command], shared.Command]:
    """The filters and the output options of `search`, `threads` and `airtime`."""
    return shared.group(
        click.option(
            "--from",
            "since",
            metavar="DATE",
            help="Take only programmes from this day, month or year on, such as `2024-05-17` or `2024`.",
        ),
        click.option(
            "--to",
            "until",
            metavar="DATE",
            help="Take only programmes up to the end of this day, month or year.",
        ),
        click.option(
            "--where",
            multiple=True,
            metavar="COLUMN=VALUE",
            help="Take only programmes whose metadata has this value, such as `channel=BBC`."
            " Repeat it for other columns.",
        ),
        click.option(
            "-f",
            "--format",
            type=click.Choice(formats),
            help="The output format. By default it follows the extension of `--output`, or else is `table`.",
        ),
        shared.output_option,
        shared.force_option,
    )


_about_option = click.option(
    "--about",
    is_flag=True,
    help="Leave out passing mentions: each word of the query must be in the story's title, or be"
    " used three times and at least once in 200 words.",
)


@click.command()
@click.argument("results", nargs=-1, metavar="RESULTS...")
@click.option(
    "-o", "--output", required=True, metavar="INDEX", help="The index file to make or add to."
)
@shared.metadata_option
@click.option(
    "--remove",
    multiple=True,
    metavar="ID",
    help="Take the programme with this id out of the index. Repeat it for several.",
)
def index(results: tuple[str, ...], output: str, **options: Any) -> int:
    """Index stories for `search`, `threads` and `airtime`.

    RESULTS are output folders of `storyseg batch`, or the JSON Lines that `segment` and `live` write.
    With `--remove`, you need not give any.

    The index is one SQLite file. It holds the stories' text, marks those that are repeats, and
    links the reports of each news event into a thread. Run the command again to add what is new,
    and to replace a programme that was corrected, cut again or moved, or that has grown.
    """
    from storyseg.indexing import writer

    if not results and not options["remove"]:
        raise UsageError("give a batch's folder or files of results, or --remove")
    failures, path = shared.Failures(), shared.local_output(output) or output
    summary = writer.index(results, path, on_error=failures, progress=True, **options)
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
            shared.complain(f"warning: {count:,} of them {what}")
    if summary.unmatched:
        shared.complain(f"warning: {summary.unmatched}")
    return failures.status


@click.command(context_settings=_A_QUERY_MAY_BEGIN_WITH_A_DASH)
@click.argument("path", metavar="INDEX")
@click.argument("words", nargs=-1, required=True, metavar="QUERY")
@_listing_options(*_FORMATS, "edl")
@shared.fps_option
@click.option(
    "--limit",
    default=20,
    type=click.IntRange(1),
    metavar="N",
    help="The most stories to list. 20 by default.",
)
@click.option(
    "--other", is_flag=True, help="Also find adverts, headline lists, teasers and credits."
)
@_about_option
def search(path: str, words: tuple[str, ...], limit: int, other: bool, **options: Any) -> None:
    """Find stories in an index by their words.

    INDEX is a file made by `storyseg index`. A story matches if it has every word and every
    `"quoted phrase"` of the QUERY. `Iran OR Israel` finds either, and `Zelensk*` any ending.

    It lists the stories, best first, as a table, JSON Lines, CSV, a web page (`html`) or a clip list
    for a video editor (`edl`). The table and the page show a story's repeats under its first airing.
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
    """Say how many adverts and the like match the query, since the listing leaves them out."""
    from storyseg.indexing.finding import withheld

    filters = {name: options[name] for name in ("since", "until", "where")}
    if count := withheld(path, query, options.get("about", False), **filters):
        units = "1 advert or the like" if count == 1 else f"{count:,} adverts or the like"
        click.echo(printable(f"Left out for {query}: {units}; search --other shows them"), err=True)


@click.command(context_settings=_A_QUERY_MAY_BEGIN_WITH_A_DASH)
@click.argument("path", metavar="INDEX")
@click.argument("queries", nargs=-1, required=True, metavar="QUERY...")
@click.option(
    "--by",
    type=click.Choice(["day", "week", "month"]),
    default="day",
    help="The period over which to add up the time. `day` by default.",
)
@click.option(
    "--split",
    metavar="COLUMN",
    help="Give separate totals for each value of this metadata column, such as `channel`.",
)
@_about_option
@_listing_options(*_FORMATS)
def airtime(path: str, queries: tuple[str, ...], **options: Any) -> None:
    """Measure a subject's airtime by day, week or month.

    INDEX is a file made by `storyseg index`. Each QUERY is written as for `storyseg search` and is
    counted by itself. Put quotes around a query that has several words, as in `'tram OR bus'`.

    For each query and period, it lists the number of stories that match, their length, how much of
    that was repeats, and their share of the time of all stories. The format `html` draws a chart.
    A story counts whole, even for one passing mention, unless you give `--about`.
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
@_listing_options(*_FORMATS, "edl")
@shared.fps_option
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help="The most threads to list. By default 30 in a table, 20,000 in a web page, and else all.",
)
def threads(path: str, words: tuple[str, ...], limit: int | None, **options: Any) -> None:
    """List the news events in an index, each with its reports.

    A thread is the reports of one event, over days and channels. INDEX is a file made by
    `storyseg index`. With a QUERY, written as for `storyseg search`, only the threads of the stories
    that match are listed.

    The threads with the most airtime come first, as a table, JSON Lines, CSV, a web page (`html`) or
    a clip list for a video editor (`edl`).
    """
    from storyseg.indexing import finding, listings

    listing, query = _Listing(options, path), _query(words)
    found = finding.each_thread(path, query, limit=limit, **options)
    first = list(islice(found, 1))  # so that an error is raised before any output is written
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
    """Join the arguments into one query, with the quotation marks that the shell took off a phrase."""
    _refuse_options(words)
    if len(words) == 1:
        return words[0]
    return " ".join(f'"{word}"' if " " in word and '"' not in word else word for word in words)


def _refuse_options(words: tuple[str, ...]) -> None:
    """Catch a misspelt option. click lets it through, since a query may begin with a dash."""
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise UsageError(f"there is no option {word}")


class _Listing:
    """Where, and in which format, a command writes its listing.

    Making one removes the output options from the command's options, and turns `where` into a
    dictionary. What is left are keywords for the query.
    """

    def __init__(self, options: dict[str, Any], index: str) -> None:
        from storyseg.storage.files import check_output
        from storyseg.writing.edl import check_fps

        self._path = shared.local_output(options.pop("output"))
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
        with shared.opened_output(self._path, self._force) as file:
            file.writelines(parts)
            file.flush()
