"""Reading dates as people write them. An ambiguous one, such as 05/06/2024, is never guessed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date, datetime

from storyseg.errors import InputError

_MONTHS = (
    "january february march april may june july august september october november december".split()
)
_YEAR, _MONTH_NAME = r"(?P<y>(?:19|20)\d\d)", r"(?P<name>[a-z]{3,9})\.?"
_CLOCK = r"(?:[T_ -](?P<H>[01]\d|2[0-3])(?P<t>[:_.-]?)(?P<M>[0-5]\d)(?P=t)(?P<S>[0-5]\d))?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
# The groups are y, m and d for the date, and `name` for a month's name. a and b are a day and a
# month in unknown order. H, M and S are the time, and s and t are separators that must recur.
_PATTERNS = (
    rf"{_YEAR}(?P<s>[-_./ ]?)(?P<m>\d\d)(?P=s)(?P<d>\d\d){_CLOCK}",
    rf"{_YEAR}(?:[-/.]|年)(?P<m>\d\d?)(?:[-/.]|月)(?P<d>\d\d?)",
    rf"{_YEAR}[-_./ ]{_MONTH_NAME}[-_./ ]{_DAY}",
    rf"{_DAY}[-_. ]*{_MONTH_NAME}[-_., ]*{_YEAR}",
    rf"(?<![a-z]){_MONTH_NAME}[-_. ]*{_DAY}[-_., ]+{_YEAR}",
    rf"(?P<a>\d\d?)(?P<s>[-_./])(?P<b>\d\d?)(?P=s){_YEAR}",
)
_HAS_YEAR = re.compile(r"(?:19|20)\d\d").search


def stated_date(text: str) -> str:
    """Convert a field that is meant to be a date to ISO 8601, or raise an InputError."""
    text = text.strip()
    if re.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*", text):
        try:
            return datetime.fromisoformat(_in_strict_form(text)).isoformat()
        except ValueError:
            pass
    if found := date_in(text):
        return found
    is_ambiguous = re.match(r"(?:0?\d|1[0-2])[-./](?:0?\d|1[0-2])[-./]\d", text)
    cause = "could have its day or its month first" if is_ambiguous else "is not a whole date"
    raise InputError(f"the date {text!r} {cause}: write it as 2024-05-17")


def _in_strict_form(moment: str) -> str:
    """Rewrite a time as Python 3.10 needs it: a zone like +01:00, and six decimals."""
    moment = re.sub(r" ?(?:Z|UTC|GMT)$", "+00:00", moment)
    moment = re.sub(r"(:\d\d(?:[.,]\d+)?) ?([+-]\d\d):?(\d\d)?$", _with_zone, moment)
    return re.sub(r"(?<=:\d\d)[.,](\d+)", lambda found: f".{found[1][:6]:0<6}", moment)


def _with_zone(found: re.Match[str]) -> str:
    return f"{found[1]}{found[2]}:{found[3] or '00'}"


def date_in(path: str) -> str | None:
    """The last date in a path, in ISO 8601. None if it has none, or if that name has two days."""
    if not _HAS_YEAR(path):
        return None
    path = path.replace("\\", "/")
    found = sorted(_dates(path), key=lambda each: (each[0], len(each[1])))
    if not found:
        return None
    last_name = path.rfind("/", 0, found[-1][0])
    rivals = [day for end, day in found if end > last_name]
    return max(rivals, key=len) if len({day[:10] for day in rivals}) == 1 else None


def _dates(text: str) -> Iterator[tuple[int, str]]:
    """Yield the end position and ISO 8601 form of each date in a text."""
    for pattern in _PATTERNS:
        for match in re.finditer(rf"(?<!\d){pattern}(?!\d)", text, re.IGNORECASE | re.ASCII):
            if day := _checked(match.groupdict()):
                yield match.end(), day


def _checked(parts: dict[str, str]) -> str | None:
    """The date that a pattern's groups spell, or None if it is impossible or ambiguous."""
    if "a" in parts:
        month, day = sorted((int(parts["a"]), int(parts["b"])))
        if day <= 12 and day != month:  # either could be the month
            return None
    elif "name" in parts:
        name = parts["name"].lower()
        month = next((n for n, each in enumerate(_MONTHS, 1) if each.startswith(name)), 0)
        day = int(parts["d"])
    else:
        month, day = int(parts["m"]), int(parts["d"])
    try:
        whole = date(int(parts["y"]), month, day).isoformat()
    except ValueError:
        return None
    return whole + ("T{H}:{M}:{S}".format_map(parts) if parts.get("H") else "")
