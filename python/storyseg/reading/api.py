"""Reads the transcripts in a file or folder: `read`, `read_all` and `read_corpus`."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from storyseg.corpus import Programme
from storyseg.errors import InputError, UsageError, fail
from storyseg.options import from_keywords
from storyseg.reading.dispatch import transcripts_in, with_errors_yielded
from storyseg.reading.documents import Document, read_documents
from storyseg.reading.options import ReadOptions
from storyseg.reading.source import Outcome
from storyseg.sequences import flattened
from storyseg.storage.opening import Origin
from storyseg.storage.prefetch import fetched
from storyseg.storage.walk import InputFile, walk, without_extensions
from storyseg.transcript import Transcript

Unparsed: TypeAlias = "tuple[InputFile, Document] | InputError"
Corpora: TypeAlias = "str | os.PathLike[str] | Transcript | Iterable[Corpora]"

_CHAPTER_ENDINGS = (".chapters.vtt", ".chapters.json", ".chapters.txt", ".youtube.txt")
_MEDIA = r"(?i).*\.(?:mp[34]|m4a|wav|flac|ogg|opus|mkv|webm|mov|jpe?g|png|webp)"


def read(path: str | os.PathLike[str], **options: Any) -> Transcript:
    """Read the one transcript in a file.

    The format and the encoding are detected from the content, and the file may be gzipped.

    Args:
        path: A file, the URL of an object (`s3://`, `gs://` or `az://`), or `"-"` for standard
            input.
        **options: The reading options below. Most files need none.

    Keyword Args:
        input_format (str): The format, if it is detected wrongly: `ccextractor`, `csv`, `ctm`,
            `docx`, `html`, `json`, `scc`, `srt`, `stl`, `stm`, `tdt2`, `text`, `timedtext`, `tsv`,
            `ttml` or `vtt`. `text` reads any text file as prose.
        encoding (str): The name of a Python codec, such as `"cp1252"`, if accents come out wrong.
        time_unit (str): `"s"` or `"ms"`: the unit of times that a table or JSON gives as plain
            numbers. By default it follows from the format, the column's name or the pace of speech.
        offset (float | str): What the file's clock shows when the recording starts, in seconds or
            as a time such as `"10:00:00"`. It is subtracted from every time.

    Returns:
        The transcript. Its `warnings` list any cues that could not be read in full.

    Raises:
        InputError: The file cannot be read, is a folder, or holds several transcripts.
        UsageError: An option is unknown, or its value is not valid.
    """
    if isinstance(path, (str, os.PathLike)) and os.path.isdir(path):
        raise InputError(f"{path}: it is a folder: use storyseg.read_all")
    return only_one(read_all(path, **options), path)


def only_one(outcomes: Iterable[Outcome], name: object) -> Transcript:
    """The single transcript among the outcomes. Raises an InputError if there is not just one."""
    found = [fail(each) if isinstance(each, InputError) else each for each in islice(outcomes, 2)]
    if not found:
        raise InputError(f"{name}: it holds no transcript")
    if len(found) > 1:
        raise InputError(f"{name}: it holds several transcripts: use storyseg.read_all")
    return found[0]


def read_all(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[InputError], None] | None = None,
    **options: Any,
) -> Iterator[Transcript]:
    """Read every transcript in a file or under a folder, one at a time.

    Nothing is read until the result is iterated, so an archive of any size can be gone through.

    Args:
        path: A file, a folder, the URL of an object or prefix (`s3://`, `gs://` or `az://`), or
            `"-"` for standard input. A folder is read with its subfolders, in order of name.
            Hidden files and chapter files are skipped.
        on_error: A function that is called with the `InputError` of each file or transcript that
            cannot be read, after which reading goes on. By default the first error is raised.
        **options: `input_format`, `encoding`, `time_unit` and `offset`, as for `read`. They apply
            to every file.

    Yields:
        Each transcript. A corpus file, or a table of several recordings, gives more than one.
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


def unparsed(path: str | os.PathLike[str]) -> Iterator[Unparsed]:
    """Each document under a path, with its file, for a caller that parses on other CPU threads.

    Errors come in their place among the documents, so that the caller can report them in order.
    """
    errors: list[InputError] = []
    for file, content in _files_under(path, errors.append):
        yield from errors
        errors.clear()
        try:
            yield from ((file, document) for document in read_documents(content or file.path))
        except InputError as error:
            yield InputError(f"{file.path}: {error}")
    yield from errors


def _files_under(
    path: str | os.PathLike[str], on_error: Callable[[InputError], None]
) -> Iterator[tuple[InputFile, bytes | None]]:
    """Each input file, with its content if it is a remote object that was prefetched."""
    file = None
    for file, content in fetched(input_files(path, on_error), lambda file: file):
        yield file, content
    if file is None:
        on_error(InputError(f"{path}: the folder has no file to read"))


def read_corpus(path: str | os.PathLike[str], **options: Any) -> list[Programme]:
    """Read programmes together with their labels, for training or evaluation.

    The labels come from a corpus file's own fields, from TDT2's boundary files, or from a chapter
    file beside a transcript (for `ep1.srt`: `ep1.chapters.vtt`, `ep1.chapters.json`,
    `ep1.chapters.txt` or `ep1.youtube.txt`).

    Args:
        path: A corpus file, or any other file or folder that `read_all` takes.
        **options: `input_format`, `encoding`, `time_unit` and `offset`, as for `read`.

    Returns:
        The programmes. Each is a `Transcript` that also has `boundaries`, `kinds`, `titles` and
            `marks`. For a transcript without labels, `boundaries` is `None`.

    Raises:
        InputError: A file cannot be read, or its labels do not fit its transcript.
    """
    return [
        each
        if isinstance(each, Programme)
        else Programme(each.cues, each.id, each.source, each.warnings, date=each.date)
        for each in read_all(path, labels=True, marks=True, **options)
    ]


def as_transcripts(corpora: Corpora) -> list[Transcript]:
    """Read what `train` and `evaluate` take as a corpus: paths, transcripts or lists of them."""
    given = flattened(corpora, (Transcript,), "a corpus is a path, a Programme or a list of those")
    transcripts: list[Transcript] = []
    for each in given:
        transcripts += read_corpus(each) if isinstance(each, str) else [each]
    return transcripts


def input_files(
    path: str | os.PathLike[str], on_error: Callable[[InputError], None] | None
) -> Iterable[InputFile]:
    """The files to read under a path, without chapter files and TDT2's duplicate versions."""
    if os.path.isdir(path):
        from storyseg.reading.formats.tdt2 import token_files

        if tokens := token_files(path):
            return tokens
    return (
        each for each in walk(path, on_error) if not (each.in_folder and _is_chapters(each.path))
    )


def read_file(
    file: InputFile, options: ReadOptions, stream: Origin | None = None
) -> Iterator[Outcome]:
    """The transcripts and errors in one file. Give `stream` if it is already open or fetched."""
    documents = read_documents(file.path if stream is None else stream)
    found = (each for document in documents for each in transcripts_in(document, file, options))
    return with_errors_yielded(_with_chapters(found, file.path) if options.labels else found, file)


def _with_chapters(found: Iterator[Outcome], path: str) -> Iterator[Outcome]:
    """Label each unlabelled transcript with the chapter file that lies beside `path`, if any."""
    from storyseg.reading.formats import chapters

    if _labels_another(path):
        return
    names = (without_extensions(path) + ending for ending in _CHAPTER_ENDINGS)
    beside = next((name for name in names if name != path and os.path.isfile(name)), None)
    for each in found:
        if beside and isinstance(each, Transcript) and getattr(each, "boundaries", None) is None:
            each = chapters.labelled(each, beside)
        yield each


def _is_chapters(path: str) -> bool:
    """True for a chapter file. NAME.youtube.txt counts only if a transcript lies beside it, since
    otherwise it may be a transcript itself."""
    return path.endswith(_CHAPTER_ENDINGS[:-1]) or _labels_another(path)


def _labels_another(path: str) -> bool:
    """Whether this is a file of chapters with a transcript beside it."""
    stems = [path.removesuffix(each) for each in _CHAPTER_ENDINGS if path.endswith(each)]
    others = glob.glob(glob.escape(stems[0]) + ".*") if stems else []
    return any(
        not (each.endswith(_CHAPTER_ENDINGS) or re.fullmatch(_MEDIA, each)) for each in others
    )
