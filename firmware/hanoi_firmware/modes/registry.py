"""The names by which modes are known."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from ..core.director import Director, Mode

    SomeClass = TypeVar("SomeClass", bound=type[Mode])

MODES: list[str] = []
HOMES: list[str] = []  # those that the board can live in
_CLASSES: "dict[str, type[Mode]]" = {}


def mode(name: str, is_home: bool = False) -> "Callable[[SomeClass], SomeClass]":
    def register(kind: "SomeClass") -> "SomeClass":
        _CLASSES[name] = kind
        MODES.append(name)
        if is_home:
            HOMES.append(name)
        return kind

    return register


def make_mode(name: str, director: "Director") -> "Mode":
    return _CLASSES[name](director)
