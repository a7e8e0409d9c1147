"""storyseg.batch: one code path for this machine's cores and for a cluster."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, fields
from typing import Any, TypeAlias

from storyseg.batching.folder import OutputFolder
from storyseg.batching.jobs import Finder, jobs_for
from storyseg.batching.pool import LocalPool, Pool
from storyseg.batching.shards import SHARD_FORMATS, shards_of
from storyseg.batching.summary import Meter, Summary
from storyseg.batching.work import Job, Outcome, Work
from storyseg.batching.worker import Lost
from storyseg.errors import InputError, StorysegError, UsageError
from storyseg.models import Model, load
from storyseg.options import Options, from_keywords
from storyseg.progress import Progress
from storyseg.reading.metadata import Metadata
from storyseg.reading.options import ReadOptions
from storyseg.titling import Titler
from storyseg.writing.formats import Output

PathLike: TypeAlias = "str | os.PathLike[str]"


def batch(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike,
    model: Model | PathLike | None = None,
    *,
    format: str | Sequence[str] = (),
    text: bool = True,
    skip_other: bool = False,
    include: Sequence[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float = 300,
    prune: bool = False,
    force: bool = False,
    progress: bool = False,
    titler: Titler | None = None,
    metadata: PathLike | None = None,
    **options: Any,
) -> Summary:
    """Segment files, folders and corpus files into `output`, or resume doing so. Either may be s3://.

    Shards go to `stories/`. Each `format` of `segment` adds a folder with a file for each transcript.
    `prune` removes the results whose input is gone, and `force` replaces edited files.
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
    formats = [format] if isinstance(format, str) else list(format)
    for name in formats:  # before anything is written
        shards_of(name, text) if name in SHARD_FORMATS else Output(name, text, skip_other)
    reading, segmenting = _split(options)
    output, table = os.fspath(output), Metadata(metadata) if metadata else None
    finder = Finder(output, [include] if isinstance(include, str) else include)
    try:
        with ExitStack() as stack:
            folder = stack.enter_context(closing(OutputFolder(output, force, reporter.say)))
            folder.take_formats(formats, text)
            used = folder.model_to_use(
                given, model is None and language is None, model in (None, given.name)
            )
            if not used.is_same_as(given):
                reporter.say(
                    f"Resuming with the model stored in {output}: {used.name}, {used.digest}"
                )
            outputs = tuple(Output(name, text, skip_other) for name in ("jsonl", *folder.trees))
            shards = tuple(name for name in folder.formats if name in SHARD_FORMATS)
            work = Work(
                os.getcwd(),
                finder.output,
                used.name,
                used.digest,
                reading,
                shards,
                outputs,
                segmenting,
                titler,
                table.path if table else None,
            )
            folder.begin(_settings(work), used, table)
            pool = stack.enter_context(closing(_pool(workers, scheduler, reporter)))
            everything = finder.files(inputs) if isinstance(inputs, Sequence) else None
            meter = stack.enter_context(closing(Meter(summary, everything)))
            stack.enter_context(reporter.watching(meter.status))
            jobs = _jobs(finder, inputs, folder, summary)
            _collect(pool.map(work, jobs, _weight(titler), timeout), folder, summary)
            _take_stock(folder, summary, prune)
    except sqlite3.Error as error:
        raise StorysegError(f"{output}: cannot keep the record of this run: {error}") from None
    summary.kept, summary.failures_path = folder.kept, folder.failures_path
    summary.unmatched = table.unmatched() if table else None
    summary.seconds = time.monotonic() - began
    return summary


def _weight(titler: Titler | None) -> Callable[[Job], int]:
    """With a titler, each file is a chunk by itself: it takes seconds, and is paid for."""
    return lambda job: 2**40 if titler else job.size


def _take_stock(folder: OutputFolder, summary: Summary, prune: bool) -> None:
    if not summary.files + summary.skipped:  # so a share that is not mounted is never pruned
        raise InputError("the inputs hold no file to segment")
    summary.failed = folder.ledger.failed_files()
    for key, records in folder.ledger.lost_inputs():
        if prune:
            folder.forget(key)
            summary.pruned += records
        else:
            summary.without_input += records


def _split(options: dict[str, Any]) -> tuple[ReadOptions, dict[str, Any]]:
    """Those for reading, and those for segmenting."""
    reading = {f.name: options.pop(f.name) for f in fields(ReadOptions) if f.name in options}
    return ReadOptions(**reading), {
        **asdict(from_keywords(Options, options)),
        "marks": reading.get("marks", False),
    }


def _settings(work: Work) -> dict[str, Any]:
    """Everything that a result depends on, besides its file."""
    return {
        "model digest": work.model_digest,
        "text": work.outputs[0].text,
        "skip_other": work.outputs[0].skip_other,
        "titler model": getattr(work.titler, "model", None),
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
        if real_path.startswith(finder.output) and folder.wrote(
            real_path.removeprefix(finder.output).replace(os.sep, "/")
        ):
            continue
        jobs = jobs_for(file, real_path, folder.ledger, folder.additions)
        summary.skipped += jobs is None
        yield from jobs or ()


def _collect(
    chunks: Iterable[list[tuple[Job, Any]]], folder: OutputFolder, summary: Summary
) -> None:
    has_failed = False  # the file that is coming in
    for chunk in chunks:
        done = [
            (job, _failure(job, each) if isinstance(each, Lost) else each) for job, each in chunk
        ]
        folder.add(done)
        for job, outcome in done:
            for record in outcome.records:
                summary.transcripts += 1
                summary.words += record.words
                summary.with_warnings += record.has_warnings
            has_failed = has_failed or bool(outcome.errors)
            if job.is_last:
                summary.files += 1
                summary.failed += has_failed
                has_failed = False


def _failure(job: Job, lost: Lost) -> Outcome:
    line = f"line {job.document.line}: " if job.document and job.document.line else ""
    return Outcome([], [f"{job.file.path}: {line}{lost.cause}"])
