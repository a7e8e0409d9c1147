"""Training: fits a method to a corpus, and gives a model."""

from storyseg.training.fitting import train

__all__ = ["train"]
