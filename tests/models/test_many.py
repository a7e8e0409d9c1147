import itertools
from contextlib import closing

import pytest

import planted
from storyseg import InputError
from trained import small_model


def test_segment_many_is_lazy_and_in_order():
    model = small_model("plsa-dp")
    endless = map(planted.programme, itertools.count())
    with closing(model.segment_many(endless, workers=2, stories=3)) as stream:
        assert list(itertools.islice(stream, 12)) == [
            model.segment(each, stories=3) for each in planted.corpus(12)
        ]


def test_segment_many_raises_or_reports():
    model, errors = small_model("tf-dp"), []
    with pytest.raises(InputError, match="missing"):
        list(model.segment_many(["missing"]))
    found = model.segment_many(["missing", planted.BULLETIN], on_error=errors.append)
    assert [each.id for each in found] == ["bulletin"] and len(errors) == 1
