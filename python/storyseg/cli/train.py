from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from storyseg.cli.shared import force_option, language_option, threads_option
from storyseg.errors import UsageError


@click.command()
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@click.option("--method", required=True, metavar="NAME", help="`storyseg info` lists them.")
@click.option(
    "--dev", multiple=True, metavar="CORPUS", help="Tune on this, and not on a part of CORPUS."
)
@language_option
@click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="NAME=VALUE",
    help="`storyseg info METHOD` lists them.",
)
@threads_option
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="The model file to write.",
)
@force_option
def train(
    corpora: tuple[str, ...],
    method: str,
    dev: tuple[str, ...],
    language: str | None,
    assignments: tuple[str, ...],
    threads: int | None,
    output: Path,
    force: bool,
) -> None:
    """Fit a method to your programmes, and write a model file.

    If the training of a network is interrupted, the same command resumes it.
    """
    from storyseg import training
    from storyseg.methods.neural import is_checkpoint
    from storyseg.methods.table import find_method
    from storyseg.models.files import check_model_output

    check_model_output(output, corpora + dev, force)
    settings: dict[str, Any] = dict(map(_name_and_value, assignments))
    if language:
        settings["language"] = language
    chosen = find_method(method)
    chosen.configured(chosen.expand_preset(settings))  # no setting may pass for an argument below
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    model = training.train(
        method,
        corpora,
        dev or None,
        threads=threads,
        progress=True,
        checkpoint=checkpoint,
        **settings,
    )
    model.save(output, force=force)
    if any(stage.needs_torch or stage.trains_in_torch for stage in chosen.stages) and is_checkpoint(
        checkpoint
    ):
        checkpoint.unlink()
    click.echo(f"Wrote {output}", err=True)


def _name_and_value(assignment: str) -> tuple[str, str]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise UsageError(f"--set takes NAME=VALUE, not {assignment!r}")
    return name.strip().replace("-", "_"), value.strip()
