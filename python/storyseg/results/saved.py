"""The one reader of saved results: JSON Lines, a batch's folder, or what `live` wrote."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Annotated, Any, TypeVar

import msgspec

from storyseg.errors import InputError
from storyseg.extras import require_extra
from storyseg.results.dates import date_in, stated_date
from storyseg.segmentation import FORMAT_VERSION, Segmentation, Story
from storyseg.storage.decoding import StreamDecoder
from storyseg.storage.opening import MAX_BYTES, opened, rejoined
from storyseg.storage.prefetch import fetched
from storyseg.storage.walk import InputFile, walk

Other = TypeVar("Other")

_SHARD = re.compile(r"(?P<batch>(?:.*/)?)stories/(?P<part>part-\d+)\.(?:jsonl|parquet)")
_PARQUET = b"PAR1"
_LINES_TO_JUDGE_BY = 3  # a file may begin with half a line, or a message
_MOST_UNFINISHED = 256  # results that may be open at once while their stories come row by row

_Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
_Number = Annotated[float, msgspec.Meta(ge=-1e15, le=1e15)]


class SavedStory(msgspec.Struct):
    """The fields of a Story. Another system's predictions may have only a few."""

    first_block: _Count | None = None
    first_word: _Count | None = None
    word_count: _Count | None = None
    start: _Number | None = None
    end: _Number | None = None
    kind: str | None = None
    title: str | None = None
    keywords: tuple[str, ...] | None = None
    confidence: _Number | None = None
    text: str | None = None
    start_char: _Count | None = None
    end_char: _Count | None = None
    title_source: str | None = None

    def whole(self) -> Story:
        for name in ("first_block", "first_word", "word_count"):
            if getattr(self, name) is None:
                raise InputError(f"a story has no `{name}`")
        fields = msgspec.structs.asdict(self)
        fields.update(kind=self.kind or "story", keywords=self.keywords or (), text=self.text or "")
        return Story(**fields)


class SavedResult(msgspec.Struct):
    id: str | int
    stories: list[SavedStory]
    source: str | None = None
    model: str = ""
    model_digest: str = ""
    warnings: tuple[str, ...] = ()
    date: str | msgspec.UnsetType | None = msgspec.UNSET
    metadata: dict[str, Any] = {}

    def whole(self) -> Segmentation:
        """Convert to a Segmentation. A story that lacks its position raises an InputError."""
        id, date = str(self.id), self.date
        if date is msgspec.UNSET:  # the results of release 0.1.0 have no such field
            date = date_in(id) or date_in(self.source or "")
        elif date and not re.match(r"\d{4}-\d\d-\d\d", date):
            date = stated_date(date)
        fields = msgspec.structs.asdict(self)
        fields.update(id=id, date=date or None, stories=[story.whole() for story in self.stories])
        return Segmentation(**fields)


def read_results(
    path: str,
    otherwise: Callable[[InputFile, io.BufferedReader], Iterable[Other]] | None = None,
    convert: Callable[[SavedResult], Any] = SavedResult.whole,
) -> Iterator[Any]:
    """Each result under a path, as `convert` makes it; by default, a Segmentation.

    `otherwise` reads a file that holds something else. An InputError is yielded and not raised,
    so that one bad line does not hide the others.
    """
    faults: list[InputError] = []
    files = _result_files(list(walk(path, faults.append)))
    yield from faults
    if not (files or faults):
        yield InputError(f"{path}: the folder has no file to read")
    for file, content in fetched(files, lambda file: file):
        try:
            with opened(content or file.path) as stream:
                head = b"".join(_head_lines(stream))
                if _holds_results(head):
                    yield from results_in(rejoined(head, stream), file.path, convert)
                elif otherwise:
                    yield from otherwise(file, rejoined(head, stream))
                elif head.strip():
                    raise InputError("it holds no results: make them with segment, batch or export")
        except InputError as error:
            yield InputError(f"{file.path}: {error}")


def results_in(
    stream: io.BufferedReader, path: str, convert: Callable[[SavedResult], Any] = SavedResult.whole
) -> Iterator[Any]:
    """Yield each result, or its InputError, from an open file that is known to hold results."""
    for place, record in _join_story_rows(_records(stream)):
        try:
            yield convert(_as_saved_result(record))
        except (InputError, msgspec.ValidationError) as error:
            yield InputError(f"{path}: {place}: {error}")


def _result_files(files: list[InputFile]) -> list[InputFile]:
    """The files to read. Of a batch's folder, that is just one file for each shard."""
    found = [(shard, file) for file in files if (shard := _SHARD.fullmatch(file.id))]
    shards = {shard.group("batch", "part"): file for shard, file in reversed(found)}
    batches = tuple({batch for batch, _ in shards})
    others = [file for file in files if not file.id.startswith(batches)]
    return [shards[name] for name in sorted(shards)] + others


def _head_lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """Read a file's first lines, until a few that are not blank have been read."""
    left = _LINES_TO_JUDGE_BY
    while left and (line := stream.readline(MAX_BYTES)):
        yield line
        if not line.isspace():
            left -= 1


class _Keys(msgspec.Struct):
    """The keys that tell a result, or one story of it, from any other JSON object."""

    stories: list[msgspec.Raw] | None = None
    first_block: msgspec.Raw = msgspec.Raw()
    blocks: msgspec.Raw = msgspec.Raw()
    snippet: msgspec.Raw = msgspec.Raw()  # only a hit of `search` has this
    first_date: msgspec.Raw = msgspec.Raw()  # only a thread has this


def _holds_results(head: bytes) -> bool:
    if head.startswith(_PARQUET):
        return True
    try:
        lines = list(_lines([head]))
    except InputError:  # it is not text
        return False
    for line in lines:
        if keys := _parsed(line, _Keys):
            if keys.snippet or keys.first_date:
                raise InputError(
                    "it holds what search or threads found, but this needs the results of segment or"
                    " batch; for a clip list, give search or threads -f edl"
                )
            return (keys.stories is not None or bool(keys.first_block)) and not keys.blocks
    return False


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    decoder = StreamDecoder()
    for chunk in chain(chunks, [b""]):
        yield from decoder.lines(chunk, is_last=not chunk)
    yield decoder.unfinished


def _parsed(line: str, kind: Any) -> Any:
    """Decode a line of JSON as this type, or return None if it is not one."""
    try:
        return msgspec.json.decode(line, type=kind)
    except (ValueError, RecursionError):
        return None


def _records(stream: io.BufferedReader) -> Iterator[tuple[str, dict[str, Any] | None]]:
    """Yield each record's place, such as "line 3", and its fields, or None if it is broken."""
    if stream.peek(4).startswith(_PARQUET):
        yield from ((f"row {n}", row) for n, row in enumerate(_parquet_rows(stream.read()), 1))
        return
    for number, line in enumerate(_lines(iter(lambda: stream.read1(2**20), b"")), 1):
        if line and not line.isspace():
            yield f"line {number}", _parsed(line, dict)


def _parquet_rows(content: bytes) -> list[dict[str, Any]]:
    require_extra("parquet", "Parquet")
    import pyarrow.parquet

    try:
        rows = pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()
    except pyarrow.ArrowException as error:
        raise InputError(f"its Parquet data is damaged: {error}") from None
    return [row | {"metadata": dict(row.get("metadata") or ())} for row in rows]


def _join_story_rows(records: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Rows that each hold one story are joined into the records that they came from.

    Several `live` runs may have written to one file in turns, so each id has its own open record.
    """
    unfinished: dict[str, tuple[str, Any]] = {}
    for place, record in records:
        if not record or "stories" in record or "first_block" not in record:
            yield place, record
            continue
        id = str(record.get("id"))
        if record.get("story") and id in unfinished:
            unfinished[id][1]["stories"].append(record)
            continue
        if id in unfinished or len(unfinished) >= _MOST_UNFINISHED:
            yield unfinished.pop(id if id in unfinished else next(iter(unfinished)))
        unfinished[id] = place, record | {"stories": [record]}
    yield from unfinished.values()


def _as_saved_result(record: dict[str, Any] | None) -> SavedResult:
    if record is None:
        raise InputError("it is not a whole line of JSON")
    version = record.get("format_version", FORMAT_VERSION)
    if str(version).removesuffix(".0") != str(FORMAT_VERSION):
        raise InputError(f"its format version {version} needs a newer storyseg")
    return msgspec.convert(record, SavedResult, strict=False)
