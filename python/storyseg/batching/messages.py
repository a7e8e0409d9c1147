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
    entry: Entry  # what the ledger is to say of it
    size: int
    document: Document | None = None  # the line, already read
    is_first: bool = True  # of this file's jobs, over all runs
    is_last: bool = True
    error: str | None = None  # met before the job could be handed out
    # From earlier runs, by each transcript's name within the file:
    annotations: Mapping[str, Annotation] = {}
    had_words: Container[str] = ()


class Record(NamedTuple):
    """What the ledger needs to know of one result."""

    id: str
    name: str  # within its file
    stories: int
    words: int
    has_warnings: bool
    lacks_titles: bool  # the titler failed on some of its stories
    annotation: Annotation
    documents: list[bytes | None]  # in each format that is a file for each transcript, if it can be
    is_not_english: bool = False  # so the local titler left it alone


class Outcome(NamedTuple):
    records: list[Record]
    errors: list[str]  # of what gave no record
    format_errors: Sequence[str] = ()  # of the documents that are None
    content: bytes | None = None  # the digest of the job's file
    draft: Draft | None = None  # holds the records of all the jobs that were done with this one
