"""The kernels where Python cannot easily follow. Each run must agree with this machine's own,
which the other tests hold to the twins."""

import platform
import subprocess
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(platform.machine() != "x86_64", reason="it cross-compiles from x86-64"),
]
ROOT = Path(__file__).parents[2]


def built(name, *definitions):
    folder = ROOT / "build" / f"probe-{name}"
    options = [
        "-DSTORYSEG_PROBE=ON",
        "-DSTORYSEG_MODULE=OFF",
        "-DCMAKE_CXX_FLAGS=-O1",  # half the time to build
        *(f"-D{each}" for each in definitions),
    ]
    subprocess.run(["cmake", "-G", "Ninja", "-S", ROOT, "-B", folder, *options], check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", "2"], check=True)
    return folder / "probe"


def results(*command):
    by_set = {}
    for instruction_set, kernel, value in map(
        str.split, subprocess.check_output(command, text=True).splitlines()
    ):
        by_set.setdefault(instruction_set, {})[kernel] = float(value)
    return by_set


@pytest.fixture(scope="module")
def probe():
    return ROOT / "build" / "dev" / "probe"  # made together with the module


@pytest.fixture(scope="module")
def expected(probe):
    values = results(probe)["baseline"]
    assert len(values) > 10
    return pytest.approx(values, rel=1e-4)


def test_a_cpu_without_avx(probe, expected):
    assert results("qemu-x86_64", "-cpu", "Nehalem", probe) == {"baseline": expected}


def test_neon(expected):
    arm = [
        "CMAKE_SYSTEM_NAME=Linux",
        "CMAKE_SYSTEM_PROCESSOR=aarch64",
        "CMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
        "CMAKE_CXX_COMPILER=aarch64-linux-gnu-g++",
    ]
    found = results("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", built("arm", *arm))
    assert found == {"baseline": expected, "neon": expected}


def test_no_data_race(expected):
    # ThreadSanitizer fails the run if it finds one. It cannot start under the widest address randomisation.
    found = results("setarch", "-R", built("threads", "STORYSEG_SANITIZE=thread"))
    assert found == dict.fromkeys({"baseline", *found}, expected)
