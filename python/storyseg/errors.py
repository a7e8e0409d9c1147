"""The errors that a user can cause. Each message is one line that names the cause."""

from typing import NoReturn


class StorysegError(Exception):
    """The base of every error that storyseg raises on purpose."""


class InputError(StorysegError, ValueError):
    """A transcript or corpus cannot be read, or cannot be cut as asked."""


class ModelError(StorysegError, ValueError):
    """A model file is missing, damaged or from a newer release."""


class UsageError(StorysegError, ValueError):
    """An option or setting is unknown, out of range or at odds with another."""


def fail(error: StorysegError) -> NoReturn:
    """The default for an `on_error` callback: raise the error."""
    raise error
