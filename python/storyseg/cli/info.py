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
    """Show the version and methods, or a model's or method's settings."""
    from storyseg.methods.table import LARGE, all_methods
    from storyseg.models.loading import large_model, load
    from storyseg.training.fitting import as_taught

    if model is None:
        lines = _installation()
    elif model in all_methods():
        lines = _method(as_taught(all_methods()[model])[0])
    else:  # describing `large` needs no download
        lines = _model(large_model() if model == LARGE else load(model))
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
    yield from _section(
        "methods (* needs no training)",
        {
            name + "*" * (not method.needs_training): method.summary
            for name, method in all_methods().items()
        },
    )


def _method(method: Method) -> Iterator[str]:
    yield f"{method.name}: {method.summary}"
    fields = (
        field for part in method.parts for field in dataclasses.fields(part) if field.metadata
    )
    helps = {field.name: field.metadata["help"] for field in fields}
    yield from _section(
        "settings", {f"{k}={_shown(v)}": helps[k] for k, v in method.settings().items()}
    )
    yield from _section("preset=paper", method.paper)


def _model(model: Model) -> Iterator[str]:
    yield f"model: {model.name}"
    yield f"method: {model.method.name}"
    yield f"digest: {model.digest}"
    yield f"vocabulary: {len(model.vocabulary)} terms"
    yield from _section("settings", model.settings)
    yield from _section("provenance", model.provenance)
    yield from _section(
        "topics", {str(k): " ".join(top) for k, top in enumerate(model.top_words(), 1)}
    )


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
