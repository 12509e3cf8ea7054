"""The sleep mode: the LEDs are off, the buzzer is silent and the servos are still. The 64-disk
clock goes on counting.

The board can be dark in three ways. When it is *asleep*, any press wakes it. When it is *closed*,
which is outside the opening hours, it wakes at a press or at opening time. When it is *off*, the
buttons wake it only if A and C are held together. A serial command such as `run` or `play` wakes it
from all three. A board that is off stays off after a restart. A board with servos also stays asleep
or closed.
"""

from micropython import const

from ..core.director import CHORD, PRESS, TAP
from ..core.holds import ASLEEP, CLOSED, DARK, OFF
from .game import Game
from .interruption import Interruption

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director, Mode

_CLOSED_QUIET_MS = const(60_000)  # outside opening hours, it stays awake this long after a press


class Sleep(Interruption):
    section = b"Z"  # this section is saved only while the board is off

    def __init__(self, director: "Director") -> None:
        super().__init__(director)
        self.idle_timeout_ms = 0
        # A mode that lights the LEDs while the board stays off or asleep, as the wiring test does.
        self.lit_by: Mode = self
        self._after_ms = (director.settings["puzzle"]["sleep_s"] or 0) * 1000
        self._game = director.find(Game)
        self._off = False
        self._wakes_if_stopped = False
        self._knows_hours = False
        self._closed = False
        self._wakes_at_opening = False

    def set_closed(self, closed: bool) -> None:
        """Say whether it is now outside the opening hours. Called only when the time is known."""
        director = self.director
        # The board has just started outside its hours. Nobody is using it, so it goes dark at once.
        if closed and not self._knows_hours:
            director.quiet_ms = max(director.quiet_ms, _CLOSED_QUIET_MS)
        elif self._wakes_at_opening and not closed:
            director.quiet_ms = 0
            if not self._off:
                self.wake()
        self._knows_hours = True
        self._closed = self._wakes_at_opening = closed

    def forget_time(self) -> None:
        """Called if the time on which `set_closed` was based turns out to be wrong. A board that
        does not know the time counts as open. But a board with servos is not woken, since that
        could start them."""
        if not self.director.mover.has_servos:
            self.set_closed(False)
        self._closed = self._knows_hours = False

    def check_for_sleep(self) -> None:
        """Called each frame, whichever mode is on view."""
        if not self.is_resting() and self._is_time_to_sleep():
            self._end_temporary_mode()
            self.rest(False)

    def rest(self, off: bool) -> None:
        """Go dark. The board is switched off if `off` is true, and otherwise falls asleep."""
        self._off = off
        self._wakes_if_stopped = not off and not self.director.mover.needs_person()
        self.begin()
        self.idle_timeout_ms = self.underlying().idle_timeout_ms

    def wake(self) -> None:
        if self.is_resting():
            self.director.activate(self.underlying())

    def is_closed(self) -> bool:
        """Whether it is outside the opening hours, even if a visitor has woken the board."""
        return self._closed

    def is_resting(self) -> bool:
        """Whether the board is asleep, closed or off."""
        return self.director.current is self or self.director.current is self.lit_by

    def dark(self) -> bool:
        """Whether the LEDs are to be off. They stay on until an arm has finished its move."""
        return self.director.current is self and not self.director.mover.busy()

    def power(self) -> str:
        if not self.is_resting():
            return "on"
        return "off" if self._off else "closed" if self._closed else "asleep"

    def holds(self) -> int:
        return super().holds() | (
            OFF if self._off else CLOSED if self._wakes_at_opening else ASLEEP
        )

    def enter(self) -> None:
        # The clock goes on counting, but its moves must not drive a servo or the buzzer.
        self.table.on_view = False

    def advance(self, elapsed_ms: int) -> None:
        mover = self.director.mover
        if self._wakes_if_stopped and mover.busy() and mover.needs_person():
            self.wake()  # somebody has stopped the arm's last move, and needs to see the LEDs

    def time_out(self) -> None:
        """End the game or other temporary mode that was on when the board went dark. The board
        stays dark."""
        self._end_temporary_mode()
        self.rest(self._off)

    def halt(self) -> None:
        """Pause, and stay dark."""
        self.command_target().pause()
        self.rest(self._off)

    def gesture(self, kind: int, peg: int) -> None:
        if kind == PRESS or (self._off and kind != CHORD):
            return
        self.wake()
        # Wake into a game, because the show would start the servos while a hand is near them.
        if self.underlying() is not self._game and not self.director.mover.needs_person():
            self.underlying().gesture(TAP, peg)

    def save(self) -> bytes:
        return b"\1" if self.power() == "off" else b""

    def restore(self, data: bytes) -> None:
        holds = self.director.mover.saved_holds() | (OFF if data else 0)
        if holds & DARK:
            self._wakes_at_opening = holds & DARK == CLOSED
            self.rest(bool(holds & OFF))

    def _end_temporary_mode(self) -> None:
        """End any game or other temporary mode by returning to the home mode, unless the servos are
        paused."""
        if not self.director.servos_are_paused():
            self.director.go_home()

    def _is_time_to_sleep(self) -> bool:
        director, game = self.director, self._game
        quiet_ms = director.quiet_ms
        if director.current.underlying() is game:
            if self._closed and game.is_finishing():
                return True  # after closing time, the board does not finish an abandoned game
            can_finish = not (director.mover.needs_person() or director.servos_are_paused())
            if game.card.moves and (can_finish or quiet_ms < game.idle_timeout_ms):
                return False  # a game with moves in it is left to end by itself
        return 0 < self._after_ms <= quiet_ms or (self._closed and quiet_ms >= _CLOSED_QUIET_MS)
