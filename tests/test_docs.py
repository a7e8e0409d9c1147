"""Runs the code blocks of the manual, page by page and in order, as a reader would.

A block that cannot run here says why, in a comment `<!-- not run: … -->` on the line above it. A
`text` block straight after a command shows lines that the command must print.
"""

import os
import re
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"^(?P<excuse><!-- not run: .+ -->\n)?```(?P<language>\w*)\n(?P<code>(?s:.*?))^```\n"
    r"(?:\n```text\n(?P<output>(?s:.*?))^```\n)?",
    re.MULTILINE,
)


def blocks_of(page):
    return list(BLOCK.finditer(page.read_text(encoding="utf-8")))


def runnable(page):
    return [
        each
        for each in blocks_of(page)
        if each["language"] in ("sh", "python") and not each["excuse"]
    ]


def without_confidences(text):
    """Their last digit differs between CPUs."""
    return [re.sub(r"\b[01]\.\d\d\b", "0.00", line).rstrip() for line in text.splitlines()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_names_its_language(page):
    assert {each["language"] for each in blocks_of(page)} <= {"sh", "python", "text", "json", "csv"}


@pytest.mark.full
@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.name)
def test_the_code_runs_and_prints_what_the_page_shows(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    with wave.open(str(tmp_path / "silence.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16_000))
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", "silence.wav", "bulletin.mp3"], cwd=tmp_path, check=True
    )
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    for block in runnable(page):
        shell = ["bash", "-e", "-o", "pipefail"] if block["language"] == "sh" else [sys.executable]
        done = subprocess.run(
            [*shell, "-c", block["code"]],
            cwd=tmp_path,
            env=environment,
            input="",
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, block["code"] + done.stderr
        assert set(without_confidences(block["output"] or "")) <= set(
            without_confidences(done.stdout)
        ), done.stdout
