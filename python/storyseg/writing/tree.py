"""Paths for a folder of outputs, which has a file for each transcript and mirrors the input."""

from __future__ import annotations

import hashlib
import os
import re

from storyseg.writing.formats import FORMATS

_LONGEST_NAME, _LONGEST_PATH = 200, 2000  # bytes, with room for an extension under any root
_NOT_ON_WINDOWS = r'(?i)[\x00-\x1f\\:*?"<>|]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))'


def name_in_tree(format: str, id: str) -> str:
    """The relative path of a transcript's file in this format.

    An id may be any text. One that is not a safe path is made one, and a hash keeps it unique.
    """
    extension, parts = FORMATS[format].extensions[0], id.split("/")
    safe = [_safe(part) for part in parts if part not in ("", ".", "..")]
    safe = safe[-_LONGEST_PATH // _LONGEST_NAME :]
    is_folder_named_as_result = any(part.endswith(extension) for part in parts[:-1])
    if safe != parts or is_folder_named_as_result:
        safe = [f"{part}_" if part.endswith(extension) else part for part in safe] or [""]
        safe[-1] += "-" + hashlib.sha256(id.encode()).hexdigest()[:8]
    return "/".join(safe) + extension


def _safe(part: str) -> str:
    if os.name == "nt":
        part = re.sub(_NOT_ON_WINDOWS, "_", part)
    return part.replace("\0", "").encode()[:_LONGEST_NAME].decode(errors="ignore") or "_"
