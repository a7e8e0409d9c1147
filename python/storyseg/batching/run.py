"""storyseg.batch: one code path for this machine's cores and for a cluster."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, fields, replace
from typing import Any, TypeAlias

from storyseg.batching.capacity import workers_that_fit
from storyseg.batching.folder import OutputFolder, Request, opened_folder
from storyseg.batching.inputs import Finder
from storyseg.batching.jobs import Planner
from storyseg.batching.messages import Job, Outcome
from storyseg.batching.pool import LocalPool, Pool
from storyseg.batching.state.shards import SHARD_FORMATS, shards_of
from storyseg.batching.summary import Meter, Summary
from storyseg.batching.work import Work
from storyseg.batching.worker import Lost
from storyseg.errors import InputError, StorysegError, UsageError
from storyseg.models import Model, load
from storyseg.native import thread_count
from storyseg.options import Options, check_titles, from_keywords
from storyseg.progress import Progress
from storyseg.reading.options import ReadOptions
from storyseg.results.local_titler import LocalTitler
from storyseg.results.metadata import Metadata
from storyseg.results.titlers import Titler, as_titler
from storyseg.writing.formats import Output

_TIMEOUT, _SLOW_TIMEOUT = 300, 7200  # seconds
_SHARE_FOR_TITLES = 0.7  # of a file's timeout; the rest is for cutting and writing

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
    timeout: float | None = None,
    prune: bool = False,
    force: bool = False,
    progress: bool = False,
    titles: bool = True,
    titler: Titler | str | None = None,
    metadata: PathLike | None = None,
    **options: Any,
) -> Summary:
    """Segment files, folders and corpus files into `output`, or resume doing so. Either may be s3://.

    Shards go to `stories/`. Each `format` of `segment` adds a folder with a file for each transcript.
    `prune` removes the results whose input is gone, and `force` replaces edited files.
    `inputs` may be a lazy stream. `include` holds patterns such as *.srt for the files in folders.
    A file that takes over `timeout` seconds fails: by default 300, or 7,200 with `large` or the
    local titler. Takes the options of read and Model.segment.
    """
    began, output, reporter = time.monotonic(), os.fspath(output), Progress(progress)
    formats = list(_listed(format))
    _check(timeout, scheduler, workers, formats, text, skip_other)
    given, accepts = _wanted_model(model, options.pop("language", None))
    check_titles(titles, titler)
    reading, segmenting = _split(options)
    segmenting["titles"] = titles
    writer = as_titler(titler)
    table = Metadata(metadata) if metadata else None
    settings = {"text": text, "skip_other": skip_other, **segmenting, **asdict(reading)}
    settings |= {"offset": reading.offset or 0.0, "titler model": getattr(writer, "model", None)}
    request = Request(given, accepts, settings, formats, table, force)
    finder = Finder(output, _listed(include))
    try:
        with opened_folder(output, request, reporter.say) as folder:
            if not (used := folder.model).is_same_as(given):
                reporter.say(
                    f"Resuming with the model stored in {output}: {used.name}, {used.digest}"
                )
            used.method.check_installed()
            pretrained = bool(used.method.scorer.base) + isinstance(writer, LocalTitler)
            timeout = timeout or (_SLOW_TIMEOUT if pretrained else _TIMEOUT)
            workers = workers or (None if scheduler else workers_that_fit(pretrained))
            work = _work(folder, finder.output, request, reading, segmenting, writer, timeout)
            if pretrained and workers:
                work = replace(
                    work, torch_threads=max(thread_count(None) // thread_count(workers), 1)
                )
            with closing(_pool(workers, scheduler, reporter)) as pool:
                summary = _run(work, pool, _listed(inputs), finder, folder, timeout, reporter)
            _take_stock(folder, finder, summary, prune)
    except sqlite3.Error as error:
        raise StorysegError(f"{output}: cannot keep the record of this run: {error}") from None
    summary.kept, summary.unwritten = folder.outputs.kept, folder.outputs.unwritten
    summary.failures_path, summary.seconds = folder.failures_path, time.monotonic() - began
    summary.unmatched = table.unmatched() if table else None
    return summary


def _listed(one_or_many: Any) -> Any:
    return [one_or_many] if isinstance(one_or_many, (str, os.PathLike)) else one_or_many


def _check(
    timeout: float | None,
    scheduler: str | None,
    workers: int | None,
    formats: Sequence[str],
    text: bool,
    skip_other: bool,
) -> None:
    """Refuse wrong options before anything is written."""
    if timeout is not None and not 0 < timeout < 1e6:
        raise UsageError(f"the timeout must be a positive number of seconds, not {timeout}")
    if scheduler and workers:
        raise UsageError("a cluster has its own workers: give a scheduler or a number of workers")
    for name in formats:
        if name in SHARD_FORMATS:
            shards_of(name, text)
        else:
            Output(name, text, skip_other)


def _wanted_model(
    model: Model | PathLike | None, language: str | None
) -> tuple[Model, Callable[[Model], bool]]:
    """The model that was asked for, and a test of whether a folder's own will do in its place."""
    given = load(model).for_language(language)

    def accepts(stored: Model) -> bool:
        # What a name such as `builtin` stands for changes between releases.
        is_namesake = model in (None, given.name) and stored.name == given.name
        has_its_language = stored.settings["language"] == given.settings["language"]
        is_any = model is None and language is None
        return is_any or (is_namesake and has_its_language) or stored.is_same_as(given)

    return given, accepts


def _split(options: dict[str, Any]) -> tuple[ReadOptions, dict[str, Any]]:
    """Those for reading, and those for segmenting."""
    reading = {f.name: options.pop(f.name) for f in fields(ReadOptions) if f.name in options}
    segmenting = asdict(from_keywords(Options, options))
    return ReadOptions(**reading), {**segmenting, "marks": reading.get("marks", False)}


def _work(
    folder: OutputFolder,
    output: str,
    request: Request,
    reading: ReadOptions,
    segmenting: dict[str, Any],
    titler: Titler | None,
    timeout: float,
) -> Work:
    writing = request.settings["text"], request.settings["skip_other"]
    return Work(
        folder=os.getcwd(),
        output=output,
        model_name=folder.model.name,
        model_digest=folder.model.digest,
        reading=reading,
        options=segmenting,
        shard_formats=tuple(name for name in folder.formats if name in SHARD_FORMATS),
        shard_output=Output("jsonl", *writing),
        document_outputs=tuple(Output(name, *writing) for name in folder.trees),
        metadata=request.table.path if request.table else None,
        titler=titler,
        seconds_for_titles=_SHARE_FOR_TITLES * timeout,
    )


def _pool(workers: int | None, scheduler: str | None, reporter: Progress) -> Pool:
    if scheduler is None:
        return LocalPool(workers)
    from storyseg.batching.cluster import DaskPool

    return DaskPool(scheduler, reporter.say)


def _run(
    work: Work,
    pool: Pool,
    inputs: Iterable[PathLike],
    finder: Finder,
    folder: OutputFolder,
    timeout: float,
    reporter: Progress,
) -> Summary:
    def jobs() -> Iterator[Job]:
        planner = Planner(folder, work.titler is not None)
        for file, real_path in finder.files(inputs):
            within_output = real_path.removeprefix(finder.output).replace(os.sep, "/")
            if real_path.startswith(finder.output) and folder.wrote(within_output):
                continue
            own = planner.jobs_for(file, real_path)
            summary.skipped += own is None
            yield from own or ()

    def weight(job: Job) -> int:
        """With a titler or `large`, each job takes seconds, and so is a chunk by itself."""
        return 2**40 if work.titler or folder.model.method.scorer.base else job.size

    summary = Summary()
    everything = finder.files(inputs) if isinstance(inputs, Sequence) else None
    with closing(Meter(summary, everything)) as meter, reporter.watching(meter.status):
        _collect(pool.map(work, jobs(), weight, timeout), folder, summary)
    return summary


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
                summary.not_english += record.is_not_english
                summary.lacking_titles += record.lacks_titles
            has_failed = has_failed or bool(outcome.errors or outcome.format_errors)
            if job.is_last:
                summary.files += 1
                summary.failed += has_failed
                has_failed = False


def _failure(job: Job, lost: Lost) -> Outcome:
    line = f"line {job.document.line}: " if job.document and job.document.line else ""
    return Outcome([], [f"{job.file.path}: {line}{lost.cause}"])


def _take_stock(folder: OutputFolder, finder: Finder, summary: Summary, prune: bool) -> None:
    if not summary.files + summary.skipped:
        raise InputError("the inputs hold no file to segment")
    summary.failed = folder.ledger.failed_files()
    summary.empty_folders = list(finder.empty_folders.values())
    lost = folder.ledger.lost_inputs()
    unmounted = finder.unmounted([os.fsdecode(key) for key, _ in lost if prune])
    for key, records in lost:
        if prune and os.fsdecode(key) not in unmounted:
            folder.forget(key)
            summary.pruned += records
        else:
            summary.without_input += records
    folder.annotations.drop_outdated()
