"""The show: the board solves the puzzle at a steady pace, celebrates, and starts again."""

import struct

from micropython import const

from ..core import RefusalError
from ..core.counts import from_count, to_count
from ..core.director import PRESS, Mode
from ..core.events import SOLVED
from ..core.holds import PAUSED
from ..core.moves import position_text
from ..core.scene import CELEBRATION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director
    from ..core.puzzle import Puzzle
    from ..core.table import Table

_LONGEST_LEG_MS = const(500)
CELEBRATION_MS = const(3000)
_SAVED = "<BIII"
_SAVED_BYTES = const(13)


def leg_ms_at(move_ms: int) -> int:
    """The time for each of the three legs of a disk's flight: up, across and down. Together they
    take 85% of a move's time, which leaves a moment to see the position."""
    return min(move_ms // 7 * 2, _LONGEST_LEG_MS)


class Show(Mode):
    name = "show"
    section = b"S"

    def __init__(self, director: "Director", table: "Table | None" = None) -> None:
        super().__init__(director)
        self.table = table or director.table()
        self.move_ms: int = director.settings["puzzle"]["move_ms"]
        self.running = True
        self.waited_ms = 0
        self._celebrating = False

    def advance(self, elapsed_ms: int) -> None:
        if not self.running:
            return
        self.waited_ms += elapsed_ms
        table = self.table
        if table.solved():
            self._celebrate_then_restart()
            return
        self._celebrating = False
        # Time that is left over counts towards the next move, so the pace never drifts.
        while self.waited_ms >= self.move_ms:
            if not table.ready():
                self.waited_ms = self.move_ms
                return
            self.waited_ms -= self.move_ms
            if not table.step(leg_ms_at(self.move_ms)):
                return

    def gesture(self, kind: int, peg: int) -> None:
        if kind == PRESS:
            self.waited_ms = 0  # servos must not start while a hand is at the buttons
        else:
            self.director.mode("play").begin()

    def on_made_home(self) -> None:
        self.running = True

    def holds(self) -> int:
        return 0 if self.running else PAUSED

    def on_rules_changed(self) -> None:  # never in the loop
        self.table.set_up_next(self.table.disks, self.director.rulebook.chosen)
        self.waited_ms = 0
        self._celebrating = False

    def report(self) -> "Fields":
        table = self.table
        return [
            ("state", "running" if self.running else "paused"),
            ("move", from_count(table.made())),
            ("origin", position_text(table.origin, table.disks)),
            ("move_ms", self.move_ms),
        ]

    def save(self) -> bytes:
        puzzle = self.director.settings["puzzle"]
        fields = puzzle["disks"], puzzle["move_ms"], self.move_ms, self.waited_ms
        return struct.pack(_SAVED, *fields) + self.table.save()

    def restore(self, data: bytes) -> None:
        """Go on with the saved puzzle and pace. If the config's value for one of them has changed
        since the save, use the config's instead."""
        puzzle = self.director.settings["puzzle"]
        if data:
            disks_then, pace_then, move_ms, waited_ms = struct.unpack(_SAVED, data[:_SAVED_BYTES])
            if pace_then == puzzle["move_ms"]:
                self.move_ms = move_ms
            if disks_then == puzzle["disks"] and self.table.restore(data[_SAVED_BYTES:]):
                self.waited_ms = min(waited_ms, self.move_ms)
                if self.director.rulebook.config_changed:
                    self.on_rules_changed()
                return
        self.table.set_up_tower(puzzle["disks"], self.director.rulebook.chosen)

    def run(self) -> None:
        self.director.activate(self)
        self.running = True

    def pause(self) -> None:
        self.director.activate(self)
        self.running = False

    def step(self) -> None:
        if self.table.solved():
            raise RefusalError("the puzzle is solved, so there is no next move")
        self.pause()
        self.table.step(leg_ms_at(self.move_ms))

    def back(self) -> None:
        if not from_count(self.table.made()):
            raise RefusalError("this is move 0, so there is none to take back")
        self.pause()
        self.table.back(leg_ms_at(self.move_ms))

    def seek(self, made: int) -> None:
        if not self.table.seek(to_count(made)):
            raise RefusalError(f"K must be a whole number from 0 to {from_count(self.table.total)}")
        self._start_waiting()

    def set_pace(self, move_ms: int) -> None:
        self.move_ms = move_ms
        self._start_waiting()

    def show_puzzle(self, puzzle: "Puzzle") -> None:
        self.table.set_up_puzzle(puzzle)
        self._start_waiting()

    def _start_waiting(self) -> None:
        self.waited_ms = 0
        self._celebrating = False
        self.director.activate(self)

    def _celebrate_then_restart(self) -> None:
        table = self.table
        if not table.at_rest():
            self.waited_ms = 0
        elif not self._celebrating:
            self._celebrating = True
            self.waited_ms = 0
            table.cue(CELEBRATION, 0, CELEBRATION_MS)
            table.announce(SOLVED)
        elif self.waited_ms >= CELEBRATION_MS:
            self._celebrating = False
            self.waited_ms = 0
            table.start_again()
