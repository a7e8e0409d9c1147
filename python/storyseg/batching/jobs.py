"""From an input file to its jobs, less what earlier runs have done."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from pathlib import Path

import msgspec

from storyseg.batching.folder import OutputFolder
from storyseg.batching.messages import Job
from storyseg.batching.state.ledger import Entry
from storyseg.errors import InputError
from storyseg.reading.documents import Document, read_documents
from storyseg.results.ids import name_within
from storyseg.storage.files import digest_of
from storyseg.storage.opening import STANDARD_INPUT
from storyseg.storage.walk import InputFile

_CORPUS_EXTENSIONS = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
_SHARED_OUT_FROM = 100_000  # bytes; the lines of a smaller corpus file go to one worker


class Planner:
    def __init__(self, folder: OutputFolder, has_titler: bool) -> None:
        self._folder, self._ledger, self._has_titler = folder, folder.ledger, has_titler
        self._has_annotations = folder.annotations.are_any()  # from earlier runs

    def jobs_for(self, file: InputFile, real_path: str) -> Iterator[Job] | None:
        """None if there is nothing left to do for this file."""
        key, ledger, formats = os.fsencode(real_path), self._ledger, self._folder.additions
        known = ledger.entry(key)
        if known.run == ledger.run:  # it was given twice
            return None
        if file.version:
            ledger.note_listed(key)
        size, seen, error = self._examined(file, known)
        is_same = known.has_content_of(seen) and known.formats == formats
        is_lacking = known.failed or (known.lacks_titles and self._has_titler)
        if is_same and known.finished and not is_lacking:
            if known.stamp != seen.stamp:
                ledger.set_entry(key, known._replace(stamp=seen.stamp, content=seen.content))
            return None
        ledger.set_entry(key, known._replace(run=ledger.run))
        whole = Job(file, key, seen._replace(run=ledger.run, formats=formats), size, error=error)
        lines_done = known.lines_done if is_same and not known.finished else 0
        jobs = _line_jobs(whole, lines_done) if _is_large_corpus(file, size) else iter([whole])
        return map(self._with_history, jobs) if known.run or self._has_annotations else jobs

    def _with_history(self, job: Job) -> Job:
        name = _name_of_line(job.document, job.file) if job.document else None
        return job._replace(
            annotations=self._folder.annotations.earlier(job.key, job.entry.content, name),
            had_words=self._ledger.names_with_words(job.key, name),
        )

    def _examined(self, file: InputFile, known: Entry) -> tuple[int, Entry, str | None]:
        """Its size, its stamp and content, and what is wrong with it."""
        if file.version:
            return file.size, Entry(stamp=file.version, content=file.version.encode()), None
        if file.path == STANDARD_INPUT:
            advice = "for a list of paths, use --files-from -"
            return 0, Entry(), f"-: a batch cannot read standard input; {advice}"
        try:
            status = os.stat(file.path)
            if stat.S_ISDIR(status.st_mode):
                os.scandir(file.path).close()
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            # On Windows a stamp can stay through a change, since its ctime is that of creation.
            content = known.content if stamp == known.stamp and os.name != "nt" else None
            # A new file's digest is left to its worker, unless it may have moved with annotations.
            is_needed = known.stamp or self._has_annotations
            if not content and (is_needed or _is_large_corpus(file, status.st_size)):
                content = digest_of(Path(file.path))
        except (OSError, ValueError) as failure:
            return 0, Entry(), f"{file.path}: {getattr(failure, 'strerror', failure)}"
        return status.st_size, Entry(stamp=stamp, content=content), None


def _is_large_corpus(file: InputFile, size: int) -> bool:
    return size >= _SHARED_OUT_FROM and file.path.lower().endswith(_CORPUS_EXTENSIONS)


class _Line(msgspec.Struct):
    id: str | int


def _name_of_line(document: Document, file: InputFile) -> str | None:
    """The name that its transcript will have within the file; None if it is the whole file."""
    if document.line is None:
        return None
    try:
        return name_within(str(msgspec.json.decode(document.data, type=_Line).id), file.path)
    except msgspec.ValidationError:
        return str(document.line)
    except (ValueError, RecursionError):  # only the reader can tell
        return None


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
