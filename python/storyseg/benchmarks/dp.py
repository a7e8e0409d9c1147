"""The exact DP over 32-dimensional vectors, against ruptures' KernelCPD, which is in C.

The vectors are always generated, since the search takes no text.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from storyseg import kernels
from storyseg.arrays import Floats
from storyseg.benchmarks.contests import Contest, Peer, Unavailable, require_close
from storyseg.benchmarks.timing import Work
from storyseg.benchmarks.workload import Workload

_DIMENSIONS, _PENALTY, _STORY_BLOCKS = 32, 60.0, 25
_MOST_STEPS_FOR_RUPTURES = 2e9  # stories x blocks², which is a second's work
_LARGEST_TABLE = 5e7  # stories x blocks, under the search's own limit


def signal(blocks: int) -> Floats:
    """Each story has a mean of its own, with as much noise around it."""
    rng = np.random.default_rng(0)
    stories = np.cumsum(rng.random(blocks) < 1 / _STORY_BLOCKS)
    means = rng.normal(size=(stories[-1] + 1, _DIMENSIONS))
    return means[stories] + rng.normal(size=(blocks, _DIMENSIONS))


def contests(workload: Workload) -> Iterator[Contest]:
    short, long, longest = (signal(workload.size(each, 50)) for each in (300, 3000, 10_000))
    yield _contest("penalised, one programme", short, None)
    yield _contest("penalised, a long recording", long, None)
    yield _contest("20 stories", long, 20)
    many = min(len(longest) // 20, max(int(_LARGEST_TABLE / len(longest)), 1))
    yield _contest("a story for every 20 blocks", longest, many)


def _contest(name: str, vectors: Floats, stories: int | None) -> Contest:
    blocks, penalty = len(vectors), 0.0 if stories else _PENALTY

    def ours() -> kernels.Partition:
        return kernels.partition(kernels.vector_cost(vectors), penalty=penalty, stories=stories)

    def peer() -> Peer:
        import ruptures

        def ends() -> list[int]:
            search = ruptures.KernelCPD("linear", min_size=1).fit(vectors)
            return search.predict(n_bkps=stories - 1) if stories else search.predict(pen=penalty)

        if (stories or 0) * blocks**2 > _MOST_STEPS_FOR_RUPTURES:
            raise Unavailable("it would take too long at this size")
        spans = [vectors[first:end] for first, end in pairwise([0, *ends()])]
        total = sum(len(span) * span.var(axis=0).sum() + penalty for span in spans) - penalty
        return Peer(Work(ends), require_close("optimum", ours().objective, total, 1e-9))

    # Few stories need every pair of blocks, and else each block meets about a story's worth. A flop
    # in double precision counts twice.
    is_quadratic = stories and blocks / stories > 2 * _STORY_BLOCKS
    pairs = blocks * blocks / 2 if is_quadratic else _STORY_BLOCKS * blocks
    operations = 2 * pairs * 2 * _DIMENSIONS
    return Contest(
        name, blocks, "block", Work(ours), {"ruptures": peer}, operations, vectors.nbytes
    )
