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

    opened: "Board | None" = None  # the pins can have one user at a time

    def __init__(self) -> None:
        if Board.opened:
            Board.opened.embedded.close()
        Board.opened = self
        self.embedded = EmbeddedDevice()
        self.embedded.use(self.embedded.open)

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
        self._move_and_wait(["setup"] + ([rules] if rules else []) + words)

    def move(self, source: str, target: str) -> None:
        words = [str(source), str(target)]
        for word in words:
            _checked(lambda word=word: choice("a peg", PEG_NAMES)(Request([word])))
        self._move_and_wait(["move"] + words)

    def pace(self, move_ms: int) -> None:
        self.send(f"pace {move_ms}")

    def send(self, command: str) -> dict[str, str]:
        reply = self._use(lambda: self.embedded.carry_out(command.split()))
        words = reply.split() if isinstance(reply, str) else []
        return dict([word.split("=", 1) for word in words])

    def wait(self, seconds: float) -> None:
        end_ms = ticks_add(ticks_ms(), int(seconds * 1000))
        self._draw_while(lambda: ticks_diff(end_ms, ticks_ms()) > 0)

    def close(self) -> None:
        """Show the end of the puzzle, then darken the LEDs and let the servos go limp."""
        embedded = self.embedded
        if Board.opened is not self:
            return
        if embedded.is_open and not embedded.script.is_over:
            script, director = embedded.script, embedded.device.director
            script.is_over = True
            self._draw_while(lambda: director.current is script and not script.has_shown_all())
        embedded.close()
        Board.opened = None

    def _move_and_wait(self, words: list[str]) -> None:
        embedded = self.embedded
        self._use(lambda: embedded.carry_out(words))
        self._draw_while(lambda: embedded.carry_out(["move", "done"]) == "done=no")

    def _draw_while(self, condition: "Callable[[], bool]") -> None:
        def draw() -> None:
            while condition():
                self.embedded.wait_for_frame()

        self._use(draw)

    def _use(self, work: "Callable[[], Any]") -> "Any":
        embedded = self.embedded
        if embedded.failure:
            raise embedded.failure
        if not embedded.is_open:
            raise HanoiError("This board has been closed. Call hanoi.connect() again.")
        try:
            return embedded.use(work)
        except RefusalError as refusal:
            error = RefusedError(f"The board refused: {refusal}.")
            error.reason = str(refusal)
        raise error


def connect() -> Board:
    """This Pico's own towers. Use it in a `with`, which darkens them at its end."""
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
    """The shortest solution, less its first `start` moves. Going through it allocates nothing."""
    chosen = _puzzle_from(_puzzle_words(disks, source, target, position), rules)
    return _checked(lambda: moves_of(chosen, start))


def _puzzle_words(disks: int | None, source: str, target: str, position: str | None) -> list[str]:
    if position and disks not in (None, len(position)):
        raise InputError(f"The position needs one letter for each of the {disks} disks.")
    return [str(word) for word in ([position, target] if position else [disks, source, target])]


def _puzzle_from(words: list[str], rules: str) -> "Puzzle":
    request = Request([rules])
    request.rulebook = Rulebook(DEFAULTS["puzzle"])
    request.rulebook.owners = _checked(lambda: read_rules(request))
    request.words = words[:]
    return _checked(lambda: puzzle(request))


def _checked(read: "Callable[[], Any]") -> "Any":
    """What the serial commands refuse as a bad word is here a bad argument."""
    try:
        return read()
    except RefusalError as refusal:
        raise InputError(f"{refusal}.")
