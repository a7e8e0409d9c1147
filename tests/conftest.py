import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from storyseg.native import core

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """Keeps the record of written files out of the home of whoever runs the tests."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(params=core.instruction_sets())
def isa(request):
    """Runs a test once for each instruction set that this CPU has."""
    before = core.instruction_set()
    core.select_instruction_set(request.param)
    yield request.param
    core.select_instruction_set(before)


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("STORYSEG_DATA"):
        pytest.skip("STORYSEG_DATA is not set, so there are no real corpora or sample files")
    return Path(os.environ["STORYSEG_DATA"])


@pytest.fixture
def write(tmp_path):
    """write(name, text or bytes) gives the path of a new file."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def cli(capfd):
    """cli(*arguments) gives the exit status, stdout and stderr."""
    from storyseg.cli import run

    def run_command(*arguments):
        status = run([str(argument) for argument in arguments])
        return (status, *capfd.readouterr())

    return run_command


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_html(browser):
    """Fails the test if a page raises an error or asks for anything but a local file."""
    context, faults = browser.new_context(offline=True), []

    def opened(path):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request),
        )
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert faults == []
