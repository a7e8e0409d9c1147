"""The command `info`."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from storyseg._version import __version__
from storyseg.strings import printable

if TYPE_CHECKING:
    from storyseg.methods.method import Method
    from storyseg.models import Model


@click.command()
@click.argument("model", required=False)
def info(model: str | None) -> None:
    """Describe this installation, a method or a model.

    With no argument, it prints the version, the CPU instruction set, the number of cores, and the
    methods that `storyseg train` takes.

    If MODEL is a method's name, it prints the settings that `storyseg train --set` can change, with
    their defaults. If it is `builtin`, `large` or a model file, it prints the model's settings, how
    it was trained, and its topics if it has any.
    """
    from storyseg.methods.table import all_methods
    from storyseg.models.loading import find_model
    from storyseg.training.fitting import as_taught

    if model is None:
        lines = _installation()
    elif model in all_methods():
        lines = _method(as_taught(all_methods()[model])[0])
    else:
        lines = _model(find_model(model))
    click.echo("\n".join(map(printable, lines)))


def _installation() -> Iterator[str]:
    from storyseg.methods.table import LARGE, all_methods
    from storyseg.models.loading import DEFAULT_MODEL
    from storyseg.native import core, thread_count

    yield f"storyseg {__version__}"
    yield f"instruction set: {core.instruction_set()} (available: {', '.join(core.instruction_sets())})"
    yield f"cores: {thread_count(None)}"
    yield f"default model: {DEFAULT_MODEL}"
    yield f"more accurate, and far slower: {LARGE}"
    summaries = {
        name if method.needs_training else f"{name}*": method.summary
        for name, method in all_methods().items()
    }
    yield from _section("methods (* needs no training)", summaries)


def _method(method: Method) -> Iterator[str]:
    yield f"{method.name}: {method.summary}"
    fields = (
        field for part in method.parts for field in dataclasses.fields(part) if field.metadata
    )
    helps = {field.name: field.metadata["help"] for field in fields}
    settings = {f"{name}={_shown(value)}": helps[name] for name, value in method.settings().items()}
    yield from _section("settings", settings)
    yield from _section("preset=paper", method.paper)


def _model(model: Model) -> Iterator[str]:
    yield f"model: {model.name}"
    yield f"method: {model.method.name}"
    yield f"digest: {model.digest}"
    yield f"vocabulary: {len(model.vocabulary)} terms"
    yield from _section("settings", model.settings)
    yield from _section("provenance", model.provenance)
    topics = {str(number): " ".join(words) for number, words in enumerate(model.top_words(), 1)}
    yield from _section("topics", topics)


def _section(heading: str, entries: Mapping[str, Any]) -> Iterator[str]:
    if entries:
        width = max(map(len, entries))
        yield ""
        yield heading
        yield from (f"  {name.ljust(width)}  {_shown(value)}" for name, value in entries.items())


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.6g}" if isinstance(value, float) else str(value)
