"""The lock that lets one run at a time use an output folder and its ledger."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import filelock

from storyseg.batching.state.ledger import Ledger
from storyseg.errors import StorysegError, UsageError
from storyseg.storage import remote
from storyseg.storage.stores import STATE, ObjectStore, Store

_LEDGER, _LOCK = f"{STATE}/ledger.sqlite", f"{STATE}/lock"
_RENEWAL, _LAPSE = 3.0, 30.0  # seconds


def held_ledger(store: Store, say: Callable[[str], None]) -> AbstractContextManager[Ledger]:
    """Lock a folder and open its ledger. A folder with results but no ledger is refused."""
    state = store.names(STATE)
    if _LEDGER not in state:
        shards = (name for name in store.names("stories") if name.startswith("stories/part-"))
        if found := min([*state - {_LOCK}, *shards], default=None):
            raise UsageError(
                f"{store.root}: it has {found} but no record of a run; choose a new folder"
            )
    return _in_object_store(store, say) if isinstance(store, ObjectStore) else _in_folder(store)


def _in_use_error(store: Store) -> UsageError:
    return UsageError(f"{store.root}: another run is writing to this folder")


@contextmanager
def _in_folder(store: Store) -> Iterator[Ledger]:
    for folder in (STATE, "stories"):
        os.makedirs(store.place(folder), exist_ok=True)
    try:
        lock = filelock.FileLock(store.place(_LOCK)).acquire(0)  # the system frees it after a kill
    except filelock.Timeout:
        raise _in_use_error(store) from None
    with lock, closing(Ledger(Path(store.place(_LEDGER)))) as ledger:
        yield ledger


@contextmanager
def _in_object_store(store: Store, say: Callable[[str], None]) -> Iterator[Ledger]:
    """Work on a local copy of the ledger, and upload it at each commit.

    The upload succeeds only if nobody else has changed the ledger. So a run that has lost its lock
    without noticing can commit nothing.
    """
    url, version = store.place(_LEDGER), None
    with _leased(store, say), TemporaryDirectory() as scratch:
        copy = Path(scratch, "ledger.sqlite")
        with suppress(FileNotFoundError):
            content, version = remote.read(url)
            copy.write_bytes(content)

        def upload() -> None:
            nonlocal version
            try:
                version = remote.write_over(url, copy.read_bytes(), version)
            except FileExistsError:
                raise StorysegError(
                    f"{store.root}: another run has taken over this folder"
                ) from None

        with closing(Ledger(copy, upload)) as ledger:
            ledger.commit()
            yield ledger


@contextmanager
def _leased(store: Store, say: Callable[[str], None]) -> Iterator[None]:
    """Hold a lock in an object store: an object that a CPU thread rewrites every few seconds."""
    url, stopped = store.place(_LOCK), threading.Event()
    try:
        version = remote.write_over(url, os.urandom(16), _lapsed_version(store, say))
    except FileExistsError:
        raise _in_use_error(store) from None

    def renew() -> None:
        nonlocal version
        while not stopped.wait(_RENEWAL):
            with suppress(OSError):
                version = remote.write_over(url, os.urandom(16), version)

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        stopped.set()
        renewer.join()
        with suppress(OSError):  # it lapses by itself
            remote.write_over(url, os.urandom(16), version)  # fails unless it is still ours
            remote.remove(url)


def _lapsed_version(store: Store, say: Callable[[str], None]) -> remote.Version | None:
    """Wait for a killed run's lock to lapse, and return its version so that it can be replaced.

    Returns None if there is no lock, and raises an error if another run is still renewing it.
    """
    url = store.place(_LOCK)
    if not (first := remote.head(url)):
        return None
    age = time.time() - first["last_modified"].timestamp()
    # The store's clock may differ from ours, so only a very old lock is taken without waiting.
    wait = 0 if age > 20 * _LAPSE else min(max(_LAPSE - age, 3 * _RENEWAL), _LAPSE)
    say(f"{store.root} is locked; waiting up to {wait:.0f} s to see whether its run is alive")
    deadline = time.monotonic() + wait
    while time.monotonic() < deadline:
        time.sleep(_RENEWAL / 6)
        if not (now := remote.head(url)):
            return None
        if now["e_tag"] != first["e_tag"]:
            raise _in_use_error(store)
    return remote.Version.of(first)
