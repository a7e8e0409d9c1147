"""storyseg.export: turning stories that are already cut into results, to write in any format."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from storyseg.corpus import Programme
from storyseg.errors import InputError, fail
from storyseg.models import Model, load
from storyseg.options import from_keywords
from storyseg.reading.api import read_file
from storyseg.reading.options import ReadOptions
from storyseg.results.metadata import Metadata, as_metadata
from storyseg.results.saved import read_results
from storyseg.results.titlers import Titler, as_titler, retitled
from storyseg.segmentation import Segmentation, Story
from storyseg.sequences import flattened
from storyseg.transcript import Transcript

LABELS = "labels"  # a result's `model` when its boundaries come from a labelled corpus


def export(
    source: Any,
    *,
    retitle: bool = False,
    titler: Titler | str | None = None,
    metadata: Metadata | str | os.PathLike[str] | None = None,
    language: str | None = None,
    on_error: Callable[[InputError], None] | None = None,
    **reading: Any,
) -> Iterator[Segmentation]:
    """Load stories that are already cut, so that they can be written in another format.

    Nothing is cut again: boundaries, kinds and titles are kept, and a title is made only for a
    story that has none. Write each result with `Segmentation.write` or `Segmentation.render`. The
    formats `corpus` and `html` need a corpus as the source, since saved results hold no blocks.

    Args:
        source: The path of a labelled corpus, of saved results or of a batch's output folder; a
            `Programme`; a `Segmentation`; or a list of these.
        retitle: Whether to make a new title for every story.
        titler: What writes the new titles, in place of the built-in ones that are quoted from the
            text: `"local"`, a `ChatTitler`, or a function from a story's text to its title.
        metadata: The path of a CSV table with a column `id` or `source`. Its column `date` dates
            each result, and its other columns go into the result's `metadata`.
        language: The language of the text, such as `"de"`, for making titles and keywords. By
            default it is detected.
        on_error: Called with the `InputError` of each input that cannot be exported, after which
            the rest go on. By default the error is raised.
        **reading: The options of `storyseg.read_all`, such as `encoding`.

    Yields:
        A `Segmentation` for each transcript. The inputs are read lazily.
    """
    report, table = on_error or fail, as_metadata(metadata) if metadata else None
    read_options = from_keywords(ReadOptions, {**reading, "labels": True, "marks": True})
    writer = as_titler(titler)
    model = load("bayesseg").for_language(language)  # only its terms are used
    for item in _items(source, read_options):
        try:
            if isinstance(item, InputError):
                raise item
            convert = _from_result if isinstance(item, Segmentation) else _from_labels
            result, new_titles = convert(item, model, retitle)  # type: ignore[arg-type]
        except InputError as error:
            report(error)
            continue
        result = retitled(result, writer, new_titles) if writer else result
        yield table.applied(result) if table else result


def _items(
    source: Any, read_options: ReadOptions
) -> Iterator[Transcript | Segmentation | InputError]:
    expected = "export takes paths, programmes and results"
    for each in flattened(source, (Transcript, Segmentation), expected):
        if isinstance(each, str):
            yield from read_results(
                each, lambda file, stream: read_file(file, read_options, stream)
            )
        else:
            yield each


def _from_labels(
    programme: Transcript, model: Model, retitle: bool
) -> tuple[Segmentation, list[int]]:
    """A labelled programme as a result, with the numbers of the stories whose titles are new."""
    if not isinstance(programme, Programme) or programme.boundaries is None:
        raise InputError(f"{programme.label}: it has no boundaries to export: cut it with segment")
    result = model.describe(programme.with_marks(), programme.boundaries, programme.kinds or ())
    kinds = programme.kinds or [None] * len(result.stories)
    titles = (not retitle and programme.titles) or [None] * len(result.stories)
    stories = [
        replace(story.titled(title, "given"), kind=kind or "story")
        for story, kind, title in zip(result.stories, kinds, titles)
    ]
    new_titles = [at for at in range(len(stories)) if not _has_text(titles[at])]
    return replace(result, model=LABELS, model_digest="", stories=stories), new_titles


def _from_result(
    result: Segmentation, model: Model, retitle: bool
) -> tuple[Segmentation, list[int]]:
    """A saved result with its titles filled in, and the numbers of the stories that needed one."""
    stories = list(result.stories)
    new_titles = [at for at, story in enumerate(stories) if retitle or not _has_text(story.title)]
    if retitle and stories and not any(story.text for story in stories):
        raise InputError(f"{result.id}: it was saved without its text, so no title can be made")
    if new_titles and (titled := _with_new_titles(stories, model)):
        for at in new_titles:
            stories[at] = stories[at].titled(titled[at].title, "quoted")
    return replace(result, stories=stories), new_titles


def _with_new_titles(stories: Sequence[Story], model: Model) -> list[Story]:
    texts = Transcript.from_cues([story.text for story in stories], given_blocks=True)
    return model.describe(texts, range(1, len(stories)), [each.kind for each in stories]).stories


def _has_text(title: str | None) -> bool:
    return bool(title and title.strip())
