"""The two forms of a shard. Each is made from JSON lines, and can be cut down to some ids."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from storyseg.errors import UsageError
from storyseg.segmentation import story_rows

SHARD_FORMATS = ("jsonl", "parquet")


def shards_of(format: str, text: bool) -> JsonLinesShards:
    return ParquetShards(text) if format == "parquet" else JsonLinesShards()


class JsonLinesShards:
    extension = "jsonl"

    def encode(self, lines: list[bytes]) -> bytes:
        return b"".join(lines)

    def filtered(self, path: Path, keeps: Callable[[str], bool]) -> bytes | None:
        """The shard with only the ids that are kept, or None if none is."""
        with path.open("rb") as lines:
            return b"".join(line for line in lines if keeps(_field(line, "id") or "")) or None

    def model_name(self, path: Path) -> str | None:
        with path.open("rb") as lines:
            return _field(lines.readline(), "model")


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
        try:
            import pyarrow as pa
            import pyarrow.parquet
        except ImportError:
            raise UsageError(
                'Parquet needs an extra: run pip install ".[parquet]" in a clone of storyseg'
            ) from None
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
            ]
        )

    def encode(self, lines: list[bytes]) -> bytes:
        rows = [row for line in lines for row in story_rows(msgspec.json.decode(line))]
        return self._bytes(self._arrow.Table.from_pylist(rows, self._schema))

    def filtered(self, path: Path, keeps: Callable[[str], bool]) -> bytes | None:
        with path.open("rb") as file:
            table = self._arrow.parquet.read_table(file)
        mask = [keeps(name) for name in table["id"].to_pylist()]
        # Still written when empty: transcripts with no stories belong to it, though they have no row.
        return self._bytes(table.filter(self._arrow.array(mask, self._arrow.bool_())))

    def model_name(self, path: Path) -> str | None:
        with path.open("rb") as file:
            names = self._arrow.parquet.read_table(file, columns=["model"])["model"]
        return names[0].as_py() if len(names) else None

    def _bytes(self, table: Any) -> bytes:
        sink = self._arrow.BufferOutputStream()
        self._arrow.parquet.write_table(table, sink, compression="zstd")
        return sink.getvalue().to_pybytes()
