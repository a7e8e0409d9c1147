"""The output formats, which turn a Segmentation into the bytes of a file."""
