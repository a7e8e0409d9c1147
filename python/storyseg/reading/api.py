"""From paths to transcripts."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias, cast

from storyseg.corpus import Programme
from storyseg.errors import InputError, UsageError, fail
from storyseg.options import from_keywords
from storyseg.reading.dispatch import transcripts_in
from storyseg.reading.documents import Document, read_documents
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import Outcome
from storyseg.sequences import flattened
from storyseg.storage.opening import Origin
from storyseg.storage.prefetch import fetched
from storyseg.storage.walk import InputFile, walk, without_extensions
from storyseg.transcript import Transcript

Corpora: TypeAlias = "str | os.PathLike[str] | Transcript | Iterable[Corpora]"

_CHAPTER_ENDINGS = (".chapters.vtt", ".chapters.json", ".chapters.txt", ".youtube.txt")
_MEDIA = r"(?i).*\.(?:mp[34]|m4a|wav|flac|ogg|opus|mkv|webm|mov|jpe?g|png|webp)"


def read(path: str | os.PathLike[str], **options: Any) -> Transcript:
    """The transcript in a file. Takes the options of `read_all`."""
    if isinstance(path, (str, os.PathLike)) and os.path.isdir(path):
        raise InputError(f"{path}: it is a folder: use storyseg.read_all")
    return only_one(read_all(path, **options), path)


def only_one(outcomes: Iterable[Transcript | InputError], name: object) -> Transcript:
    found = [fail(each) if isinstance(each, InputError) else each for each in islice(outcomes, 2)]
    if len(found) != 1:
        raise InputError(
            f"{name}: it holds {'several transcripts: use storyseg.read_all' if found else 'no transcript'}"
        )
    return found[0]


def read_all(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[InputError], None] | None = None,
    **options: Any,
) -> Iterator[Transcript]:
    """Lazily, every transcript in a file or under a folder. `-` is standard input.

    With `on_error`, what cannot be read is passed to it, and reading goes on.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise UsageError(
            f"this takes a path, not a {type(path).__name__}: for what is in memory, use Transcript.from_cues"
        )
    report, how = on_error or fail, from_keywords(ReadOptions, options)
    for file, content in _files_under(path, report):
        for item in read_file(file, how, content):
            if isinstance(item, InputError):
                report(item)
            else:
                yield item


def unparsed(
    path: str | os.PathLike[str], on_error: Callable[[InputError], None]
) -> Iterator[tuple[InputFile, Document]]:
    """The first half of `read_all`, for a caller that parses the documents on other threads."""
    for file, content in _files_under(path, on_error):
        try:
            yield from ((file, document) for document in read_documents(content or file.path))
        except InputError as error:
            on_error(InputError(f"{file.path}: {error}"))


def _files_under(
    path: str | os.PathLike[str], on_error: Callable[[InputError], None]
) -> Iterator[tuple[InputFile, bytes | None]]:
    """Each with its content, if that has been fetched."""
    file = None
    for file, content in fetched(input_files(path, on_error), lambda file: file):
        yield file, content
    if file is None:
        on_error(InputError(f"{path}: the folder has no file to read"))


def read_corpus(path: str | os.PathLike[str], **options: Any) -> list[Programme]:
    """The programmes of a corpus file, with their labels. Other files come unlabelled."""
    return [
        each
        if isinstance(each, Programme)
        else Programme(each.cues, each.id, each.source, each.warnings, date=each.date)
        for each in read_all(path, labels=True, marks=True, **options)
    ]


def as_transcripts(corpora: Corpora) -> list[Transcript]:
    """A corpus in whatever form `train` and `evaluate` are given it."""
    given = flattened(corpora, (Transcript,), "a corpus is a path, a Programme or a list of those")
    return [
        one for each in given for one in (read_corpus(each) if isinstance(each, str) else [each])
    ]


def input_files(
    path: str | os.PathLike[str], on_error: Callable[[InputError], None] | None
) -> Iterable[InputFile]:
    """As `walk`, less the files in a folder that only label or repeat another."""
    if os.path.isdir(path):
        from storyseg.reading.formats.tdt2 import token_files

        if tokens := token_files(path):
            return tokens
    return (
        each for each in walk(path, on_error) if not (each.in_folder and _is_chapters(each.path))
    )


def read_file(
    file: InputFile, options: ReadOptions, stream: Origin | None = None
) -> Iterator[Transcript | InputError]:
    """From `stream`, if the file is already open or fetched."""
    try:
        found = (
            each
            for document in read_documents(stream or file.path)
            for each in transcripts_in(document, file, options)
        )
        yield from _with_chapters(found, file.path) if options.labels else found
    except InputError as error:
        yield InputError(f"{file.path}: {error}")


def _with_chapters(found: Iterator[Outcome], path: str) -> Iterator[Outcome]:
    """A transcript without labels takes those of the chapters beside it."""
    from storyseg.reading.formats import chapters

    if _labels_another(path):
        return
    names = (without_extensions(path) + ending for ending in _CHAPTER_ENDINGS)
    beside = next((name for name in names if name != path and os.path.isfile(name)), None)
    for each in found:
        is_bare = isinstance(each, Transcript) and getattr(each, "boundaries", None) is None
        yield chapters.labelled(cast(Transcript, each), beside) if beside and is_bare else each


def _is_chapters(path: str) -> bool:
    """Without a transcript beside it, NAME.youtube.txt may well be one."""
    return path.endswith(_CHAPTER_ENDINGS[:-1]) or _labels_another(path)


def _labels_another(path: str) -> bool:
    """Whether this is a file of chapters with a transcript beside it."""
    stems = [path.removesuffix(each) for each in _CHAPTER_ENDINGS if path.endswith(each)]
    others = glob.glob(glob.escape(stems[0]) + ".*") if stems else []
    return any(
        not (each.endswith(_CHAPTER_ENDINGS) or re.fullmatch(_MEDIA, each)) for each in others
    )
