"""Where and how `segment` and `export` write their results."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from storyseg.cli import shared
from storyseg.errors import InputError, UsageError

if TYPE_CHECKING:
    from storyseg.segmentation import Segmentation

output_options = shared.group(
    click.option(
        "-f",
        "--format",
        metavar="NAME",
        help="The output format: table, jsonl, vtt, podcast, youtube, ffmetadata, audacity, edl,"
        " pbcore, iiif, csv, markdown, corpus, html. By default it follows the extension of"
        " `--output`, or else is `table`.",
    ),
    shared.output_option,
    shared.force_option,
    shared.content_options,
    click.option(
        "--media",
        metavar="FILE_OR_URL",
        help="The audio or video that the output is to play or name, for the formats edl, pbcore,"
        " iiif, html. By default, the `media` column of `--metadata`.",
    ),
    shared.fps_option,
)


class Destination:
    """Stdout, a file, or a folder that gets a file for each result.

    Making one removes the `output_options` from a command's options, and checks them before any
    work is done.
    """

    def __init__(
        self, options: dict[str, Any], inputs: Iterable[str | None], may_be_folder: bool = False
    ) -> None:
        from storyseg.storage.files import check_output
        from storyseg.writing.formats import Output

        given = options.pop("output")
        self._path = path = shared.local_output(given, may_be_folder)
        self._force = options.pop("force")
        self._inputs = list(filter(None, [*inputs, options["media"]]))
        self._is_folder = self._may_become_folder = False
        if may_be_folder and path and not path.is_file():
            self._is_folder = path.is_dir() or given.endswith(("/", os.sep))
            self._may_become_folder = not path.suffix  # if there are too many results for one file
        if path and not self._is_folder:
            check_output(path, self._inputs, self._force)
        how = shared.take(options, "format", "media", "skip_other", "fps")
        self._output = Output.for_path(path, text=not options.pop("no_text"), **how)

    def write(self, results: Iterable[Segmentation], failures: shared.Failures) -> None:
        """Write the results, and show their warnings on stderr."""
        output, results = self._output, _with_warnings_shown(results)
        ahead = list(islice(results, 1 if output.holds_many else 2))
        results, needs_many_files = chain(ahead, results), len(ahead) > 1
        if self._path and (self._is_folder or (needs_many_files and self._may_become_folder)):
            self._write_each(results, self._path, failures)
        elif needs_many_files:
            raise UsageError(
                f"the format {output.format} holds one transcript: for several, use storyseg batch, or export with -o FOLDER"
            )
        elif ahead:  # with no result, an earlier output is kept, and not replaced by an empty one
            with shared.opened_output(self._path, self._force) as file:
                for number, result in enumerate(results):
                    file.write(output.render(result, is_first=number == 0))
                    file.flush()

    def _write_each(
        self, results: Iterator[Segmentation], folder: Path, failures: shared.Failures
    ) -> None:
        from storyseg.results.ids import possible_ids
        from storyseg.storage.files import check_output
        from storyseg.writing.tree import name_in_tree

        input_files = [each for each in self._inputs if Path(each).is_file()]
        taken: set[str] = set()  # in lower case, since some file systems ignore case
        uses = Counter[str]()
        for result in results:
            uses[result.id] += 1
            ids = possible_ids(result.id, None, first_number=max(uses[result.id], 2))
            id = next(each for each in ids if each.casefold() not in taken)
            taken.add(id.casefold())
            path = folder / name_in_tree(self._output.format, id)
            try:
                content = self._output.render(result)
                check_output(path, input_files, self._force)
                with shared.opened_output(path, self._force) as file:
                    file.write(content)
            except (InputError, UsageError) as error:
                failures(error)


def _with_warnings_shown(results: Iterable[Segmentation]) -> Iterator[Segmentation]:
    from storyseg.segmentation import NOT_ENGLISH

    has_said_not_english = False  # that warning is given once in a run
    for result in results:
        for warning in result.warnings:
            if not (warning == NOT_ENGLISH and has_said_not_english):
                shared.complain(f"{result.label}: warning: {warning}")
        has_said_not_english |= NOT_ENGLISH in result.warnings
        yield result
