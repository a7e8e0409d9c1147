"""The command line. Commands import their work when they run, to keep start-up short."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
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
from storyseg.sequences import are_threads_at_work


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
    """Cut transcripts of news, podcasts, lectures and meetings into stories.

    To begin, try `storyseg segment FILE`. `storyseg COMMAND --help` explains each command.

    Results go to standard output, and progress and warnings to standard error. The exit status is
    0 when done, 1 if an input failed, 2 for wrong usage and 130 after Ctrl-C.

    The environment variable `STORYSEG_ISA` forces a CPU instruction set: `baseline`, `avx2`,
    `avx512` or `neon`.
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. An error becomes one line on stderr."""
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
    # The kernels bring their own CPU threads; NumPy's would only cost start-up time and cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # imports and readers make many objects, and few cycles
    for stream in (sys.stdout, sys.stderr):  # on Windows, a pipe is not UTF-8 by default
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run()
    if status and are_threads_at_work():  # Python would wait for results that nobody wants
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    gc.freeze()  # so that Python does not spend time collecting garbage as it exits
    sys.exit(status)
