"""Shards: the files in `stories/`, which each hold many results as JSON Lines or Parquet."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from storyseg.extras import require_extra
from storyseg.segmentation import story_rows
from storyseg.storage.stores import STATE
from storyseg.writing.text import json_line

SHARD_FORMATS = ("jsonl", "parquet")


class Draft(NamedTuple):
    """A shard that a worker has written to the state folder, and that is not yet published."""

    name: str
    digests: list[bytes]  # one for each of the folder's shard formats


def draft_name(name: str, codec: JsonLinesCodec) -> str:
    return f"{STATE}/{name}.{codec.extension}.draft"


def shard_codec(format: str, text: bool) -> JsonLinesCodec:
    return ParquetCodec(text) if format == "parquet" else JsonLinesCodec()


class JsonLinesCodec:
    """Makes a shard from results as lines of JSON, and edits an existing one."""

    extension = "jsonl"

    def encode(self, lines: list[bytes]) -> bytes:
        return b"".join(lines)

    def filtered(self, shard: bytes, keeps: Callable[[str], bool]) -> bytes | None:
        """The shard with only the ids that are kept, or None if none is."""
        lines = (line for line in io.BytesIO(shard) if keeps(_field(line, "id") or ""))
        return b"".join(lines) or None

    def renamed(self, shard: bytes, ids: list[str], story_counts: list[int]) -> bytes:
        """The shard with new ids for its results, given in order with their numbers of stories."""
        records = map(msgspec.json.decode, io.BytesIO(shard))
        return b"".join(
            json_line(record | {"id": id}) for record, id in zip(records, ids, strict=True)
        )

    def model_name(self, shard: bytes) -> str | None:
        return _field(shard.partition(b"\n")[0], "model")


def _field(line: bytes, name: str) -> str | None:
    """A field of a line of JSON, or None if someone has put another kind of line in the shard."""
    try:
        return str(msgspec.json.decode(line)[name])
    except (msgspec.DecodeError, LookupError, TypeError):
        return None


class ParquetCodec(JsonLinesCodec):
    """Writes a row for each story, in a fixed schema so that a column of nulls keeps its type."""

    extension = "parquet"

    def __init__(self, text: bool) -> None:
        require_extra("parquet", "Parquet")
        import pyarrow as pa
        import pyarrow.parquet

        self._arrow = pyarrow
        columns = {
            "format_version": pa.int32(),
            **dict.fromkeys(("id", "source", "model", "model_digest"), pa.string()),
            "warnings": pa.list_(pa.string()),
            **dict.fromkeys(("story", "first_block", "first_word", "word_count"), pa.int64()),
            **dict.fromkeys(("start", "end"), pa.float64()),
            **dict.fromkeys(("kind", "title"), pa.string()),
            "keywords": pa.list_(pa.string()),
            "confidence": pa.float64(),
            "text": pa.string(),
            **dict.fromkeys(("start_char", "end_char"), pa.int64()),
            "date": pa.string(),
            "metadata": pa.map_(pa.string(), pa.string()),
            "title_source": pa.string(),
        }
        if not text:
            del columns["text"]
        self._schema = pa.schema(columns)

    def encode(self, lines: list[bytes]) -> bytes:
        rows = [row for line in lines for row in story_rows(msgspec.json.decode(line))]
        return self._bytes(self._arrow.Table.from_pylist(rows, self._schema))

    def filtered(self, shard: bytes, keeps: Callable[[str], bool]) -> bytes | None:
        table = self._table(shard)
        mask = [keeps(name) for name in table["id"].to_pylist()]
        # An empty table is still written, since a transcript without stories has no row in it.
        return self._bytes(table.filter(self._arrow.array(mask, self._arrow.bool_())))

    def renamed(self, shard: bytes, ids: list[str], story_counts: list[int]) -> bytes:
        column = [id for id, count in zip(ids, story_counts) for _ in range(count)]
        at = self._schema.get_field_index("id")
        return self._bytes(
            self._table(shard).set_column(at, "id", self._arrow.array(column, self._arrow.string()))
        )

    def model_name(self, shard: bytes) -> str | None:
        names = self._table(shard)["model"]
        return names[0].as_py() if len(names) else None

    def _table(self, shard: bytes) -> Any:
        return self._arrow.parquet.read_table(io.BytesIO(shard))

    def _bytes(self, table: Any) -> bytes:
        sink = self._arrow.BufferOutputStream()
        self._arrow.parquet.write_table(table, sink, compression="zstd")
        return sink.getvalue().to_pybytes()
