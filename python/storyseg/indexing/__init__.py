"""Results → one SQLite file, in which stories are searched for and followed from day to day."""
