"""storyseg.batch: one code path for this machine's cores and for a cluster."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, fields
from typing import Any, NamedTuple, TypeAlias

from storyseg.batching.capacity import workers_that_fit
from storyseg.batching.folder import OutputFolder
from storyseg.batching.inputs import InputFinder
from storyseg.batching.jobs import Planner
from storyseg.batching.messages import Job, Outcome
from storyseg.batching.opening import Request, opened_folder
from storyseg.batching.pool import LocalPool, Pool
from storyseg.batching.state.shards import SHARD_FORMATS, shard_codec
from storyseg.batching.summary import Meter, Summary
from storyseg.batching.work import Work
from storyseg.batching.worker import Lost
from storyseg.errors import InputError, UsageError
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
    """Segment a whole archive into an output folder, in parallel.

    Call it again with the same folder to resume after an interruption, or to take up new and
    changed files. A file that fails is listed in `failures.jsonl`, and the run goes on.

    Args:
        inputs: A file, a corpus file, a folder or an `s3://` address; or an iterable of these,
            which may be lazy.
        output: The folder or `s3://` prefix to write to. The results go into
            `stories/part-*.jsonl`, one line for each transcript. Keep `.state/`, which records what
            is finished.
        model: A `Model`, or a name or path that `storyseg.load` takes. The default is the model
            stored in `output` by an earlier run, or else the built-in one.
        format: One or more output formats. `"jsonl"` (the default) and `"parquet"` choose the
            format of the files in `stories/`. Any other format of `Segmentation.render`, such as
            `"vtt"`, adds a subfolder with a file for each transcript. A folder keeps its earlier
            formats up to date.
        text: Whether the results include each story's text.
        skip_other: Whether to leave out units of the kind `other`, such as adverts.
        include: Patterns such as `"*.srt"`. If given, only the files with a matching name are taken
            from folders.
        workers: The number of worker processes. The default is one for each core, or fewer if
            memory cannot hold the large model or the local titler in each.
        scheduler: The address of a Dask scheduler, to run on its cluster instead of on `workers`.
        timeout: The seconds after which a file fails. The default is 300, or 7,200 with the large
            model or the local titler.
        prune: Whether to remove the results whose input is gone. Nothing is removed for an input
            folder that is empty or missing, since it may just not be mounted.
        force: Whether to replace output files that you have edited or put there.
        progress: Whether to show progress and notices on stderr.
        titles: Whether to give the stories titles.
        titler: What writes the titles, in place of the built-in ones that are quoted from the text:
            `"local"`, a `ChatTitler`, or a function from a story's text to its title.
        metadata: The path of a CSV table with a column `id` or `source`. Its column `date` dates
            each result, and its other columns go into the result's `metadata`.
        **options: The options `stories`, `min_words`, `max_words`, `min_seconds`, `max_seconds`,
            `granularity`, `language` and `marks` of `Model.segment`, and those of `storyseg.read`.

    Returns:
        The counts of this run, such as `.files`, `.failed`, `.without_input` and `.kept`.

    Raises:
        UsageError: If an option is wrong, if `output` was written with another model or other
            settings, or if another run is writing to it.
        InputError: If the inputs hold no file at all.
    """
    began, summary, reporter = time.monotonic(), Summary(), Progress(progress)
    output, formats = os.fspath(output), list(_listed(format))
    _check_options(timeout, scheduler, workers, formats, text, skip_other)
    model, accepts = _wanted_model(model, options.pop("language", None))
    check_titles(titles, titler)
    reading, segmenting = _split_options(options, titles)
    titler, table = as_titler(titler), Metadata(metadata) if metadata else None
    request = Request(
        model, accepts, reading, segmenting, text, skip_other, formats, titler, table, force
    )
    finder = InputFinder(output, _listed(include))

    with opened_folder(output, request, summary, reporter.say) as folder:
        folder.model.method.check_installed()
        resources = _resources(folder.model, titler, workers, scheduler, timeout)
        work = _work(folder, finder.output, request, resources)
        with closing(_pool(resources.workers, scheduler, reporter)) as pool:
            _segment_all(work, pool, _listed(inputs), finder, folder, resources.timeout, reporter)
        folder.finish(finder, prune)
    summary.seconds = time.monotonic() - began
    summary.unmatched = table.unmatched() if table else None
    return summary


def _listed(one_or_many: Any) -> Any:
    return [one_or_many] if isinstance(one_or_many, (str, os.PathLike)) else one_or_many


def _check_options(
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
            shard_codec(name, text)
        else:
            Output(name, text, skip_other)


def _wanted_model(
    model: Model | PathLike | None, language: str | None
) -> tuple[Model, Callable[[Model], bool]]:
    """Load the model, and make a test of whether a folder's stored model may stand in for it."""
    given = load(model).for_language(language)

    def accepts(stored: Model) -> bool:
        # A name such as `builtin` means another model after an upgrade, and a resumed run must go
        # on with the one that it began with.
        is_namesake = model in (None, given.name) and stored.name == given.name
        has_its_language = stored.settings["language"] == given.settings["language"]
        is_any = model is None and language is None
        return is_any or (is_namesake and has_its_language) or stored.is_same_as(given)

    return given, accepts


def _split_options(options: dict[str, Any], titles: bool) -> tuple[ReadOptions, dict[str, Any]]:
    """Sort keyword options into those for reading and those for Model.segment."""
    reading = {f.name: options.pop(f.name) for f in fields(ReadOptions) if f.name in options}
    segmenting = asdict(from_keywords(Options, options))
    segmenting |= {"marks": reading.get("marks", False), "titles": titles}
    return ReadOptions(**reading), segmenting


class _Resources(NamedTuple):
    workers: int | None  # None on a cluster
    timeout: float
    torch_threads: int  # CPU threads in each worker


def _resources(
    model: Model,
    titler: Titler | None,
    workers: int | None,
    scheduler: str | None,
    timeout: float | None,
) -> _Resources:
    """Choose the defaults, which depend on how many pretrained models each worker loads."""
    pretrained = [bool(model.method.scorer.base), isinstance(titler, LocalTitler)].count(True)
    if not (workers or scheduler):
        workers = workers_that_fit(pretrained)
    if not pretrained:
        return _Resources(workers, timeout or _TIMEOUT, 1)
    cores_for_each = thread_count(None) // thread_count(workers) if workers else 1
    return _Resources(workers, timeout or _SLOW_TIMEOUT, max(cores_for_each, 1))


def _work(folder: OutputFolder, output: str, request: Request, resources: _Resources) -> Work:
    writing = request.text, request.skip_other
    return Work(
        working_directory=os.getcwd(),
        output=output,
        model_name=folder.model.name,
        model_digest=folder.model.digest,
        reading=request.reading,
        options=request.segmenting,
        shard_formats=tuple(folder.formats.of_shards),
        shard_output=Output("jsonl", *writing),
        file_outputs=tuple(Output(name, *writing) for name in folder.formats.of_files),
        metadata=request.table.path if request.table else None,
        titler=request.titler,
        seconds_for_titles=_SHARE_FOR_TITLES * resources.timeout,
        torch_threads=resources.torch_threads,
    )


def _pool(workers: int | None, scheduler: str | None, reporter: Progress) -> Pool:
    if scheduler is None:
        return LocalPool(workers)
    from storyseg.batching.cluster import DaskPool

    return DaskPool(scheduler, reporter.say)


def _segment_all(
    work: Work,
    pool: Pool,
    inputs: Iterable[PathLike],
    finder: InputFinder,
    folder: OutputFolder,
    timeout: float,
    reporter: Progress,
) -> None:
    def size(job: Job) -> int:
        """With a titler or `large` a job takes seconds, so it is made to fill a chunk alone."""
        return 2**40 if work.titler or folder.model.method.scorer.base else job.size

    jobs = _jobs_left(inputs, finder, folder, has_titler=work.titler is not None)
    all_files = finder.files(inputs) if isinstance(inputs, Sequence) else None
    with closing(Meter(folder.summary, all_files)) as meter, reporter.watching(meter.status):
        _collect(pool.map(work, jobs, size, timeout), folder)
    if folder.summary.files + folder.summary.skipped == 0:
        raise InputError("the inputs hold no file to segment")


def _jobs_left(
    inputs: Iterable[PathLike], finder: InputFinder, folder: OutputFolder, has_titler: bool
) -> Iterator[Job]:
    planner = Planner(folder, has_titler)
    for file, real_path in finder.files(inputs):
        within_output = real_path.removeprefix(finder.output).replace(os.sep, "/")
        if real_path.startswith(finder.output) and folder.wrote(within_output):
            continue
        if (jobs := planner.jobs_for(file, real_path)) is None:
            folder.summary.skipped += 1
        else:
            yield from jobs


def _collect(chunks: Iterable[list[tuple[Job, Any]]], folder: OutputFolder) -> None:
    """Add each finished chunk to the folder, and count it."""
    summary = folder.summary
    has_failed = False  # whether any job of the current file has, since a file may span chunks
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
