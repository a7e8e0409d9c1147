"""Topic models on the compiled core, which work as scikit-learn's transformers without needing it.

They take a matrix of counts, documents × terms, dense or SciPy sparse. Memory grows with the
nonzeros plus (documents + terms) × topics.

They pass scikit-learn's `check_estimator`, but for the two checks that want `fit_transform(X)` to
equal `transform(X)`. The first returns the mixtures that training ended with, which for `LapPLSA`
are smoothed over its graph, while the second fits new ones.
"""

from storyseg.topics.lda import LDA
from storyseg.topics.plsa import PLSA, LapPLSA

__all__ = ["LDA", "PLSA", "LapPLSA"]
