"""Settings are the fields of frozen dataclasses, each with its help text and its valid range."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from storyseg.errors import UsageError

Value = TypeVar("Value", bool, int, float, str)
Part = TypeVar("Part")

_SWITCHES = {"yes": True, "on": True, "no": False, "off": False}  # besides true and false, 1 and 0
_TYPE_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Rule(NamedTuple):
    constraints: dict[str, Any]  # of msgspec.Meta
    wording: str


def between(low: float, high: float) -> Rule:
    return Rule({"ge": low, "le": high}, f"from {low:g} to {high:g}")


def matching(pattern: str, wording: str) -> Rule:
    return Rule({"pattern": rf"\A(?:{pattern})\Z"}, wording)


def one_of(*choices: str) -> Rule:
    return matching("|".join(choices), "one of " + ", ".join(choices))


ANY_NUMBER = Rule({"ge": -sys.float_info.max, "le": sys.float_info.max}, "a number, and finite")


def setting(default: Value, help: str, rule: Rule | None = None) -> Value:
    """Declare a dataclass field that `--set NAME=VALUE` can change."""
    return dataclasses.field(default=default, metadata={"help": help, "rule": rule})


def settings_of(part: Any) -> dict[str, Any]:
    return {f.name: getattr(part, f.name) for f in dataclasses.fields(part) if f.metadata}


def configure(part: Part, values: Mapping[str, Any]) -> Part:
    """A copy of `part` with those of `values` that are its settings, parsed and checked."""
    changes = {
        field.name: _checked(field, values[field.name])
        for field in dataclasses.fields(part)  # type: ignore[arg-type]
        if field.metadata and field.name in values
    }
    return dataclasses.replace(part, **changes)  # type: ignore[type-var]


def _checked(field: dataclasses.Field[Any], given: Any) -> Any:
    kind: type = type(field.default)
    rule = field.metadata["rule"]
    try:
        value = _typed(given.item() if hasattr(given, "item") else given, kind)  # NumPy's too
    except ValueError:
        raise UsageError(f"{field.name} must be {_TYPE_NAMES[kind]}, not {given!r}") from None
    if rule is None:
        return value
    bounds = {name: kind(bound) for name, bound in rule.constraints.items()}
    try:
        return msgspec.convert(value, Annotated[kind, msgspec.Meta(**bounds)])
    except msgspec.ValidationError:
        raise UsageError(f"{field.name} must be {rule.wording}, not {given!r}") from None


def _typed(given: Any, kind: type) -> Any:
    if not isinstance(given, str):
        return msgspec.convert(given, kind)
    if kind is bool:
        return msgspec.convert(_SWITCHES.get(given.lower(), given), bool, strict=False)
    return kind(given)  # people write .5 and +2, which JSON's grammar has not
