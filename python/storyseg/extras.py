"""The optional dependencies, which `pip install ".[NAME]"` adds."""

from importlib.util import find_spec

from storyseg.errors import UsageError

_MODULES = {
    "dask": ["distributed"],
    "large": ["torch", "transformers"],
    "parquet": ["pyarrow"],
    "s3": ["obstore", "botocore"],
    "torch": ["torch"],
}


def require_extra(extra: str, purpose: str) -> None:
    """Raise an error with the install command, unless the extra is installed."""
    if not all(map(find_spec, _MODULES[extra])):
        raise UsageError(
            f'{purpose} needs an extra: run pip install ".[{extra}]" in a clone of storyseg'
        )
