"""Bytes in and out: files, object stores, decoding, and the rule of what may be replaced."""
