"""From the inputs to a stream of jobs, less what earlier runs have done."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path

from storyseg import remote
from storyseg.batching.ledger import Entry, Ledger
from storyseg.batching.work import Job
from storyseg.errors import InputError
from storyseg.files import digest_of
from storyseg.reading import tdt2
from storyseg.reading.source import STANDARD_INPUT, read_documents
from storyseg.reading.walk import InputFile, walk

_CORPUS_EXTENSIONS = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
_SHARED_OUT_FROM = 100_000  # bytes; the lines of a smaller corpus file go to one worker


class Finder:
    """The files under the inputs, each with its real path."""

    def __init__(self, output: str, include: Sequence[str]) -> None:
        self._real_folder = lru_cache(256)(_real_folder)
        self.output = self._real_folder(output)
        self._include = [pattern.lower() for pattern in include]

    def files(self, inputs: Iterable[str | os.PathLike[str]]) -> Iterator[tuple[InputFile, str]]:
        """A walk from above the output folder does not enter it."""
        for path in inputs:
            is_folder = os.path.isdir(path) or remote.is_remote(path)
            is_above = is_folder and not self._real_folder(os.fspath(path)).startswith(self.output)
            # A folder that cannot be listed is passed on as a file, to fail in its place.
            for file in tdt2.token_files(path) or walk(path, None):
                name = os.path.basename(file.path)
                real = self._real_folder(file.path.removesuffix(name)) + name
                wanted = not (self._include and file.in_folder) or any(
                    fnmatch(name.lower(), p) for p in self._include
                )
                if wanted and not (is_above and real.startswith(self.output)):
                    yield file, real


def _real_folder(path: str) -> str:
    return (
        path.rstrip("/") + "/"
        if remote.is_remote(path)
        else os.path.join(os.path.realpath(path), "")
    )


def jobs_for(file: InputFile, real_path: str, ledger: Ledger, formats: int) -> Iterator[Job] | None:
    """None if there is nothing left to do for this file. For `formats`, see Entry."""
    key = os.fsencode(real_path)
    known = ledger.entry(key)
    if known.run == ledger.run:  # it was given twice
        return None
    if file.version:
        ledger.note_listed(key)
    size, seen, error = _examined(file, known)
    is_unchanged = (
        seen.content == known.content if known.content else seen.first_stamp == known.stamp
    )
    is_same = seen.content is not None and is_unchanged and known.formats == formats
    if is_same and known.finished and not known.failed:
        if known.stamp != seen.stamp:
            ledger.set_entry(key, known._replace(stamp=seen.stamp, content=seen.content))
        return None
    ledger.set_entry(key, known._replace(run=ledger.run))
    job = Job(file, key, seen._replace(run=ledger.run, formats=formats), size, error=error)
    lines_done = known.lines_done if is_same and not known.finished else 0
    return _line_jobs(job, lines_done) if _is_large_corpus(file, size) else iter([job])


def _is_large_corpus(file: InputFile, size: int) -> bool:
    return size >= _SHARED_OUT_FROM and file.path.lower().endswith(_CORPUS_EXTENSIONS)


def _examined(file: InputFile, known: Entry) -> tuple[int, Entry, str | None]:
    """Its size, its stamp and content, and what is wrong with it. A new file's digest is left to its worker."""
    path = file.path
    if file.version:
        return file.size, Entry(stamp=file.version, content=file.version.encode()), None
    if path == STANDARD_INPUT:
        return (
            0,
            Entry(),
            "-: a batch cannot read standard input; for a list of paths, use --files-from -",
        )
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            os.scandir(path).close()
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        # On Windows a stamp can stay through a change, since its ctime is that of creation.
        content = known.content if stamp == known.stamp and os.name != "nt" else None
        if not content and (known.stamp or _is_large_corpus(file, status.st_size)):
            content = digest_of(Path(path))
    except (OSError, ValueError) as failure:
        return 0, Entry(), f"{path}: {getattr(failure, 'strerror', failure)}"
    return status.st_size, Entry(stamp=stamp, content=content), None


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
