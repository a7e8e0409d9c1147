"""The two forms of a shard. Each is made from JSON lines, and can be cut down to some ids."""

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
    """A shard as a worker left it."""

    name: str
    digests: list[bytes]  # of its file in each form


def draft_name(name: str, kind: JsonLinesShards) -> str:
    return f"{STATE}/{name}.{kind.extension}.draft"


def shards_of(format: str, text: bool) -> JsonLinesShards:
    return ParquetShards(text) if format == "parquet" else JsonLinesShards()


class JsonLinesShards:
    extension = "jsonl"

    def encode(self, lines: list[bytes]) -> bytes:
        return b"".join(lines)

    def filtered(self, shard: bytes, keeps: Callable[[str], bool]) -> bytes | None:
        """The shard with only the ids that are kept, or None if none is."""
        return (
            b"".join(line for line in io.BytesIO(shard) if keeps(_field(line, "id") or "")) or None
        )

    def renamed(self, shard: bytes, ids: list[str], story_counts: list[int]) -> bytes:
        records = map(msgspec.json.decode, io.BytesIO(shard))
        return b"".join(
            json_line(record | {"id": id}) for record, id in zip(records, ids, strict=True)
        )

    def model_name(self, shard: bytes) -> str | None:
        return _field(shard.partition(b"\n")[0], "model")


def _field(line: bytes, name: str) -> str | None:
    """None if someone has put another kind of line there."""
    try:
        return str(msgspec.json.decode(line)[name])
    except (msgspec.DecodeError, LookupError, TypeError):
        return None


class ParquetShards(JsonLinesShards):
    """One row for each story. The schema is fixed, so that a shard of nulls reads like the rest."""

    extension = "parquet"

    def __init__(self, text: bool) -> None:
        require_extra("parquet", "Parquet")
        import pyarrow as pa
        import pyarrow.parquet

        self._arrow = pyarrow
        strings = pa.list_(pa.string())
        self._schema = pa.schema(
            [
                ("format_version", pa.int32()),
                *((name, pa.string()) for name in ("id", "source", "model", "model_digest")),
                ("warnings", strings),
                *(
                    (name, pa.int64())
                    for name in ("story", "first_block", "first_word", "word_count")
                ),
                *((name, pa.float64()) for name in ("start", "end")),
                *((name, pa.string()) for name in ("kind", "title")),
                ("keywords", strings),
                ("confidence", pa.float64()),
                *[("text", pa.string())] * text,
                *((name, pa.int64()) for name in ("start_char", "end_char")),
                ("date", pa.string()),
                ("metadata", pa.map_(pa.string(), pa.string())),
                ("title_source", pa.string()),
            ]
        )

    def encode(self, lines: list[bytes]) -> bytes:
        rows = [row for line in lines for row in story_rows(msgspec.json.decode(line))]
        return self._bytes(self._arrow.Table.from_pylist(rows, self._schema))

    def filtered(self, shard: bytes, keeps: Callable[[str], bool]) -> bytes | None:
        table = self._table(shard)
        mask = [keeps(name) for name in table["id"].to_pylist()]
        # Still written when empty: transcripts with no stories belong to it, though they have no row.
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
