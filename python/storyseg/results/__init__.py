"""What is done with finished results: reading saved ones, dates, metadata, titles and export."""
