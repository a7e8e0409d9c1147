"""The index: one SQLite file of results, in which stories are searched for and linked into threads.

A search compares *search tokens*, which are not the words that the rest of storyseg counts. A
search token is a run of letters and digits, or one character of a script without spaces, folded so
that case and accents do not matter. "AT&T" is one word but two search tokens. They are defined in
cpp/linking/folding.hpp.
"""
