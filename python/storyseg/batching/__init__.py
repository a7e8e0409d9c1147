"""Segmenting an archive into a folder of results, in parallel, and resuming after any stop."""

from storyseg.batching.run import batch
from storyseg.batching.summary import Summary

__all__ = ["Summary", "batch"]
