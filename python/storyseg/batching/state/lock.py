"""The lock on an output folder, which one run holds at a time, and with it the ledger."""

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
    state = store.names(STATE)
    if _LEDGER not in state:
        shards = (name for name in store.names("stories") if name.startswith("stories/part-"))
        for found in sorted([*state - {_LOCK}, *shards])[:1]:
            raise UsageError(
                f"{store.root}: it has {found} but no record of a run; choose a new folder"
            )
    return _in_object_store(store, say) if isinstance(store, ObjectStore) else _in_folder(store)


def _taken(store: Store) -> UsageError:
    return UsageError(f"{store.root}: another run is writing to this folder")


@contextmanager
def _in_folder(store: Store) -> Iterator[Ledger]:
    for folder in (STATE, "stories"):
        os.makedirs(store.place(folder), exist_ok=True)
    try:
        lock = filelock.FileLock(store.place(_LOCK)).acquire(0)  # a killed process lets it go
    except filelock.Timeout:
        raise _taken(store) from None
    with lock, closing(Ledger(Path(store.place(_LEDGER)))) as ledger:
        yield ledger


@contextmanager
def _in_object_store(store: Store, say: Callable[[str], None]) -> Iterator[Ledger]:
    """A commit uploads the ledger on condition that nobody else has. So even a run that has lost
    its lock unawares can commit nothing."""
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
    """The lock is an object that its holder keeps writing again."""
    url, stopped = store.place(_LOCK), threading.Event()
    try:
        version = remote.write_over(url, os.urandom(16), _lapsed_version(store, say))
    except FileExistsError:
        raise _taken(store) from None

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
    """Waits to see whether a lock is being renewed. None if there is no lock."""
    url = store.place(_LOCK)
    if not (first := remote.head(url)):
        return None
    age = time.time() - first["last_modified"].timestamp()
    # Clocks may differ, so only a lock that is very old is taken without a look.
    wait = 0 if age > 20 * _LAPSE else min(max(_LAPSE - age, 3 * _RENEWAL), _LAPSE)
    say(f"{store.root} is locked; waiting up to {wait:.0f} s to see whether its run is alive")
    deadline = time.monotonic() + wait
    while time.monotonic() < deadline:
        time.sleep(_RENEWAL / 6)
        if not (now := remote.head(url)):
            return None
        if now["e_tag"] != first["e_tag"]:
            raise _taken(store)
    return remote.Version.of(first)
