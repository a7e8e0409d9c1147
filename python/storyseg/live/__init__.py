"""Stories as the broadcast happens: from a growing file or a pipe, to cues, to stories."""
