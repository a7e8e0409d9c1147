"""The networks that run in torch. Only this file and `settings` may be imported without it."""

from importlib.util import find_spec

from storyseg.errors import UsageError


def require_torch(purpose: str) -> None:
    if find_spec("torch") is None:
        raise UsageError(
            f'{purpose} needs torch: run pip install ".[torch]" in a clone of storyseg'
        )
