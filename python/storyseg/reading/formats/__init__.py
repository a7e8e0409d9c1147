"""A reader for each input format. `reading/table.py` lists them."""
