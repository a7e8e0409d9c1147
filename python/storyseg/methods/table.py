"""Every method, by name."""

from storyseg.errors import UsageError
from storyseg.methods.fusion import Fusion
from storyseg.methods.method import Method

LARGE = "large"  # it comes trained, so it is not among `all_methods`

_FUSION = Method(
    "fusion",
    "the built-in model: a small network that combines many kinds of evidence",
    (),
    Fusion(),
    start="builtin",
)


def all_methods() -> dict[str, Method]:
    from storyseg.methods.papers import METHODS  # imported late, as it adds a tenth to start-up

    return {method.name: method for method in (*METHODS, _FUSION)}


def find_method(name: str) -> Method:
    if name == _FUSION.name:
        return _FUSION
    if name == LARGE:
        from storyseg.methods.large import Large

        return Method(LARGE, "the built-in model, with a pretrained encoder", (), Large())
    if name not in (methods := all_methods()):
        raise UsageError(f"unknown method {name!r}: use one of {', '.join(methods)}")
    return methods[name]
