"""Results that were saved: JSON Lines, a batch's folder, or what `live` wrote."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import msgspec

from storyseg.dates import date_in, stated_date
from storyseg.errors import InputError, UsageError
from storyseg.reading.ahead import fetched
from storyseg.reading.decoding import decode
from storyseg.reading.source import opened
from storyseg.reading.walk import InputFile, walk
from storyseg.segmentation import FORMAT_VERSION, Segmentation, Story

Other = TypeVar("Other")

_SHARD = re.compile(r"stories/(part-\d+)\.(jsonl|parquet)")
_RESULT = re.compile(rb'"(?:format_version|model_digest|first_block|stories)"\s*:')
_PARQUET, _UTF_16 = b"PAR1", (b"\xff\xfe", b"\xfe\xff")


class _Saved(msgspec.Struct):
    id: str
    stories: list[Story]
    source: str | None = None
    model: str = ""
    model_digest: str = ""
    warnings: tuple[str, ...] = ()
    date: str | None = None
    metadata: dict[str, Any] = {}


def _result_files(path: str, on_error: Callable[[InputError], None]) -> list[InputFile]:
    """Of a batch's folder, one file for each shard. Of any other, all its files."""
    files = list(walk(path, on_error))
    shards = {found[1]: file for file in reversed(files) if (found := _SHARD.fullmatch(file.id))}
    return [shards[name] for name in sorted(shards)] or files


def _holds_results(stream: io.BufferedReader) -> bool:
    head = stream.peek(2000)[:2000].replace(b"\0", b"")
    return head.startswith(_PARQUET) or bool(_RESULT.search(head) and b'"blocks"' not in head)


def read_results(
    path: str, otherwise: Callable[[InputFile, io.BufferedReader], Iterable[Other]] | None = None
) -> Iterator[Segmentation | Other | InputError]:
    """Errors are yielded, so that one bad line does not hide the others.

    `otherwise` reads a file that holds something else.
    """
    faults: list[InputError] = []
    files = _result_files(path, faults.append)
    yield from faults or [InputError(f"{path}: the folder has no file to read")] * (not files)
    for file, content in fetched(files, lambda file: file):
        try:
            with opened(content or file.path) as stream:
                if _holds_results(stream):
                    yield from _results_in(stream, file.path)
                elif otherwise:
                    yield from otherwise(file, stream)
                elif stream.peek(1):
                    raise InputError("it holds no results: make them with segment, batch or export")
        except InputError as error:
            yield InputError(f"{file.path}: {error}")


def _results_in(stream: io.BufferedReader, path: str) -> Iterator[Segmentation | InputError]:
    for place, record in _gathered(_records(stream)):
        try:
            yield _result(record)
        except (InputError, msgspec.ValidationError) as error:
            yield InputError(f"{path}: {place}: {error}")


def _records(stream: io.BufferedReader) -> Iterator[tuple[str, Any]]:
    if stream.peek(4).startswith(_PARQUET):
        yield from ((f"row {n}", row) for n, row in enumerate(_parquet_rows(stream.read()), 1))
        return
    lines: Iterable[bytes] = stream
    if stream.peek(2).startswith(_UTF_16):  # as PowerShell's > saves them
        lines = decode(stream.read(), "utf-16").text.encode().split(b"\n")
    for number, line in enumerate(lines, 1):
        if line := line.removeprefix(b"\xef\xbb\xbf").strip():
            try:
                yield f"line {number}", msgspec.json.decode(line)
            except ValueError:
                yield f"line {number}", None


def _parquet_rows(content: bytes) -> list[dict[str, Any]]:
    try:
        import pyarrow.parquet
    except ImportError:
        raise UsageError(
            'Parquet needs an extra: run pip install ".[parquet]" in a clone of storyseg'
        ) from None
    try:
        rows = pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()
    except pyarrow.ArrowException as error:
        raise InputError(f"its Parquet data is damaged: {error}") from None
    return [row | {"metadata": dict(row.get("metadata") or ())} for row in rows]


def _gathered(records: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Rows that each hold one story are joined into the records that they came from."""
    held: tuple[str, Any] | None = None
    for place, record in records:
        is_row = isinstance(record, dict) and "stories" not in record and "first_block" in record
        if held and is_row and record.get("story") and record.get("id") == held[1].get("id"):
            held[1]["stories"].append(record)
            continue
        if held:
            yield held
        held = (place, record | {"stories": [record]}) if is_row else None
        if not is_row:
            yield place, record
    if held:
        yield held


def _result(record: Any) -> Segmentation:
    if not isinstance(record, dict):
        raise InputError("it is not a whole line of JSON")
    version = record.get("format_version", FORMAT_VERSION)
    if str(version).removesuffix(".0") != str(FORMAT_VERSION):
        raise InputError(f"its format version {version} needs a newer storyseg")
    saved = msgspec.convert(record, _Saved, strict=False)
    if "date" not in record:  # it is from 0.1.0
        saved.date = date_in(saved.id) or date_in(saved.source or "")
    elif saved.date and not re.match(r"\d{4}-\d\d-\d\d", saved.date):
        saved.date = stated_date(saved.date)
    return Segmentation(**msgspec.structs.asdict(saved))
