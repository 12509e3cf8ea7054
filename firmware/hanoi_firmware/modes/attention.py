"""The mode that waits for a person to help the arm, either by restarting it after a stop or by
confirming where the real disks stand."""

from micropython import const

from ..core.director import CHORD, HOLD, PRESS
from ..core.holds import DARK, IN_GAME
from ..core.scene import ATTENTION
from .interruption import Interruption

_PULSE_MS = const(1000)


class Attention(Interruption):
    def advance(self, elapsed_ms: int) -> None:
        if not self.director.mover.needs_person():
            self.director.activate(self.underlying())
        elif self.director.mover.calls_for_help() and not self.scene.effect:
            self.table.cue(ATTENTION, 0, _PULSE_MS)

    def time_out(self) -> None:
        # This mode never times out, since only a person can end it.
        self.director.idle_ms = 0

    def gesture(self, kind: int, peg: int) -> None:
        mover = self.director.mover
        if kind == PRESS:
            return
        if mover.can_resume():
            mover.resume()
            if not mover.needs_person():
                self.director.switch_to(self.underlying())
                self.underlying().gesture(kind, peg)
        elif not mover.can_confirm():
            return
        elif kind == HOLD and peg == 1:
            self.table.set_up_tower(self.table.disks, self.table.rules)
        elif kind == CHORD:
            self._accept_position()

    def restore(self, data: bytes) -> None:
        """After a restart in a game, the player may still be there. The show would move the servos
        at once, so begin with a new game, which waits for the player."""
        if self.director.mover.saved_holds() & (IN_GAME | DARK) == IN_GAME:
            self.director.mode("play").begin()

    def confirm_position(self, position: bytearray | None) -> None:
        """Accept a person's word that the real disks stand in `position`, or with None, as the LEDs
        show them."""
        table = self.director.current.table
        disks = len(position) if position else table.disks
        self.director.mover.check_can_confirm(disks)
        if position:
            table.set_up(position, disks, 2, table.rules)
            table.head_for_other_end()
        self._accept_position()

    def _accept_position(self) -> None:
        director = self.director
        director.mover.confirm()
        if director.current.table.solved():
            director.current.table.head_for_other_end()
        director.set_home(director.home)
