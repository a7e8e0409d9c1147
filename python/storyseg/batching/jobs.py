"""From the inputs to a stream of jobs, less what earlier runs have done."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path

from storyseg.batching.ledger import Ledger
from storyseg.batching.work import Job
from storyseg.errors import InputError
from storyseg.reading import tdt2
from storyseg.reading.source import STANDARD_INPUT, read_documents
from storyseg.reading.walk import InputFile, walk

_CORPUS_EXTENSIONS = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
_SHARED_OUT_FROM = 100_000  # bytes; the lines of a smaller corpus file go to one worker


class Finder:
    """The files under the inputs, each with its real path."""

    def __init__(self, output: Path, include: Sequence[str]) -> None:
        self._output = os.path.join(os.path.realpath(output), "")
        self._include = [pattern.lower() for pattern in include]
        self._real_folder = lru_cache(256)(lambda path: os.path.join(os.path.realpath(path), ""))

    def files(self, inputs: Iterable[str | os.PathLike[str]]) -> Iterator[tuple[InputFile, str]]:
        for path in inputs:
            # A folder that cannot be listed is passed on as a file, to fail in its place.
            for file in tdt2.token_files(path) or walk(path, None):
                folder, separator, name = file.path.rpartition(os.sep)
                real = self._real_folder(folder + separator) + name
                wanted = not (self._include and file.in_folder) or any(
                    fnmatch(name.lower(), p) for p in self._include
                )
                if wanted and not real.startswith(self._output):
                    yield file, real


def jobs_for(file: InputFile, real_path: str, ledger: Ledger) -> Iterator[Job] | None:
    """None if there is nothing left to do for this file."""
    try:
        status = os.stat(file.path)
        stamp, size = f"{status.st_size} {status.st_mtime_ns}", status.st_size
        if stat.S_ISDIR(status.st_mode):
            os.scandir(file.path).close()
        error = None
    except (OSError, ValueError) as failure:
        stamp, size, error = "", 0, f"{file.path}: {getattr(failure, 'strerror', failure)}"
    if file.path == STANDARD_INPUT:
        error = "-: a batch cannot read standard input; for a list of paths, use --files-from -"
    key = os.fsencode(real_path)
    lines_done = ledger.claim(key, stamp)
    if lines_done is None:
        return None
    job = Job(file, key, stamp, size, error=error)
    is_large_corpus = size >= _SHARED_OUT_FROM and file.path.lower().endswith(_CORPUS_EXTENSIONS)
    return _line_jobs(job, lines_done) if is_large_corpus else iter([job])


def _line_jobs(whole: Job, lines_done: int) -> Iterator[Job]:
    held = None  # one behind, since only the next line shows that a job is not the last
    try:
        for document in read_documents(whole.file.path):
            if document.line is None or document.line > lines_done:
                if held:
                    yield held._replace(is_last=False)
                held = whole._replace(
                    document=document, size=len(document.data), is_first=not (held or lines_done)
                )
    except InputError as error:
        if held:
            yield held._replace(is_last=False)
        held = whole._replace(
            error=f"{whole.file.path}: {error}", is_first=not (held or lines_done)
        )
    if held:
        yield held
