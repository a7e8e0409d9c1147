"""The command line. Commands import their work when they run, to keep start-up short."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from storyseg._version import __version__
from storyseg.cli.batch import batch
from storyseg.cli.bench import bench
from storyseg.cli.evaluate import evaluate
from storyseg.cli.export import export
from storyseg.cli.indexing import airtime, index, search, threads
from storyseg.cli.info import info
from storyseg.cli.live import live
from storyseg.cli.segment import segment
from storyseg.cli.shared import complain
from storyseg.cli.train import train
from storyseg.errors import StorysegError, UsageError


@click.group(
    commands=[
        segment,
        export,
        batch,
        live,
        index,
        search,
        threads,
        airtime,
        train,
        evaluate,
        bench,
        info,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="storyseg %(version)s")
def cli() -> None:
    """Cut transcripts of news, podcasts, lectures and meetings into stories."""


def run(arguments: Sequence[str] | None = None) -> int:
    """The exit status: 0 done, 1 some input failed, 2 wrong usage, 130 interrupted."""
    try:
        return cli.main(arguments, "storyseg", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        complain(" ".join(error.format_message().split()))
        return 2
    except StorysegError as error:
        complain(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except MemoryError:
        complain("there is not enough memory for this")
        return 1
    except click.Abort:
        complain("interrupted")
        return 130


def main() -> NoReturn:
    # The kernels bring their own threads; NumPy's would only cost start-up time and cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # imports and readers make many objects, and few cycles
    for stream in (sys.stdout, sys.stderr):  # a pipe on Windows would have a code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run()
    gc.freeze()  # spares the collections at exit
    sys.exit(status)
