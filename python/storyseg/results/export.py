"""Stories that are already cut, as results that can be written in any format."""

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

LABELS = "labels"  # what stands for the model, where people set the boundaries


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
    """Lazily, the stories of a labelled corpus, saved results or a batch's folder, never cut again.

    `source` is a path, a Programme, a Segmentation or a list of those. A title is made only where
    there is none, or everywhere with `retitle`. Takes the options of `read_all`.
    """
    report, table = on_error or fail, as_metadata(metadata) if metadata else None
    how = from_keywords(ReadOptions, {**reading, "labels": True, "marks": True})
    writer = as_titler(titler)
    model = load("bayesseg").for_language(language)  # only its terms are used
    for item in _items(source, how):
        try:
            if isinstance(item, InputError):
                raise item
            convert = _from_result if isinstance(item, Segmentation) else _from_labels
            result, made = convert(item, model, retitle)  # type: ignore[arg-type]
        except InputError as error:
            report(error)
            continue
        result = retitled(result, writer, made) if writer else result
        yield table.applied(result) if table else result


def _items(source: Any, how: ReadOptions) -> Iterator[Transcript | Segmentation | InputError]:
    expected = "export takes paths, programmes and results"
    for each in flattened(source, (Transcript, Segmentation), expected):
        if isinstance(each, str):
            yield from read_results(each, lambda file, stream: read_file(file, how, stream))
        else:
            yield each


def _from_labels(
    programme: Transcript, model: Model, retitle: bool
) -> tuple[Segmentation, list[int]]:
    """With the numbers of the stories whose titles are new."""
    if not isinstance(programme, Programme) or programme.boundaries is None:
        raise InputError(f"{programme.label}: it has no boundaries to export: cut it with segment")
    result = model.describe(programme.with_marks(), programme.boundaries, programme.kinds or ())
    kinds = programme.kinds or [None] * len(result.stories)
    titles = (not retitle and programme.titles) or [None] * len(result.stories)
    stories = [
        replace(story.titled(title, "given"), kind=kind or "story")
        for story, kind, title in zip(result.stories, kinds, titles)
    ]
    made = [at for at in range(len(stories)) if not _is_given(titles[at])]
    return replace(result, model=LABELS, model_digest="", stories=stories), made


def _from_result(
    result: Segmentation, model: Model, retitle: bool
) -> tuple[Segmentation, list[int]]:
    stories = list(result.stories)
    made = [at for at, story in enumerate(stories) if retitle or not _is_given(story.title)]
    if retitle and stories and not any(story.text for story in stories):
        raise InputError(f"{result.id}: it was saved without its text, so no title can be made")
    named = _named_afresh(stories, model) if made else []
    for at in made if named else ():
        stories[at] = stories[at].titled(named[at].title, "quoted")
    return replace(result, stories=stories), made


def _named_afresh(stories: Sequence[Story], model: Model) -> list[Story]:
    texts = Transcript.from_cues([story.text for story in stories], given_blocks=True)
    return model.describe(texts, range(1, len(stories)), [each.kind for each in stories]).stories


def _is_given(title: str | None) -> bool:
    return bool(title and title.strip())
