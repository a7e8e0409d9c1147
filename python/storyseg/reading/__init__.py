"""From bytes, or from what is in memory, to transcripts. `api` is the way in."""
