"""A programme's units as a coloured strip. Its style is inline, so it fits in any page."""

from __future__ import annotations

import html
from collections.abc import Iterable

from storyseg.segmentation import Segmentation
from storyseg.strings import printable
from storyseg.writing.text import clock

_CELL = (
    "min-width:1px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis;"
    "text-indent:4px;color:#fff;font:12px/22px system-ui,sans-serif;height:22px;"
    "box-shadow:inset 1px 0 #fff"
)


def escaped(text: str) -> str:
    return html.escape(printable(text))


def strip(units: Iterable[tuple[float, str | None, str]]) -> str:
    """HTML for a row of coloured cells, from the length, kind and label of each unit."""
    cells = (
        f'<div title="{escaped(label)}" style="flex:{length:g} 1 0;{_CELL};'
        f'background:{"#7d776c" if kind == "other" else "#2f6fb3"}">{escaped(label)}</div>'
        for length, kind, label in units
    )
    return f'<div style="display:flex">{"".join(cells)}</div>'


def notebook_view(result: Segmentation) -> str:
    """What a notebook shows for a result: its strip, above a table of its units."""
    timeline = strip((s.word_count, s.kind, str(n)) for n, s in enumerate(result.stories, 1))
    rows = "".join(
        f"<tr><td>{number}</td><td>{'' if story.start is None else clock(story.start)}</td>"
        f'<td>{escaped(story.kind)}</td><td style="text-align:left">{escaped(story.title or "")}</td></tr>'
        for number, story in enumerate(result.stories, 1)
    )
    # The classes keep a notebook from reading the text between two dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><b>{escaped(result.id)}</b>'
        f"{timeline}<table>{rows}</table></div>"
    )
