import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save

import planted
import storyseg
from storyseg import ModelError
from storyseg.models import files
from trained import small_model

RELEASED = sorted(Path(__file__).parents[1].glob("released/*/lapplsa-dp.storyseg"))


@pytest.fixture
def saved(tmp_path):
    small_model("plsa-dp").save(tmp_path / "saved.storyseg")
    return tmp_path / "saved.storyseg"


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_files_of_each_released_format_still_work(path):
    assert storyseg.evaluate(path, planted.corpus(3, 300)).f1 >= 0.9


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
