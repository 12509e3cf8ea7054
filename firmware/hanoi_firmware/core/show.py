"""Solve at a steady pace, celebrate, start again. The 64-disk clock is a show too."""

from micropython import const

from .counts import COUNT_BYTES
from .moves import NO_MOVE
from .scene import CELEBRATION, NO_EFFECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..protocol.outbox import Events
    from .table import Table

_LONGEST_LEG_MS = const(500)
_CELEBRATION_MS = const(3000)
_NO_MOVES = bytearray(COUNT_BYTES)


class Show:
    def __init__(self, table: "Table", events: "Events", move_ms: int) -> None:
        self.table = table
        self.move_ms = move_ms
        self.running = True
        self.on_view = False
        self.waited_ms = 0
        self._events = events
        self._celebrated = False

    def advance(self, elapsed_ms: int) -> None:
        if not self.running:
            return
        self.waited_ms += elapsed_ms
        if self.table.solver.peek() == NO_MOVE:
            self._celebrate_then_restart()
            return
        # Time that is left over counts towards the next move, so the pace never drifts.
        while self.waited_ms >= self.move_ms:
            if not self.table.ready():
                self.waited_ms = self.move_ms
                return
            self.waited_ms -= self.move_ms
            if not self.step():
                return

    def step(self) -> bool:
        return self._carry(self.table.solver.step(), b"move")

    def back(self) -> bool:
        return self._carry(self.table.solver.back(), b"back")

    def jumped(self) -> None:
        """Call after setting the solver's position."""
        self.waited_ms = 0
        self._celebrated = False
        self.table.scene.start_effect(NO_EFFECT)
        self.table.redraw()

    def _carry(self, move: int, event: bytes) -> bool:
        if move == NO_MOVE:
            return False
        self._celebrated = False
        # Three legs take 85% of the period, which leaves a moment to see the position.
        self.table.carry(move, min(self.move_ms // 7 * 2, _LONGEST_LEG_MS))
        if self.on_view:
            self._events.move(event, self.table.solver.made(), move)
        return True

    def _celebrate_then_restart(self) -> None:
        table = self.table
        if not table.at_rest():
            self.waited_ms = 0
        elif not self._celebrated:
            self._celebrated = True
            self.waited_ms = 0
            table.scene.start_effect(CELEBRATION, 0, _CELEBRATION_MS)
            if self.on_view:
                self._events.plain(b"solved")
        elif self.waited_ms >= _CELEBRATION_MS:
            if table.arm:
                table.start_from_here()
            else:
                table.solver.seek(_NO_MOVES)
            self.jumped()
