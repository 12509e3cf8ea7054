"""The reply to `status`, with types."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, get_args

from hanoi.puzzle.moves import Move


@dataclass(frozen=True)
class Status:
    """What a board is doing. A field that its mode or its hardware lacks is None.

    A position has a letter for each disk's peg, from the smallest disk: "CCA".
    To add a field, declare it here under its name in the reply.
    """

    mode: str  # such as show, play or clock; under a menu or a notice, the mode that it hides
    home: str  # the mode that the board returns to
    state: str  # such as running, paused, playing or won
    rules: str  # of the puzzle on view: classic, cyclic or adjacent
    disks: int
    to: str  # the peg where the tower is to end
    position: str
    move: int  # how many moves have been made
    left: int  # the fewest moves to the end
    next: Move | None  # the best move; None at the end
    power: str  # on, asleep, off or closed
    brightness: int  # in percent
    dimmed_to: int  # the percentage of that brightness which the current limit allows
    level: int  # the byte that a full colour is sent as, after brightness and the current limit
    palette: str
    sound: str | None = None  # on or muted
    # A show or a clock
    origin: str | None = None  # the position at move 0
    move_ms: int | None = None
    since_s: int | None = None  # the Unix time of a clock's move 0
    ends_year: int | None = None
    # A game
    minimum: int | None = None  # the fewest moves from its start
    held: str | None = None  # the peg whose top disk is in the player's hand
    time_ms: int | None = None
    helped: int | None = None  # moves that the board made for the player, or gave as hints
    took_over: int | None = None  # 1 if the game began part of the way through a solution
    # 1 if it was won in the fewest moves, with `helped` and `took_over` both 0.
    perfect: int | None = None
    # Servos
    servos: str | None = None  # such as idle, moving or stopped
    pulses_us: tuple[int, ...] | None = None  # one for a pointer, three for an arm; 0 is limp
    why: str | None = None  # the arm needs a person, for this reason
    # A clock module
    rtc: str | None = None  # ok, or its fault
    unix_s: int | None = None  # the time, once it is known
    utc_offset_min: int | None = None  # of the local time that the opening hours go by
    zone: str | None = None  # that time zone's name

    fields: Mapping[str, str] = field(default_factory=dict, repr=False)  # the reply, as text

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> Self:
        typed = {
            name: None if text == "none" else _READERS[name](text)
            for name, text in fields.items()
            if name in _READERS
        }
        return cls(**typed, fields=dict(fields))  # pyright: ignore[reportArgumentType]

    @property
    def has_arm(self) -> bool:
        return len(self.pulses_us or ()) > 1

    @property
    def game_in_progress(self) -> bool:
        """Whether a player would lose moves if another game began. While the menu is open the status
        does not show the game behind it, so then this is taken to be true."""
        return self.state == "choosing" or (self.mode == "play" and self.move > 0 and self.left > 0)

    def as_json(self) -> dict[str, Any]:
        """The fields of the reply. Numbers and lists of numbers are converted; the rest stay text."""
        typed = {name: getattr(self, name, None) for name in self.fields}
        return {
            name: value if type(value) in (int, tuple) else self.fields[name]
            for name, value in typed.items()
        }


def _reader(annotation: Any) -> Callable[[str], Any]:
    kind = next(iter(get_args(annotation)), annotation)
    if kind == tuple[int, ...]:
        return lambda text: tuple(map(int, text.split(",")))
    return Move.read if kind is Move else kind


_READERS = {
    name: _reader(annotation)
    for name, annotation in Status.__annotations__.items()
    if name != "fields"
}
