import gzip
import subprocess
import sys

import pytest

import storyseg
from storyseg.reading import limits


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (b"RIFF\x24\x08\0\0WAVEfmt " + bytes(40), "audio"),
        (b"\xff\xfb\x90\0" + bytes(range(256)), "audio"),
        (b"%PDF-1.4\n", "a PDF"),
        (b"PK\3\4" + bytes(50), "an archive"),
        (bytes(range(256)), "binary data"),
        (b"<!DOCTYPE html><html><body>Not found</body></html>", "a web page"),
        (b"{\\rtf1\\ansi Hello}", "an RTF document"),
        (b'<?xml version="1.0"?><rss><channel/></rss>', "XML that is not TTML"),
        (b"[Script Info]\nTitle: x\n", "SubStation Alpha"),
    ],
)
def test_a_file_with_no_transcript_is_named(write, content, what):
    with pytest.raises(storyseg.InputError, match=f"file: it seems to be {what}.*; "):
        storyseg.read(write("file", content))


def repeated(chunk, size, head=b""):
    """Gzip members may be put end to end, so a large file costs almost nothing to make."""
    return gzip.compress(head) + gzip.compress(chunk * (2**20 // len(chunk))) * (size // 2**20 + 1)


PAST_A_LIMIT = {
    "unpacked size": (lambda: repeated(b"\0", 4 * limits.MAX_BYTES), "512 MB"),
    "words": (lambda: repeated(b"ab ", 4 * limits.MAX_WORDS), "3,000,000 words"),
    "one endless word": (lambda: repeated(b"a", limits.MAX_CHARACTERS), "characters"),
    "prose and an emoji": (
        lambda: repeated(b"Rain is on the way, again.\n", 480 * 2**20, "🙂".encode()),
        "characters",
    ),
    "that in json": (
        lambda: repeated(b"Rain is on the way. ", 480 * 2**20, '{"text": "🙂'.encode()),
        "characters",
    ),
    "values": (lambda: repeated(b"[],", 2 * limits.MAX_FIELDS, b"["), "lines and fields"),
    "json nesting": (lambda: b'{"a":' * 10**6, "nesting"),
    "xml nesting": (lambda: b"<tt>" + b"<div>" * 10**5, "nesting"),
}


def run_under_caps(path, *options):
    """With 800 MB of address space and 60 s of CPU time."""
    caps = "import resource as r; r.setrlimit(r.RLIMIT_AS, (800 << 20,) * 2); r.setrlimit(r.RLIMIT_CPU, (60, 60))"
    command = [
        sys.executable,
        "-c",
        f"{caps}; from storyseg.cli import main; main()",
        "segment",
        path,
        *options,
    ]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
class TestLimits:
    @pytest.mark.parametrize("name", PAST_A_LIMIT)
    def test_past_a_limit(self, write, name):
        make, limit = PAST_A_LIMIT[name]
        finished = run_under_caps(write("big", make()))
        assert (
            finished.returncode == 1
            and f"{limit}, the limit for one transcript\n"
            in finished.stderr.replace(" of text", "")
        )

    def test_a_large_file(self, tmp_path):
        with (tmp_path / "big").open("wb") as file:
            file.truncate(2 * limits.MAX_BYTES)
        assert "512 MB" in run_under_caps(tmp_path / "big").stderr

    @pytest.mark.parametrize(
        ("options", "cause"),
        [
            ("--stories 900 --min-words 2000", "cannot make 900 stories of at least 2000 words"),
            ("--stories 3 --max-words 50", "cannot make 3 stories of at most 50 words"),
            ("--stories 50000", "at most 60 million"),
        ],
    )
    def test_limits_that_cannot_be_met(self, write, options, cause):
        path = write("long", repeated(b"Rain is on the way to the coast again. ", 5 * 2**20))
        assert cause in run_under_caps(path, *options.split()).stderr
