"""storyseg.batch: one code path for this machine's cores and for a cluster."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, TypeAlias

from storyseg.batching.folder import OutputFolder
from storyseg.batching.jobs import Finder, jobs_for
from storyseg.batching.pool import LocalPool, Pool
from storyseg.batching.shards import JsonLinesShards, ParquetShards
from storyseg.batching.summary import Meter, Summary
from storyseg.batching.tree import Tree
from storyseg.batching.work import Job, Outcome, Work
from storyseg.batching.worker import Lost
from storyseg.errors import StorysegError, UsageError
from storyseg.models import Model, load
from storyseg.options import Options
from storyseg.progress import Progress
from storyseg.reading.options import ReadOptions
from storyseg.writing.formats import FORMATS, Output

PathLike: TypeAlias = "str | os.PathLike[str]"


def batch(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike,
    model: Model | PathLike | None = None,
    *,
    format: str = "jsonl",
    text: bool = True,
    skip_other: bool = False,
    include: Sequence[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float = 300,
    progress: bool = False,
    **options: Any,
) -> Summary:
    """Segment files, folders and corpus files into `output`, or resume doing so.

    Shards go to `stories/`. A `format` of `segment` adds a folder with a file for each transcript.
    `inputs` may be a lazy stream. `include` holds patterns such as *.srt for the files in folders.
    A file that takes over `timeout` seconds fails. Takes the options of read and Model.segment.
    """
    began, summary = time.monotonic(), Summary()
    inputs = [inputs] if isinstance(inputs, (str, os.PathLike)) else inputs
    if not 0 < timeout < 1e6:
        raise UsageError(f"the timeout must be a positive number of seconds, not {timeout}")
    if scheduler and workers:
        raise UsageError("a cluster has its own workers: give a scheduler or a number of workers")
    reporter = Progress(progress)
    given = load(model).for_language(language := options.pop("language", None))
    how = Output("jsonl" if format == "parquet" else format, text, skip_other)
    shards = ParquetShards(text) if format == "parquet" else JsonLinesShards()
    tree = (
        None if how.format == "jsonl" else Tree(Path(output, format), FORMATS[format].extensions[0])
    )
    reading, segmenting = _split(options)
    finder = Finder(Path(output), [include] if isinstance(include, str) else include)
    try:
        with ExitStack() as stack:
            folder = stack.enter_context(closing(OutputFolder(Path(output), shards, tree)))
            used = folder.model_to_use(given, keep_stored=model is None and language is None)
            if model is None and used is not given:
                reporter.say(
                    f"Resuming with the model stored in {output}: {used.name}, {used.digest}"
                )
            model_path = os.path.abspath(folder.model_path)
            work = Work(os.getcwd(), model_path, used.name, used.digest, reading, how, segmenting)
            folder.begin(_settings(work, format), used)
            pool = stack.enter_context(closing(_pool(workers, scheduler, reporter)))
            everything = finder.files(inputs) if isinstance(inputs, Sequence) else None
            meter = stack.enter_context(closing(Meter(summary, everything)))
            stack.enter_context(reporter.watching(meter.status))
            jobs = _jobs(finder, inputs, folder, summary)
            _collect(pool.map(work, jobs, lambda job: job.size, timeout), folder, summary)
            summary.failed = folder.ledger.failed_files()
    except sqlite3.Error as error:
        raise StorysegError(f"{output}: cannot keep the record of this run: {error}") from None
    summary.seconds = time.monotonic() - began
    return summary


def _split(options: dict[str, Any]) -> tuple[ReadOptions, dict[str, Any]]:
    """Those for reading, and those for segmenting."""
    reading = {f.name: options.pop(f.name) for f in fields(ReadOptions) if f.name in options}
    return ReadOptions(**reading), {
        **asdict(Options(**options)),
        "marks": reading.get("marks", False),
    }


def _settings(work: Work, format: str) -> dict[str, Any]:
    """Everything that a result depends on, besides its file."""
    return {
        "model digest": work.model_digest,
        "format": format,
        "text": work.output.text,
        "skip_other": work.output.skip_other,
        **work.options,
        **asdict(work.reading),
    }


def _pool(workers: int | None, scheduler: str | None, reporter: Progress) -> Pool:
    if scheduler is None:
        return LocalPool(workers)
    from storyseg.batching.cluster import DaskPool

    return DaskPool(scheduler, reporter.say)


def _jobs(
    finder: Finder, inputs: Iterable[PathLike], folder: OutputFolder, summary: Summary
) -> Iterator[Job]:
    for file, real_path in finder.files(inputs):
        jobs = jobs_for(file, real_path, folder.ledger)
        summary.skipped += jobs is None
        yield from jobs or ()


def _collect(results: Iterable[tuple[Job, Any]], folder: OutputFolder, summary: Summary) -> None:
    has_failed = False  # the file that is coming in
    for job, result in results:
        if not isinstance(result, Outcome):
            line = f"line {job.document.line}: " if job.document and job.document.line else ""
            result = Outcome(
                [],
                [f"{job.file.path}: {line}{result.cause if isinstance(result, Lost) else result}"],
            )
        folder.add(job, result)
        summary.transcripts += len(result.records)
        summary.words += sum(record.words for record in result.records)
        summary.with_warnings += sum(record.has_warnings for record in result.records)
        has_failed = has_failed or bool(result.errors)
        if job.is_last:
            summary.files, summary.failed, has_failed = (
                summary.files + 1,
                summary.failed + has_failed,
                False,
            )
