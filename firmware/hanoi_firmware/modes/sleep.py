"""The board at rest: dark, silent and still, while a clock goes on counting.

Asleep, it wakes on any press. Off, it wakes only when A and C are held together, and a restart
leaves it off. A command that steers or plays ends both.
"""

from micropython import const

from ..core.director import CHORD, PRESS, TAP
from .game import Game
from .interruption import Interruption
from .registry import mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director

_CLOSED_PATIENCE_MS = const(60_000)


@mode("sleep")
class Sleep(Interruption):
    section = b"Z"  # the saved record has it only while the board is off

    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        self.closed = False  # outside opening hours it falls asleep after a minute
        self.idle_timeout_ms = 0
        self._after_ms = (director.settings["puzzle"]["sleep_s"] or 0) * 1000
        self._game = director.find(Game)
        self._off = False
        self._wakes_if_stopped = False
        self._was_closed = False

    def check_for_sleep(self) -> None:
        """Called each frame, whichever mode is on view."""
        director = self.director
        if self._was_closed and not self.closed:
            director.quiet_ms = 0
            if not self._off:
                self.wake()
        self._was_closed = self.closed
        if director.current is not self and self._is_time_to_sleep():
            director.go_home()
            self.rest(False)

    def rest(self, off: bool) -> None:
        self._off = off
        self._wakes_if_stopped = not off and not self.director.mover.needs_person()
        self.begin()
        self.idle_timeout_ms = self.underlying().idle_timeout_ms

    def wake(self) -> None:
        if self.director.current is self:
            self.director.activate(self.underlying())

    def dark(self) -> bool:
        """An arm ends its move with the lights on."""
        return self.director.current is self and not self.director.mover.busy()

    def power(self) -> str:
        if self.director.current is not self:
            return "on"
        return "off" if self._off else "closed" if self.closed else "asleep"

    def enter(self) -> None:
        self.table.on_view = False  # so a clock's moves reach neither a servo nor the buzzer

    def advance(self, elapsed_ms: int) -> None:
        mover = self.director.mover
        if self._wakes_if_stopped and mover.busy() and mover.needs_person():
            self.wake()  # that last move was stopped

    def time_out(self) -> None:
        """The visit behind has ended, and the rest goes on."""
        self.director.go_home()
        self.rest(self._off)

    def halt(self) -> None:
        """Being told to keep still is no reason to wake."""
        self.command_target().pause()
        self.rest(self._off)

    def gesture(self, kind: int, peg: int) -> None:
        if kind == PRESS or (self._off and kind != CHORD):
            return
        self.wake()
        # It wakes into a game, because a show would set servos off while a hand is near.
        if self.underlying() is not self._game and not self.director.mover.needs_person():
            self.underlying().gesture(TAP, peg)

    def save(self) -> bytes:
        return b"\1" if self.power() == "off" else b""

    def restore(self, data: bytes) -> None:
        if data:
            self.rest(True)

    def _is_time_to_sleep(self) -> bool:
        """A game with moves in it is left to end by itself, unless it is waiting for staff."""
        director, game = self.director, self._game
        is_stranded = director.quiet_ms >= game.idle_timeout_ms and director.mover.needs_person()
        if director.current.underlying() is game and game.card.moves and not is_stranded:
            return False
        return 0 < self._after_ms <= director.quiet_ms or (
            self.closed and director.quiet_ms >= _CLOSED_PATIENCE_MS
        )
