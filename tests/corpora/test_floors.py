"""The built-in model on the dev sets. Each floor is about 0.01 under what it scores."""

from statistics import mean

import pytest

import storyseg

FLOORS = {"bbc": 0.95, "tv": 0.81, "changelog": 0.88, "tagesschau": 0.95, "xinwen": 0.915}


@pytest.mark.parametrize("name", FLOORS)
def test_f1_stays_above_its_floor(data, name):
    assert storyseg.evaluate(None, data / "corpora" / f"{name}.dev.jsonl.gz").f1 >= FLOORS[name]


@pytest.mark.parametrize(
    ("genre", "floor"), {"news": 0.83, "podcasts": 0.44, "talks": 0.35, "meetings": 0.4}.items()
)
def test_so_does_its_mean_on_shows_that_it_has_not_seen(data, genre, floor):
    shows = data.glob(f"corpora/shows/{genre}/*.dev.jsonl.gz")
    assert mean(storyseg.evaluate(None, show).f1 for show in shows) >= floor
