"""A whole archive → a folder of results: in parallel, and resumable after any interruption."""

from storyseg.batching.run import batch
from storyseg.batching.summary import Summary

__all__ = ["Summary", "batch"]
