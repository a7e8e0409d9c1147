"""Models, which are methods with what they have learnt, and their files."""

from storyseg.models.loading import load, segment
from storyseg.models.model import Model

__all__ = ["Model", "load", "segment"]
