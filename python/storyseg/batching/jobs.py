"""Turning each input file into jobs, leaving out what earlier runs have done."""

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
_LARGE_CORPUS_BYTES = 100_000  # from this size on, each line of a corpus file is a job of its own


class Planner:
    """Decides from the ledger which work is left for each input file."""

    def __init__(self, folder: OutputFolder, has_titler: bool) -> None:
        self._folder, self._ledger, self._has_titler = folder, folder.ledger, has_titler
        self._has_annotations = folder.annotations.are_any()  # from earlier runs

    def jobs_for(self, file: InputFile, real_path: str) -> Iterator[Job] | None:
        """The jobs for a file, or None if there is nothing left to do for it."""
        key, ledger, additions = (
            os.fsencode(real_path),
            self._ledger,
            self._folder.formats.additions,
        )
        known = ledger.entry(key)
        if known.run == ledger.run:  # it was given twice
            return None
        if file.version:  # it comes from an object store's listing
            ledger.note_listed(key)
        size, seen, error = self._examine(file, known)
        is_same = known.has_content_of(seen) and known.format_additions == additions
        needs_retry = known.failed or (known.lacks_titles and self._has_titler)
        if is_same and known.finished and not needs_retry:
            if known.stamp != seen.stamp:
                ledger.set_entry(key, known._replace(stamp=seen.stamp, content=seen.content))
            return None
        ledger.set_entry(key, known._replace(run=ledger.run))
        whole = Job(
            file, key, seen._replace(run=ledger.run, format_additions=additions), size, error=error
        )
        lines_done = known.lines_done if is_same and not known.finished else 0
        jobs = _line_jobs(whole, lines_done) if _is_large_corpus(file, size) else iter([whole])
        return map(self._with_history, jobs) if known.run or self._has_annotations else jobs

    def _with_history(self, job: Job) -> Job:
        """The job, with what earlier runs knew of its transcripts."""
        name = _name_of_line(job.document, job.file) if job.document else None
        return job._replace(
            annotations=self._folder.annotations.earlier(job.key, job.entry.content, name),
            had_words=self._ledger.names_with_words(job.key, name),
        )

    def _examine(self, file: InputFile, known: Entry) -> tuple[int, Entry, str | None]:
        """Return a file's size, an Entry with its stamp and digest, and any error in reading it."""
        if file.version:
            return file.size, Entry(stamp=file.version, content=file.version.encode()), None
        if file.path == STANDARD_INPUT:
            advice = "for a list of paths, use --files-from -"
            return 0, Entry(), f"-: a batch cannot read standard input; {advice}"
        try:
            status = os.stat(file.path)
            if stat.S_ISDIR(status.st_mode):
                os.scandir(file.path).close()  # raises the error that kept it from being walked
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            # On Windows ctime is the time of creation, so an edit can leave the stamp as it was.
            content = known.content if stamp == known.stamp and os.name != "nt" else None
            # Hashing a new file is left to its worker, unless the digest is needed now to find the
            # annotations that the file had under another path.
            is_needed = known.stamp or self._has_annotations
            if not content and (is_needed or _is_large_corpus(file, status.st_size)):
                content = digest_of(Path(file.path))
        except (OSError, ValueError) as failure:
            return 0, Entry(), f"{file.path}: {getattr(failure, 'strerror', failure)}"
        return status.st_size, Entry(stamp=stamp, content=content), None


def _is_large_corpus(file: InputFile, size: int) -> bool:
    return size >= _LARGE_CORPUS_BYTES and file.path.lower().endswith(_CORPUS_EXTENSIONS)


class _Line(msgspec.Struct):
    id: str | int


def _name_of_line(document: Document, file: InputFile) -> str | None:
    """The `name_within` of the transcript on a corpus line, or None if it is not known yet."""
    if document.line is None:
        return None
    try:
        return name_within(str(msgspec.json.decode(document.data, type=_Line).id), file.path)
    except msgspec.ValidationError:  # a line without an id is named by its number
        return str(document.line)
    except (ValueError, RecursionError):  # it is not plain JSON, so it is left to the reader
        return None


def _line_jobs(whole: Job, lines_done: int) -> Iterator[Job]:
    """Split the job for a corpus file into one for each line after `lines_done`."""
    held = None  # each job is held back until the next line shows that it is not the last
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
