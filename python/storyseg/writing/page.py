"""A page that is one offline file, with its style, script and data inside."""

from __future__ import annotations

import base64
import hashlib
import html
import json
from collections.abc import Iterable
from pathlib import Path
from string import Template

from storyseg.strings import printable


def page(folder: Path, scripts: Iterable[str], title: str, data: object) -> str:
    """Fill in the folder's page.html with its page.css, the named scripts and the data.

    The page is given the scripts' hash, so that the browser runs no other script.
    """

    def text(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8")

    script = "".join(map(text, scripts))
    return Template(text("page.html")).substitute(
        title=html.escape(printable(title)),
        style=text("page.css"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # no "</script>"
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
