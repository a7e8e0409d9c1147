"""The two adapters, which need a GPU, and the decision of the model `large`, which does not."""
