import json
import os
import sys

import pytest

from archives import make_archive
from planted import BULLETIN
from storyseg.benchmarks import affinity, timing
from storyseg.cli.bench import KERNELS
from storyseg.native import core

QUICKLY = ("--scale", 0.01, "--seconds", 0)


@pytest.fixture(autouse=True)
def _restored_process(monkeypatch):
    """The command sets variables and the instruction set, for what it takes to be its own process."""
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(timing, "_SHORTEST_TURN", 1e-6)
    usual = core.instruction_set()
    yield
    core.select_instruction_set(usual)


def test_rivals_are_warmed_up_and_take_turns_for_five_rounds():
    calls = []
    times = timing.race([lambda: calls.append("a"), lambda: calls.append("b")])
    turns = [name for at, name in enumerate(calls) if calls[at - 1 : at] != [name]]
    assert turns == ["a", "b"] * 6
    assert list(map(len, times)) == [5, 5]


def test_every_kernel_runs_and_a_missing_peer_is_named(cli, tmp_path, monkeypatch):
    for name in (
        "enstop.plsa",
        "numba",
        "sklearn.decomposition",
        "tomotopy",
        "ruptures",
        "model2vec",
    ):
        monkeypatch.setitem(sys.modules, name, None)
    status, out, _ = cli("bench", *QUICKLY, "--isa", "baseline", "--json", tmp_path / "run.json")
    assert status == 0
    assert "enstop is skipped: enstop is not installed" in out
    assert "times as fast as SciPy" in out
    run = json.loads((tmp_path / "run.json").read_text())
    assert run["conditions"]["instruction_set"] == "baseline"
    assert {each["kernel"] for each in run["results"]} == set(KERNELS)
    assert all(len(each["seconds"]) >= 5 for each in run["results"])


def test_a_peer_with_another_answer_fails_the_run(cli, monkeypatch):
    right = affinity._scipy
    monkeypatch.setattr(affinity, "_scipy", lambda counts: 2 * right(counts))
    status, out, _ = cli("bench", "affinity", *QUICKLY)
    assert status == 1
    assert "SciPy DISAGREES" in out
    assert "as fast as SciPy" not in out


@pytest.mark.parametrize(
    ("rounds", "verdict"),
    [([1e3] * 5, "FASTER"), ([1e-12] * 5, "SLOWER"), ([1e-12, 1e-12, 1, 1e3, 1e3], "within the")],
)
def test_a_comparison_tells_a_change_from_noise(cli, tmp_path, rounds, verdict):
    saved = tmp_path / "run.json"
    cli("bench", "affinity", *QUICKLY, "--no-peers", "--json", saved)
    run = json.loads(saved.read_text())
    run["results"][0]["seconds"] = rounds
    saved.write_text(json.dumps(run))
    assert verdict in cli("bench", "affinity", *QUICKLY, "--no-peers", "--compare", saved)[1]


def test_it_takes_the_users_files(cli, tmp_path):
    archive = make_archive(tmp_path / "archive", 8)
    status, out, _ = cli("bench", "pipeline", "plsa", *QUICKLY, "--no-peers", "--input", archive)
    assert status == 0
    assert "your files as they are" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["plas"], "plas is no kernel"),
        ([BULLETIN], "give --input"),
        (["--input", BULLETIN], "a benchmark needs 2,000"),
        (["--input", "-"], "standard input"),
        (["--isa", "mmx"], "not an instruction set"),
        (["--compare", BULLETIN], "not a run"),
        (["--scale", "nan"], "must be numbers"),
    ],
)
def test_bad_input_is_refused_before_anything_is_timed(cli, arguments, cause):
    status, out, error = cli("bench", *arguments)
    assert status != 0
    assert cause in error
    assert not out


def test_it_does_not_replace_a_file_of_the_users(cli, tmp_path):
    (notes := tmp_path / "notes.json").write_text("mine")
    assert cli("bench", "dp", *QUICKLY, "--json", notes)[:2] == (2, "")
    assert notes.read_text() == "mine"
