"""File → Transcript."""

from storyseg.reading.paths import read, read_all, read_corpus

__all__ = ["read", "read_all", "read_corpus"]
