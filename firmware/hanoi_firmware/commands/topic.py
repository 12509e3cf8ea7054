"""A topic is the group of serial commands in one file. This module declares and runs them.

A command names a reader for each of its arguments; arguments.py has the readers. The command's
function is called only when all of them have succeeded and no word is left over, so a mistyped
command changes nothing. The function returns the `key=value` words of its reply, or a list of lines
for people to read, or nothing. A function that imports code should `yield` after each import, so
that the loop can draw a frame.
"""

from ..core import RefusalError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from ..core import Fields
    from ..parts import Parts
    from .arguments import Reader, Request

    Answer = str | list[str] | None
    Result = Answer | Generator[None, None, Answer]
    Handler = Callable[..., Result]

UNKNOWN_COMMAND = "unknown command; type help"


class Topic:
    def __init__(self, repeatable: bool = False) -> None:
        """`repeatable` means that any of these commands may safely be run again if it runs out of
        memory halfway."""
        self.repeatable = repeatable
        self.handlers: dict[str, tuple[Handler, tuple[Reader, ...]]] = {}

    def command(self, name: str, *readers: "Reader") -> "Callable[[Handler], Handler]":
        """A decorator that registers a function as the command `name`, which is one or two
        words."""

        def register(run: "Handler") -> "Handler":
            self.handlers[name] = run, readers
            return run

        return register

    def carry_out(self, parts: "Parts", request: "Request") -> "Result":
        for length in 2, 1:
            name = " ".join(request.words[:length]).lower()
            if name in self.handlers:
                break
        else:
            raise RefusalError(UNKNOWN_COMMAND)
        request.words = request.words[length:]
        run, readers = self.handlers[name]
        values = [read(request) for read in readers]
        if request.words:
            raise RefusalError(f"did not expect '{request.words[0]}'; type help")
        return run(parts, *values)


def words(fields: "Fields") -> str:
    return " ".join([f"{key}={value}" for key, value in fields])
