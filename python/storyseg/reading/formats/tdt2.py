"""The token, ASR and boundary files of LDC's TDT2, as its documentation describes them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from storyseg.corpus import Programme
from storyseg.errors import InputError
from storyseg.native import core
from storyseg.reading.source import Fault, Recording, Source, warnings_of
from storyseg.storage.decoding import read_text
from storyseg.storage.walk import InputFile
from storyseg.transcript import Cue, Cues

# The versions of a programme, in order of preference: two from ASR, as in Chen et al., then manual.
_VERSIONS = ("as1", "as0", "tkn")
_TAG = re.compile(r"\s*<(\w+)([^<>]*)>(.*)")
_ATTRIBUTE = re.compile(r'(\w+)="?([^\s"]*)')

is_tdt2 = re.compile(r"\s*<(?:DOCSET|BOUNDSET)\b", re.IGNORECASE).match


def token_files(folder: str | os.PathLike[str]) -> list[InputFile]:
    """One token file for each programme if this is TDT2's top folder, and otherwise none."""
    chosen: dict[str, Path] = {}
    for version in _VERSIONS:
        if os.path.isdir(os.path.join(folder, version)):
            for path in Path(folder, version).glob("[!.]*"):
                chosen.setdefault(path.name.partition(".")[0], path)
    return [
        InputFile(str(path), path.relative_to(folder).as_posix())
        for _, path in sorted(chosen.items())
    ]


def parse(source: Source) -> list[Programme]:
    if not re.match(r"(?i)\s*<BOUNDSET\b", source.text):
        return [_from_tokens(source.text, source.file, source.options.labels)]
    if source.file.in_folder:  # it is read with its token file
        return []
    raise InputError("it is a TDT2 boundary table: give the token file, and this is found from it")


def _from_tokens(text: str, file: InputFile, labels: bool) -> Programme:
    """Make a cue of each word. Blocks are cut later as usual, so they reveal no boundary."""
    recording, cue_of_record = Recording(), {}
    cues: list[Cue] = []
    for number, tag, fields, word in _records(text):
        if tag == "W" and word and fields.get("recid", "").isdecimal():
            start, duration = (core.parse_clock(fields.get(key, "")) for key in ("bsec", "dur"))
            end = None if start is None or duration is None else start + duration
            speaker = None if fields.get("clust", "NA") == "NA" else fields["clust"]
            cue_of_record[fields["recid"].lstrip("0")] = len(cues)
            cues.append(Cue(word, start, end, speaker))
        elif tag not in ("X", "DOCSET"):
            recording.report(Fault.unreadable, f"line {number}")
    boundaries = kinds = None
    if labels and (path := _boundary_file(Path(file.path))):
        try:
            units = _units(read_text(path), cue_of_record, len(cues))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        boundaries, kinds = tuple(units)[1:], tuple(units.values())
    return Programme(
        Cues(cues),
        file.id,
        file.path,
        warnings_of(recording),
        boundaries=boundaries,
        kinds=kinds,
    )


def _records(text: str) -> Iterator[tuple[int, str, dict[str, str], str]]:
    """Yield each line's number, tag, attributes and text. A line without a tag has the tag ""."""
    for number, line in enumerate(text.split("\n"), 1):
        if found := _TAG.match(line):
            fields = {key.lower(): value for key, value in _ATTRIBUTE.findall(found[2])}
            yield number, found[1].upper(), fields, " ".join(found[3].split())
        elif line.strip() and not line.lstrip().startswith("</"):
            yield number, "", {}, line


def _boundary_file(tokens: Path) -> Path | None:
    """Find the boundaries of as1/NAME.as1: as1_bnd/NAME.as1_bnd, or that name beside the tokens."""
    tokens = tokens.absolute()
    stem, _, extensions = tokens.name.partition(".")
    version = extensions.partition(".")[0] or tokens.parent.name
    tables = tokens.parent.parent / f"{tokens.parent.name}_bnd"
    names = [f"{stem}.{version}_bnd", f"{stem}.bnd"]
    candidates = [
        *(tables / name for name in [*names, stem, f"{stem}.{version}"]),
        *(tokens.parent / n for n in names),
    ]
    return next(
        (path for each in candidates for path in (each, Path(f"{each}.gz")) if path.is_file()), None
    )


def _units(text: str, cue_of_record: dict[str, int], words: int) -> dict[int, str]:
    """Map the first cue of each unit to its kind. Words outside every unit form an `other` unit."""
    units, gaps = {}, {0: "other"}
    for number, tag, fields, _ in _records(text):
        if tag == "BOUNDARY" and "brecid" in fields:  # an empty unit has no record ids
            first, last = (
                cue_of_record.get(fields.get(key, "").lstrip("0")) for key in ("brecid", "erecid")
            )
            if first is None or last is None:
                raise InputError(f"line {number} names a record that the token file does not have")
            units[first] = "story" if fields.get("doctype", "").upper() == "NEWS" else "other"
            gaps[last + 1] = "other"
    return {start: kind for start, kind in sorted((gaps | units).items()) if start < max(words, 1)}
