"""Results once they are made: reading saved ones, their dates, metadata and titles, and export."""
