"""Topic models on the compiled core, which work as scikit-learn's transformers without needing it.

They take a matrix of counts, documents × terms, dense or SciPy sparse. Memory grows with the
nonzeros plus (documents + terms) × topics.

They pass scikit-learn's `check_estimator`, except for the two checks that expect
`fit_transform(X)` to equal `transform(X)`. `fit_transform` returns the mixtures of topics that
training ended with, which for `LapPLSA` are smoothed over its graph, whereas `transform` fits new
mixtures.
"""

from storyseg.topics.lda import LDA
from storyseg.topics.plsa import PLSA, LapPLSA

__all__ = ["LDA", "PLSA", "LapPLSA"]
