"""Turns files and objects in memory into transcripts. Start at `api.py` or `memory.py`."""
