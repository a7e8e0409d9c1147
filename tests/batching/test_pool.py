from contextlib import closing

from storyseg.batching.pool import LocalPool
from storyseg.batching.worker import Lost


def results(expressions, timeout=60):
    with closing(LocalPool(2)) as pool:
        return [
            result
            for chunk in pool.map(lambda items: [*map(eval, items)], expressions, len, timeout)
            for _, result in chunk
        ]


def test_an_item_that_kills_its_worker_is_blamed_alone():
    found = results(
        ["1"] * 30 + ["__import__('os').kill(__import__('os').getpid(), 9)", "print('stray') or 2"]
    )
    assert found[:30] == [1] * 30 and found[31] == 2
    assert isinstance(found[30], Lost) and "died twice" in found[30].cause


def test_a_worker_killed_once_costs_no_item(tmp_path):
    flag = f"__import__('pathlib').Path({str(tmp_path / 'flag')!r})"
    assert results([f"{flag}.exists() or {flag}.touch() or __import__('os')._exit(1)"]) == [True]
