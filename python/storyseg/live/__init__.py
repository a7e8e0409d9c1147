"""Cutting a broadcast into stories while it is on air.

tail.py reads lines from a pipe or a growing file, feed.py turns lines into cues, and stream.py
turns cues into stories.
"""
