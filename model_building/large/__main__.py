from __future__ import annotations

from pathlib import Path

import click
import msgspec
from bench import data
from safetensors.torch import save_file

import storyseg
from model_building import large
from model_building.decision import Trials
from model_building.large import boundaries, headlines, odds
from storyseg.models.loading import LARGE_CHANGES, LARGE_WEIGHTS, LargeChanges, large_with
from storyseg.pretrained.headlines import WEIGHTS as TITLE_WEIGHTS

_RECIPES = {"boundaries": (boundaries, LARGE_WEIGHTS), "titles": (headlines, TITLE_WEIGHTS)}
DEV_WORDS = 35_000  # of each show


@click.group(help=large.__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--steps", type=int, help="Fewer than the recipes have, to try them out.")
@click.option("--batch", type=int, help="A smaller batch than the recipes have, to try them out.")
@click.option(
    "--output", type=click.Path(path_type=Path), help="A folder; by default the package's."
)
def adapters(steps: int | None, batch: int | None, output: Path | None) -> None:
    """Train the adapters for boundaries and for titles. Each takes about five minutes on an H100."""
    if (steps or batch) and not output:
        raise click.UsageError("a trial needs an --output of its own")
    for recipe, shipped in _RECIPES.values():
        path = output / shipped.name if output else shipped
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file(recipe.trained(steps or recipe.STEPS, batch or recipe.BATCH), path)


@main.command()
def decision() -> None:
    """Tune how the model `large` cuts, on a sample of dev, and write that into the package."""
    own = storyseg.load().method.recipe.fusion.decision
    shows = {
        genre: [odds.sample(show, DEV_WORDS) for show in each]
        for genre, each in data.by_genre("dev").items()
    }
    model = large_with(LargeChanges({}, own))
    method = (trials := Trials(model, shows, odds.odds_of)).best()
    settings = {k: v for k, v in method.settings().items() if v != model.settings[k]}
    changes = LargeChanges(settings, method.recipe.fusion.decision)
    LARGE_CHANGES.write_bytes(msgspec.json.format(msgspec.json.encode(changes)) + b"\n")
    click.echo(f"F1 on dev: {trials.f1_by_genre(method)}")


if __name__ == "__main__":
    main()
