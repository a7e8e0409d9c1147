import pickle
from dataclasses import replace
from functools import reduce
from operator import getitem

import msgspec
import numpy as np
import pytest
from safetensors.numpy import save

import storyseg
from storyseg import ModelError
from storyseg.models import files
from storyseg.recipes import Recipe
from storyseg.text import Vocabulary
from trained import small_model


@pytest.fixture
def saved(tmp_path):
    small_model("plsa-dp").save(tmp_path / "saved.storyseg")
    return tmp_path / "saved.storyseg"


def test_any_changed_byte_or_lost_tail_is_noticed(saved, write):
    whole = saved.read_bytes()
    for at in range(0, len(whole), len(whole) // 60):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            with pytest.raises(ModelError, match=r"^\S*bad.storyseg: [^\n]*$"):
                storyseg.load(write("bad.storyseg", damaged))


@pytest.mark.parametrize(
    "content", [pickle.dumps({"a": 1}), save({"a": np.zeros(2)})], ids=["pickle", "tensors"]
)
def test_other_files_are_refused(write, content):
    with pytest.raises(ModelError, match="not a storyseg model"):
        storyseg.load(write("other.storyseg", content))


def test_arrays_must_fit_the_settings(tmp_path):
    model = small_model("plsa-dp")
    replace(model, weights={**model.weights, "centre": np.zeros(3)}).save(tmp_path / "odd")
    with pytest.raises(ModelError, match="'centre'"):
        storyseg.load(tmp_path / "odd")


def test_a_later_format_asks_for_a_newer_release(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(files, "FORMAT_VERSION", 99)
        storyseg.load("tf-dp").save(tmp_path / "later")
    with pytest.raises(ModelError, match="version 99 needs a newer storyseg"):
        storyseg.load(tmp_path / "later")


def test_the_digest_covers_weights_and_settings():
    model = small_model("plsa-dp")
    other_weights = replace(model, weights={**model.weights, "centre": model.weights["centre"] + 1})
    other_settings = replace(model, method=model.method.configured({"fold_in_steps": 3}))
    assert len({model.digest, other_weights.digest, other_settings.digest}) == 3
    assert storyseg.load("tf-dp").for_language("de").digest != storyseg.load("tf-dp").digest


def numbers_in(part, path=()):
    """The path to each number or word list of a recipe."""
    if isinstance(part, (dict, list, tuple)):
        steps = part if isinstance(part, dict) else range(len(part))
        return [each for step in steps for each in numbers_in(part[step], (*path, step))]
    return [path]


def test_the_digest_and_the_file_cover_every_number_of_the_recipe(tmp_path):
    model, digests = storyseg.load(), set()
    model = replace(
        model,
        vocabulary=Vocabulary(),
        weights={
            name: array[: 0 if name == "vectors" else None] for name, array in model.weights.items()
        },
    )
    paths = numbers_in(msgspec.to_builtins(model.method.recipe))
    for *steps, last in paths:
        changed = msgspec.json.decode(msgspec.json.encode(model.method.recipe))
        owner = reduce(getitem, steps, changed)
        owner[last] += "x" if isinstance(owner[last], str) else 1
        other = replace(model, method=model.method.with_recipe(msgspec.convert(changed, Recipe)))
        digests.add(other.digest)
    assert len(digests - {model.digest}) == len(paths) > 100
    other.save(tmp_path / "other")
    assert storyseg.load(tmp_path / "other").method == other.method != model.method
