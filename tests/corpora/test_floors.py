"""The built-in model on the dev sets. Each floor is about 0.01 under what it scores."""

import pytest

import storyseg

FLOORS = {"bbc": 0.94, "tv": 0.77, "changelog": 0.87, "tagesschau": 0.94, "xinwen": 0.92}


@pytest.mark.parametrize("name", FLOORS)
def test_f1_stays_above_its_floor(data, name):
    assert storyseg.evaluate(None, data / "corpora" / f"{name}.dev.jsonl.gz").f1 >= FLOORS[name]
