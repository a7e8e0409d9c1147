"""The review page: one HTML file, with its style, script and data inside."""

from __future__ import annotations

import base64
import hashlib
import json
import math
import os
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from storyseg import recipes
from storyseg.arrays import Floats, Sparse, owners
from storyseg.errors import InputError, UsageError
from storyseg.kernels import sparse_affinity
from storyseg.native import core
from storyseg.segmentation import Segmentation
from storyseg.text.titles import title_model
from storyseg.writing.documents import corpus_record
from storyseg.writing.page import page
from storyseg.writing.text import web_address

_SCRIPTS = ("edits.js", "chapters.js", "charts.js", "transcript.js", "page.js")
_PLOT_CELLS = 320  # along each side; blocks are pooled beyond that
_HORIZON = 1000  # blocks in the longest story that is considered in scoring a boundary
_PEAK_REACH = 2  # a peak has the highest score within this many blocks
_MOST_APART = 8  # blocks between two suggested titles


def media_url(media: str | os.PathLike[str], page: Path | None) -> str:
    """The recording's URL. A local file's is relative to the page, so the two can move together."""
    if os.fspath(media).lower().startswith(("http://", "https://")):
        return os.fspath(media)
    if not os.path.isfile(media):
        raise UsageError(f"{media}: no such media file")
    try:
        path = os.path.relpath(os.path.realpath(media), page.resolve().parent if page else ".")
    except ValueError:  # it is on another drive
        return Path(media).resolve().as_uri()
    return quote(os.fsencode(path.replace(os.sep, "/")))


def review_page(result: Segmentation, media: str | None) -> str:
    if not result.stories:
        raise InputError("it has no text to review")
    timed = result.stories[0].start is not None
    if media and not timed:
        raise InputError("it has no times, so a line cannot be found in the --media file")
    analysis, programme = result.required_analysis(), corpus_record(result)
    # The browser stores edits under a key. For a corpus, the key covers the labels too, so that
    # edits from before cannot hide new labels.
    known_by = [result.id, programme["blocks"]] if analysis.scores.cost else programme
    scores = _boundary_scores(analysis)
    data = {
        "programme": programme,
        "key": hashlib.sha256(json.dumps(known_by).encode()).hexdigest(),
        "suggestions": _suggested_titles(analysis, scores),
        "model": result.model,
        "warnings": result.warnings,
        "words": np.diff(analysis.blocks.word_offsets).tolist(),
        "scores": np.round(scores, 3).tolist(),
        "confidences": [
            None if each.confidence is None else f"{each.confidence:.2f}" for each in result.stories
        ],
        "sources": [story.title_source for story in result.stories],
        "plot": _dot_plot(analysis),
        "media": media or (web_address(result.metadata.get("media")) if timed else None),
    }
    return page(Path(__file__).parent, _SCRIPTS, result.id, data)


def _suggested_titles(analysis: core.Analysis, scores: Floats) -> dict[int, str]:
    """A title for each block at which a story starts, or a user is likeliest to start one.

    Each title is quoted from the text up to the next such block.
    """
    padded = np.pad(scores, _PEAK_REACH)
    peaks = np.flatnonzero(
        sliding_window_view(padded, 2 * _PEAK_REACH + 1).argmax(1) == _PEAK_REACH
    )
    edges = np.union1d(peaks, analysis.edges).tolist()
    edges = [at for span in pairwise(edges) for at in range(*span, _MOST_APART)] + edges[-1:]
    return dict(zip(edges, title_model().titles(analysis, edges)))


def _boundary_scores(analysis: core.Analysis) -> Floats:
    """A score from 0 to 1 for each block, above a half about where the model would start a story."""
    scores, penalty = analysis.scores, analysis.penalty
    if scores.cost is None:  # the boundaries were given
        return np.isin(np.arange(len(analysis.blocks)), analysis.edges[1:]).astype(float)
    if scores.rewards is None:
        leads = core.cut_margins(scores.cost, [penalty], _HORIZON)[0] / (max(abs(penalty), 1) / 3)
    elif scores.confidences is None:
        leads = (scores.rewards - penalty) / (max(abs(penalty), 0.1) / 3)
    else:  # such a model's rewards need no scaling
        leads = scores.rewards - penalty
    leads[0] = -np.inf
    return 0.5 + 0.5 * np.tanh(leads / 2)


def _dot_plot(analysis: core.Analysis) -> dict[str, Any]:
    """The data of the page's similarity plot: a byte for the cosine of each pair of cells."""
    size = len(analysis.blocks)
    step = math.ceil(size / _PLOT_CELLS)
    weighted = Sparse(*analysis.terms.tf_idf(recipes.DEFAULT.terms.rarity_reach))
    cells = weighted.merge_rows(np.append(np.arange(0, size, step), size))
    cosines = sparse_affinity(cells, decay=1)
    shades = np.zeros((cells.rows, cells.rows), np.uint8)
    rows = owners(cosines.offsets)
    shades[rows, cosines.indices] = 255 * np.minimum(cosines.values / 0.3, 1) ** 0.7
    return {
        "step": step,
        "cells": cells.rows,
        "shades": base64.b64encode(shades.tobytes()).decode(),
    }
