"""Python wrappers of the C++ code for text: cutting blocks, counting terms, and titles."""

from storyseg.text.analyzer import Analyzer
from storyseg.text.cutter import Blocks, Cutter
from storyseg.text.terms import TermCounts, Vocabulary

__all__ = ["Analyzer", "Blocks", "Cutter", "TermCounts", "Vocabulary"]
