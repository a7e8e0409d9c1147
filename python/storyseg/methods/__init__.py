"""Methods score a programme's blocks. Each is a named set of parts; `table.py` lists them."""
