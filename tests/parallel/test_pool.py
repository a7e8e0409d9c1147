import itertools
from contextlib import closing

import pytest

import planted
from storyseg import InputError
from storyseg.batching.worker import Lost
from storyseg.batching.pool import LocalPool
from trained import small_model


def results(expressions, timeout=60):
    with closing(LocalPool(2)) as pool:
        return [result for _, result in pool.map(eval, expressions, len, timeout)]


def test_an_item_that_kills_its_worker_is_blamed_alone():
    found = results(
        ["1"] * 30
        + ["__import__('os').kill(__import__('os').getpid(), 9)", "1 / 0", "print('stray') or 2"]
    )
    assert found[:30] == [1] * 30 and found[32] == 2
    assert isinstance(found[30], Lost) and "died twice (Killed" in found[30].cause
    assert "ZeroDivisionError" in str(found[31])


def test_a_worker_killed_once_costs_no_item(tmp_path):
    flag = f"__import__('pathlib').Path({str(tmp_path / 'flag')!r})"
    assert results([f"{flag}.exists() or {flag}.touch() or __import__('os')._exit(1)"]) == [True]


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
