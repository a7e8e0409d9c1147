"""A field that Python's recipe has and the core does not copy is an error, and not a silent 0."""

from dataclasses import make_dataclass

import msgspec
import pytest
from msgspec.structs import astuple, replace

import planted
import storyseg
from storyseg.methods import fusion

COPIED = [
    "cutting",
    "fusion.evidence",
    "fusion.evidence.cohesion",
    "fusion.evidence.meaning",
    "fusion.evidence.timing",
    "fusion.evidence.talk",
    "fusion.phrases",
    "fusion.decision",
    "fusion.decision.claims",
]


def with_new_field(part, path):
    """`part`, with one more field in the struct that the attribute names in `path` lead to."""
    if path:
        return replace(part, **{path[0]: with_new_field(getattr(part, path[0]), path[1:])})
    longer = msgspec.defstruct("Longer", [("forgotten", float, 1.0)], bases=(type(part),))
    return longer(*astuple(part))


@pytest.mark.parametrize("path", COPIED)
def test_a_recipe_field_that_is_not_copied_is_named(path):
    model = storyseg.load()
    method = model.method.with_recipe(with_new_field(model.method.recipe, path.split(".")))
    with pytest.raises(TypeError, match=r"does not copy Longer\.forgotten"):
        method.cutter.cut(planted.programme(1))
        method.native_scorer(model.vocabulary, model.weights, threads=1)


def test_a_decision_weight_that_is_not_copied_is_named(monkeypatch):
    model, fields = storyseg.load(), [("forgotten", float, 1.0)]
    longer = make_dataclass("Longer", fields, bases=(fusion.DecisionWeights,), frozen=True)
    monkeypatch.setattr(fusion, "DecisionWeights", longer)
    with pytest.raises(TypeError, match=r"does not copy Longer\.forgotten"):
        model.method.native_scorer(model.vocabulary, model.weights, threads=1)
