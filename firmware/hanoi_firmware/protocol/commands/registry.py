"""Declaring a command, and carrying one out.

A command names a reader for each of its arguments. Its function is called only when all of them
have been read and no word is left over, so a mistyped command cannot half happen. It returns its
reply's `key=value` words, a list of lines for people, or nothing.
"""

from ...core import RefusalError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...core import Fields
    from ..arguments import Reader, Request
    from ..parts import Parts

    Result = str | list[str] | None
    Handler = Callable[..., Result]

HELP: list[tuple[str, str]] = []
_COMMANDS: "dict[str, tuple[Handler, tuple[Reader, ...]]]" = {}


def command(
    name: str, usage: str, summary: str, *readers: "Reader"
) -> "Callable[[Handler], Handler]":
    """`name` is one word or two. `usage` is the rest of the line, as `help` shows it."""

    def register(run: "Handler") -> "Handler":
        _COMMANDS[name] = run, readers
        HELP.append((f"{name} {usage}", summary))
        return run

    return register


def carry_out(parts: "Parts", request: "Request") -> "Result":
    for length in 2, 1:
        name = " ".join(request.words[:length]).lower()
        if name in _COMMANDS:
            break
    else:
        raise RefusalError("unknown command; type help")
    request.words = request.words[length:]
    run, readers = _COMMANDS[name]
    values = [read(request) for read in readers]
    if request.words:
        raise RefusalError(f"did not expect '{request.words[0]}'; type help")
    return run(parts, *values)


def words(fields: "Fields") -> str:
    return " ".join([f"{key}={value}" for key, value in fields])
