"""Opening an output folder: checking that this run may add to it, and recovering the last run."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from fnmatch import fnmatch
from functools import partial
from typing import Any, NamedTuple

from storyseg.batching.folder import FAILURES, Formats, OutputFolder, table_row_digest
from storyseg.batching.state.annotations import Annotations, annotation_of_saved
from storyseg.batching.state.ledger import Ledger
from storyseg.batching.state.lock import held_ledger
from storyseg.batching.state.outputs import Outputs
from storyseg.batching.state.shard_folder import ShardFolder
from storyseg.batching.state.shards import SHARD_FORMATS, shard_codec
from storyseg.batching.state.stored_model import store_model, stored_model
from storyseg.batching.summary import Summary
from storyseg.errors import StorysegError, UsageError
from storyseg.models import Model
from storyseg.reading.options import ReadOptions
from storyseg.results.ids import name_within
from storyseg.results.metadata import Metadata
from storyseg.results.titlers import Titler
from storyseg.storage.files import DRAFT_NAMES
from storyseg.storage.stores import STATE, Store, store_at

# The values to assume for the settings that an older ledger does not record.
_ADDED_SETTINGS = {"titles": True}
_FAILURES_OF_VERSION_1 = rb'(?:\{"source": ".*", "error": ".*"\}\n)*'


class Request(NamedTuple):
    """The options of `batch` that decide what is written, once they have been checked."""

    model: Model
    accepts: Callable[[Model], bool]  # whether a folder's stored model may stand in for `model`
    reading: ReadOptions
    segmenting: dict[str, Any]  # the keywords for Model.segment
    text: bool
    skip_other: bool
    formats: Sequence[str]
    titler: Titler | None
    table: Metadata | None
    force: bool

    @property
    def settings(self) -> dict[str, Any]:
        """The options that every run on one folder must share, as the ledger stores them."""
        return {
            "text": self.text,
            "skip_other": self.skip_other,
            **self.segmenting,
            **asdict(self.reading),
            "offset": self.reading.offset or 0.0,
            "titler model": getattr(self.titler, "model", None),
        }


@contextmanager
def opened_folder(
    path: str, request: Request, summary: Summary, say: Callable[[str], None]
) -> Iterator[OutputFolder]:
    """Lock the folder and make it ready. However the block ends, finished work is saved."""
    store = store_at(path)
    try:
        with held_ledger(store, say) as ledger:
            folder = _prepared(store, ledger, request, summary, say)
            try:
                if not (model := folder.model).is_same_as(request.model):
                    say(f"Resuming with the model stored in {path}: {model.name}, {model.digest}")
                yield folder
            finally:
                folder.save()
    except sqlite3.Error as error:
        raise StorysegError(f"{path}: cannot keep the record of this run: {error}") from None


def _prepared(
    store: Store, ledger: Ledger, request: Request, summary: Summary, say: Callable[[str], None]
) -> OutputFolder:
    """Take a locked folder through the steps that must come before new work, in this order."""
    # Only version 1 of the ledger has this setting, since such a folder had a single format.
    only_format = (ledger.value("settings") or {}).get("format")
    formats = _all_formats(ledger, only_format, request.formats)
    outputs = Outputs(store, ledger, request.force, summary, say)
    codecs = [shard_codec(name, request.text) for name in formats.of_shards]
    shards = ShardFolder(store, ledger, outputs, codecs, say)

    # 1. The later steps need the digests and settings that version 1 did not keep.
    if only_format:
        _migrate_version_1(store, ledger, outputs, shards)
    # 2. Refuse a run with other settings before any result is touched.
    model = _settle_model_and_settings(store, ledger, request, shards.model_name())
    ledger.set_value("formats", formats.names)
    ledger.set_value("additions", formats.additions)
    # 3. Finish the writes that the last run committed, and delete its temporary files.
    shards.recover()
    outputs.write_pending()
    for name in store.names(STATE):
        if fnmatch(name, f"{STATE}/{DRAFT_NAMES}"):
            store.remove(name)
    # 4. This migration reads the shards, so they must be complete.
    if ledger.one("SELECT 1 FROM records WHERE name IS NULL"):
        _migrate_version_3(ledger, shards)
    # 5. With the annotations complete, mark the unchanged inputs that must be done again.
    Annotations(ledger).reopen_copies_of_lost_inputs()
    if request.table:
        ledger.reopen_where_rows_differ(partial(table_row_digest, request.table))
    return OutputFolder(store, ledger, outputs, shards, model, formats, request.table, summary)


def _all_formats(ledger: Ledger, only_format: str | None, wanted: Sequence[str]) -> Formats:
    """The wanted formats and all that the folder has had, so that none of those goes stale."""
    additions = ledger.value("additions") or 0
    earlier: list[str] = []
    if ledger.shards():
        earlier = ledger.value("formats") or _with_shard_format([str(only_format)])
    names = _with_shard_format(list(dict.fromkeys([*earlier, *wanted])))
    return Formats(names, additions + 1 if earlier and names != earlier else additions)


def _with_shard_format(formats: list[str]) -> list[str]:
    return formats if set(formats) & set(SHARD_FORMATS) else [SHARD_FORMATS[0], *formats]


def _settle_model_and_settings(
    store: Store, ledger: Ledger, request: Request, name_in_results: str | None
) -> Model:
    """Return the model to use, or raise if the folder's results have another or other settings."""
    has_results = bool(ledger.shards())
    stored = stored_model(store, name_in_results or request.model.name) if has_results else None
    model = stored if stored and request.accepts(stored) else request.model
    settings = {"model digest": model.digest, **request.settings}
    earlier = _ADDED_SETTINGS | ledger.value("settings") if has_results else settings
    differences = [
        f"{key} {earlier.get(key)}, not {value}"
        for key, value in settings.items()
        if earlier.get(key) != value
    ]
    if differences:
        raise UsageError(
            f"{store.root}: it was written with {'; '.join(differences)}; choose a new folder"
        )
    ledger.set_value("settings", settings)
    if not stored:
        store_model(store, model)
    return model


def _migrate_version_1(store: Store, ledger: Ledger, outputs: Outputs, shards: ShardFolder) -> None:
    """Record the digests of the files that version 1 wrote, so that they may be replaced."""
    shards.migrate_version_1()
    listed = store.read(FAILURES)
    if listed is not None and re.fullmatch(_FAILURES_OF_VERSION_1, listed):
        outputs.note(FAILURES, listed)
    settings = ledger.value("settings")
    del settings["format"]
    ledger.set_value("settings", settings)


def _migrate_version_3(ledger: Ledger, shards: ShardFolder) -> None:
    """Copy annotations into the ledger. Up to version 3, only the shards held them."""
    annotations = Annotations(ledger)
    has_titler = ledger.value("settings")["titler model"] is not None
    for result in shards.results():
        query = "SELECT key, table_row FROM records WHERE id = ? AND name IS NULL"
        for key, table_row in ledger.execute(query, result.id).fetchall():
            name, entry = name_within(result.id, result.source), ledger.entry(key)
            annotation = annotation_of_saved(result, bool(table_row), has_titler)
            annotations.add(key, entry.content, name, annotation)
            if annotation.unsure_titles:
                ledger.set_entry(key, entry._replace(lacks_titles=True))
            update = "UPDATE records SET name = ?, has_words = ? WHERE id = ?"
            ledger.execute(update, name, bool(result.stories), result.id)
    ledger.execute("UPDATE records SET name = id WHERE name IS NULL")
