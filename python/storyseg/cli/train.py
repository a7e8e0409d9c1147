"""The command `train`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from storyseg.cli import shared
from storyseg.errors import UsageError


@click.command()
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@click.option(
    "--method",
    required=True,
    metavar="NAME",
    help="The method to train, such as `fusion` or `lapplsa-dp`. `storyseg info` lists them all.",
)
@click.option(
    "--dev",
    multiple=True,
    metavar="CORPUS",
    help="Labelled programmes on which to tune and check the model. Repeat it for several."
    " By default, some of the training programmes are held out for that.",
)
@shared.language_option
@click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change a setting of the method, as in `--set topics=64`. Repeat it for several."
    " `storyseg info METHOD` lists the settings and their defaults.",
)
@shared.training_threads_option
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="The model file to write.",
)
@click.option(
    "--force", is_flag=True, help="Replace the output even if it is not a storyseg model."
)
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
    """Train a model on your own programmes.

    A CORPUS is a corpus file, a transcript, or a folder of those. Its true stories are given by a
    corpus file's `boundaries`, by the publisher's chapters beside a transcript, or by `>>>` in
    captions. `--method fusion` trains the built-in model further on them, and keeps the new weights
    only if they score clearly better. The topic models and HMMs can also learn from text without
    labels. Neural networks need the extra `[torch]`.

    It writes one model file, which `--model` takes in the other commands. While a network trains,
    it also keeps `OUTPUT.checkpoint`, from which the same command resumes if it is interrupted.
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
    # Refuse unknown settings here, or one such as `threads` would pass for an argument of `train`.
    chosen.configured(chosen.expand_preset(settings))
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
    has_network = any(stage.needs_torch or stage.trains_in_torch for stage in chosen.stages)
    if has_network and is_checkpoint(checkpoint):
        checkpoint.unlink()
    click.echo(f"Wrote {output}", err=True)


def _name_and_value(assignment: str) -> tuple[str, str]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise UsageError(f"--set takes NAME=VALUE, not {assignment!r}")
    return name.strip().replace("-", "_"), value.strip()
