"""What `import hanoi` gives on the Pico itself: the same names as on a computer.

Each method of `Board` runs a serial command, so the rules and the messages are the firmware's own.
The installed lib/hanoi.mpy only imports these names.
"""

from time import ticks_add, ticks_diff, ticks_ms

from .commands.arguments import Request, choice, puzzle
from .commands.arguments import rules as read_rules
from .core import RefusalError
from .core.iterator import moves_of
from .core.moves import PEG_NAMES
from .core.rulebook import Rulebook
from .defaults import DEFAULTS
from .embedded import EmbeddedDevice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .core.iterator import Move
    from .core.puzzle import Puzzle

__all__ = ["Board", "HanoiError", "InputError", "RefusedError", "connect", "solve"]


class HanoiError(Exception):
    pass


class InputError(HanoiError):
    """An argument cannot be used."""


class RefusedError(HanoiError):
    """The board would not do it, and nothing has changed."""

    reason = ""


class Board:
    """The towers that this Pico drives, with the config that `hanoi flash` gave it."""

    opened: "Board | None" = None  # the board that is open; only one may use the pins at a time

    def __init__(self) -> None:
        if Board.opened:
            Board.opened.embedded.close()
        Board.opened = self
        self.embedded = EmbeddedDevice()
        with self.embedded:
            self.embedded.open()

    def __enter__(self) -> "Board":
        return self

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        if isinstance(error, KeyboardInterrupt) and Board.opened is self:
            self.embedded.close(error)
        self.close()

    def set_up(
        self,
        disks: int | None = None,
        source: str = "A",
        target: str = "C",
        *,
        position: str | None = None,
        rules: str | None = None,
    ) -> None:
        words = _puzzle_words(disks, source, target, position)
        _puzzle_from(words, rules or "classic")
        self._command(["setup"] + ([rules] if rules else []) + words, until_landed=True)

    def move(self, source: str, target: str) -> None:
        words = [str(source), str(target)]
        for word in words:
            _checked(lambda word=word: choice("a peg", PEG_NAMES)(Request([word])))
        self._command(["move"] + words, until_landed=True)

    def pace(self, move_ms: int) -> None:
        self.send(f"pace {move_ms}")

    def send(self, command: str) -> dict[str, str]:
        reply = self._command(command.split())
        words = reply.split() if isinstance(reply, str) else []
        return dict([word.split("=", 1) for word in words])

    def wait(self, seconds: float) -> None:
        end_ms = ticks_add(ticks_ms(), int(seconds * 1000))
        with self._open_device():
            while ticks_diff(end_ms, ticks_ms()) > 0:
                self.embedded.draw(when_due=True)

    def close(self) -> None:
        """Show the end of the puzzle, then darken the LEDs and let the servos go limp."""
        embedded = self.embedded
        if Board.opened is not self:
            return
        if embedded.is_open and not embedded.script.is_over:
            script, director = embedded.script, embedded.device.director
            script.is_over = True
            with embedded:
                while director.current is script and not script.has_shown_all():
                    embedded.draw(when_due=True)
        embedded.close()
        Board.opened = None

    def _command(self, words: list[str], until_landed: bool = False) -> "str | list[str] | None":
        """Run a serial command. With `until_landed`, keep drawing frames until the disk has landed.
        The caller may be a user's recursive solver that is already many calls deep, and the stack
        holds only about 28 calls. So keep the chain of calls from here to `Device.frame` short."""
        embedded = self._open_device()
        try:
            with embedded:
                reply = embedded.carry_out(words)
                while until_landed and embedded.carry_out(["move", "done"]) == "done=no":
                    embedded.draw(when_due=True)
                return reply
        except RefusalError as refusal:
            error = RefusedError(f"The board refused: {refusal}.")
            error.reason = str(refusal)
        raise error

    def _open_device(self) -> EmbeddedDevice:
        if self.embedded.failure:
            raise self.embedded.failure
        if not self.embedded.is_open:
            raise HanoiError("This board has been closed. Call hanoi.connect() again.")
        return self.embedded


def connect() -> Board:
    """Connect to the towers that this Pico drives. Use the result in a `with` block, which turns
    the LEDs off when it ends."""
    return Board()


def solve(
    disks: int | None = None,
    source: str = "A",
    target: str = "C",
    *,
    position: str | None = None,
    start: int = 0,
    rules: str = "classic",
) -> "Iterator[Move]":
    """Iterate over the shortest solution, skipping its first `start` moves. The iteration allocates
    no memory."""
    chosen = _puzzle_from(_puzzle_words(disks, source, target, position), rules)
    return _checked(lambda: moves_of(chosen, start))


def _puzzle_words(disks: int | None, source: str, target: str, position: str | None) -> list[str]:
    if position and disks not in (None, len(position)):
        raise InputError(f"The position needs one letter for each of the {disks} disks.")
    return [str(word) for word in ([position, target] if position else [disks, source, target])]


def _puzzle_from(words: list[str], rules: str) -> "Puzzle":
    request = Request([rules])
    request.rulebook = Rulebook(DEFAULTS["puzzle"])
    request.rulebook.chosen = _checked(lambda: read_rules(request))
    request.words = words[:]
    return _checked(lambda: puzzle(request))


def _checked(read: "Callable[[], Any]") -> "Any":
    """Call `read`, which parses an argument, and turn any RefusalError into an InputError."""
    try:
        return read()
    except RefusalError as refusal:
        raise InputError(f"{refusal}.")
