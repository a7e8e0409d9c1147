"""The errors that a user can cause. Each message is one line that names the cause."""

from typing import NoReturn


class StorysegError(Exception):
    """The base of `InputError`, `ModelError` and `UsageError`. Its message names the cause."""


class InputError(StorysegError, ValueError):
    """A transcript or corpus cannot be read, or cannot be cut as asked. It is also a `ValueError`."""


class ModelError(StorysegError, ValueError):
    """A model file is missing, damaged or from a newer release. It is also a `ValueError`."""


class UsageError(StorysegError, ValueError):
    """An option or setting is unknown, out of range or at odds with another.

    An output that may not be replaced, or an extra that is not installed, raises this too.
    It is also a `ValueError`.
    """


def fail(error: StorysegError) -> NoReturn:
    """The default for an `on_error` callback: raise the error."""
    raise error
