"""What a batch keeps in its output folder, so that it can resume after any interruption."""
