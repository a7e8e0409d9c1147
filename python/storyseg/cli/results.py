"""Writing results, for `segment` and `export`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from storyseg.cli.shared import (
    Failures,
    complain,
    force_option,
    group,
    local_output,
    writing_options,
)
from storyseg.errors import InputError, UsageError

if TYPE_CHECKING:
    from storyseg.segmentation import Segmentation

output_options = group(
    click.option(
        "-f",
        "--format",
        metavar="NAME",
        help="table, jsonl, vtt, podcast, youtube, ffmetadata, audacity, edl, pbcore, iiif, csv, markdown,"
        " corpus or html. By default from the extension of --output, else table.",
    ),
    click.option("-o", "--output", type=click.Path(), help="Write here and not to stdout."),
    force_option,
    writing_options,
    click.option(
        "--media", metavar="FILE_OR_URL", help="The recording, for html, iiif and pbcore."
    ),
    click.option("--fps", metavar="RATE", help="The frame rate of an EDL. 25 by default."),
)


class Destination:
    """Takes the options of `output_options` out of a command's other ones, and checks them."""

    def __init__(
        self, options: dict[str, Any], inputs: Iterable[str | None], may_be_folder: bool = False
    ) -> None:
        from storyseg.storage.files import check_output
        from storyseg.writing.formats import Output, format_for

        self._path = local_output(options.pop("output"))
        self._force, format, media = (options.pop(name) for name in ("force", "format", "media"))
        self._inputs = list(filter(None, [*inputs, media]))
        self._may_be_folder = may_be_folder and bool(self._path) and not self._path.is_file()  # type: ignore[union-attr]
        if self._path and not (may_be_folder and self._path.is_dir()):
            check_output(self._path, self._inputs, self._force)
        format = format or (format_for(self._path) if self._path else "table")
        if media and format == "html":
            from storyseg.writing.review import media_url

            media = media_url(media, self._path)
        self._how = Output(
            format, not options.pop("no_text"), options.pop("skip_other"), media, options.pop("fps")
        )

    def write(self, results: Iterator[Segmentation], failures: Failures) -> None:
        how, path = self._how, self._path
        ahead = list(islice(results, 1 if how.holds_many else 2))
        results = chain(ahead, results)
        if path and self._may_be_folder and (path.is_dir() or (len(ahead) > 1 and not path.suffix)):
            self._write_each(results, path, failures)
        elif len(ahead) > 1:
            raise UsageError(
                f"the format {how.format} holds one transcript: for several, use storyseg batch, or export with -o FOLDER"
            )
        elif ahead:  # else an earlier output is worth more than an empty one
            with self._opened(path) as file:
                for result in results:
                    file.write(how.render(result, is_first=result is ahead[0]))
                    file.flush()

    def _write_each(
        self, results: Iterator[Segmentation], folder: Path, failures: Failures
    ) -> None:
        from storyseg.results.ids import possible_ids
        from storyseg.storage.files import check_output
        from storyseg.writing.tree import name_in_tree

        taken: set[str] = set()  # in lower case, since some file systems ignore case
        uses = Counter[str]()
        for result in results:
            uses[result.id] += 1
            ids = possible_ids(result.id, None, first_number=max(uses[result.id], 2))
            id = next(each for each in ids if each.casefold() not in taken)
            taken.add(id.casefold())
            path = folder / name_in_tree(self._how.format, id)
            try:
                content = self._how.render(result)
                check_output(
                    path, (each for each in self._inputs if Path(each).is_file()), self._force
                )
                with self._opened(path) as file:
                    file.write(content)
            except (InputError, UsageError) as error:
                failures(error)

    def _opened(self, path: Path | None) -> AbstractContextManager[BinaryIO]:
        if path is None:
            return nullcontext(sys.stdout.buffer)
        from storyseg.storage.replacing import output_file

        return output_file(path, self._force)


def with_warnings_shown(results: Iterable[Segmentation]) -> Iterator[Segmentation]:
    from storyseg.segmentation import NOT_ENGLISH

    said: set[str] = set()
    for result in results:
        for warning in result.warnings:
            if warning != NOT_ENGLISH or warning not in said:
                complain(f"{result.label}: warning: {warning}")
        said |= {NOT_ENGLISH} & set(result.warnings)
        yield result
