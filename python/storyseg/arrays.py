"""Array types, and the sparse matrix that the core takes.

`Sparse` does its own simple algebra because importing SciPy would triple the start-up time.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from storyseg.native import core

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def offsets_of(lengths: Any) -> Ints:
    """0, followed by the running total of `lengths`."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=offsets[1:])
    return offsets


def owners(offsets: Ints) -> Ints:
    """For each item, the index of the range that holds it: offsets [0, 2, 3] give [0, 0, 1]."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors / np.maximum(lengths, 1e-12)


class Sparse(NamedTuple):
    """A matrix in compressed sparse row (CSR) form, with the columns of each row ascending."""

    offsets: Ints
    indices: Ints
    values: Floats
    columns: int

    @property
    def rows(self) -> int:
        return len(self.offsets) - 1

    @classmethod
    def from_entries(
        cls, rows: Ints, columns: Ints, shape: tuple[int, int], values: Floats | None = None
    ) -> Sparse:
        """Build a matrix from coordinates. Entries at one place add up; without `values`, each is 1."""
        width = max(shape[1], 1)
        keys = rows.astype(np.int64) * width + columns
        if values is None:
            places, sums = np.unique(keys, return_counts=True)
        else:
            places, place_of_entry = np.unique(keys, return_inverse=True)
            sums = np.bincount(place_of_entry, values, len(places))
        offsets = np.searchsorted(places, np.arange(shape[0] + 1) * width)
        return cls(offsets, (places % width).astype(np.int32), sums.astype(np.float32), shape[1])

    @classmethod
    def from_matrix(cls, matrix: Any) -> Sparse:
        """Convert a SciPy sparse matrix or a dense array, which is left unchanged."""
        if isinstance(matrix, Sparse):
            return matrix
        from scipy import sparse

        if len(np.shape(matrix)) != 2:
            raise ValueError(f"expected a matrix, not an array of shape {np.shape(matrix)}")
        layout = getattr(matrix, "format", None)
        if layout == "csr" and matrix.dtype == np.float32:
            as_it_is = cls(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1])
            if matrix.indices.dtype == np.int32 and core.is_sound(as_it_is):
                return as_it_is
        if layout in ("csr", "csc", "bsr"):
            matrix = matrix.copy()
            matrix.check_format(full_check=True)  # SciPy's own loops trust the indices
        rows = sparse.csr_matrix(matrix, dtype=np.float32)
        rows.sum_duplicates()
        return cls(rows.indptr, rows.indices, rows.data, rows.shape[1])

    @classmethod
    def stack(cls, parts: Sequence[Sparse], diagonal: bool = False) -> Sparse:
        """Put matrices one below another; with `diagonal`, each also in columns of its own."""
        shifts = offsets_of([part.columns if diagonal else 0 for part in parts])
        return cls(
            offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
            np.concatenate([part.indices + shift for part, shift in zip(parts, shifts)]),
            np.concatenate([part.values for part in parts]),
            int(shifts[-1]) if diagonal else parts[0].columns,
        )

    def to_scipy(self) -> Any:
        from scipy import sparse

        shape = (self.rows, self.columns)
        # Given two integer types, SciPy would scan both arrays to choose one.
        offsets = self.offsets.astype(np.int32)
        return sparse.csr_matrix((self.values, self.indices, offsets), shape=shape)

    def row_sums(self) -> Floats:
        return np.bincount(owners(self.offsets), self.values, self.rows).astype(np.float64)

    def with_values(self, values: Floats) -> Sparse:
        return self._replace(values=values.astype(np.float32))

    def unit_rows(self) -> Sparse:
        lengths = np.sqrt(self.with_values(self.values**2).row_sums())
        return self.with_values(self.values / np.maximum(lengths, 1e-12)[owners(self.offsets)])

    def slice_rows(self, first: int, end: int) -> Sparse:
        kept = slice(self.offsets[first], self.offsets[end])
        offsets = self.offsets[first : end + 1] - self.offsets[first]
        return Sparse(offsets, self.indices[kept], self.values[kept], self.columns)

    def merge_rows(self, edges: Ints) -> Sparse:
        """Add up the rows between each pair of `edges`, which run from 0 to the last row."""
        shape = (len(edges) - 1, self.columns)
        return Sparse.from_entries(owners(self.offsets[edges]), self.indices, shape, self.values)

    def renumber_columns(self, new_ids: Ints, columns: int) -> Sparse:
        """Move column c to new_ids[c], or drop it where that is negative."""
        moved = new_ids[self.indices]
        kept = moved >= 0
        rows = owners(self.offsets)[kept]
        return Sparse.from_entries(rows, moved[kept], (self.rows, columns), self.values[kept])
