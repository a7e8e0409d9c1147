"""What a worker is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from storyseg.batching.state.annotations import Annotation
from storyseg.batching.state.ledger import Entry
from storyseg.batching.state.shards import Draft
from storyseg.reading.documents import Document
from storyseg.storage.walk import InputFile


class Job(NamedTuple):
    """A file, or one line of a large corpus file."""

    file: InputFile
    key: bytes  # the file's real path, by which later runs know it
    entry: Entry  # the file's row in the ledger once the job is done
    size: int
    document: Document | None = None  # the line, already read
    is_first: bool = True  # whether it is the file's first job, counting those of a stopped run
    is_last: bool = True
    error: str | None = None  # set if the file failed before it reached a worker
    # These two come from earlier runs, and know a transcript by its `name_within` the file.
    annotations: Mapping[str, Annotation] = {}
    had_words: Container[str] = ()


class Record(NamedTuple):
    """What the ledger needs to know of one result."""

    id: str
    name: str  # see results.ids.name_within
    stories: int
    words: int
    has_warnings: bool
    lacks_titles: bool  # the titler failed on some of its stories
    annotation: Annotation
    files: list[bytes | None]  # the content in each of Formats.of_files, or None if that failed
    is_not_english: bool  # the local titler skipped it for that reason


class Outcome(NamedTuple):
    """What a worker made of one job."""

    records: list[Record]
    errors: list[str]  # why the file, or a transcript in it, gave no record
    format_errors: Sequence[str] = ()  # why each of the records' missing `files` failed
    content: bytes | None = None  # the digest of the job's file
    draft: Draft | None = None  # the shard with the records of this job's whole chunk
