"""Import every module of the packages that are named, so that moved code breaks none unseen."""

import importlib
import pkgutil
import sys

sys.path.insert(0, ".")
for name in sys.argv[1:]:
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            if error.name not in ("spacy", "wordfreq"):  # they are large, and only for `make model`
                raise
