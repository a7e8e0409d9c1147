"""What makes the weights that ship in the package. `make model` runs it."""
