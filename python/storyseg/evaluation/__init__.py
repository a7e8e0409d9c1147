"""Scoring a model, or its saved output, on a labelled corpus."""
