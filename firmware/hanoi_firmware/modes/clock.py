"""A show that keeps time: 64 disks, one move every `move_ms`, for longer than the Sun will shine.

The config gives a new clock its size and pace. Once started, it counts whatever is on view, and
only `set` changes it. Commands that steer get a copy, which visits.
"""

import struct

from micropython import const

from ..core import RefusalError
from ..core.counts import from_count, to_count
from ..core.director import PRESS
from ..core.mover import Mover
from ..core.table import Table
from ..defaults import CLOCK_DISKS
from .show import Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director, Mode

_YEAR_MS = 31_556_952_000
_SAVED = "<qII"
_SAVED_BYTES = const(16)


class Clock(Show):
    name = "clock"
    section = b"C"
    needs_jumps = True

    def __init__(self, director: "Director") -> None:
        # Real disks cannot show a clock, but it must keep its count for a later config.
        mover = director.mover if director.mover.can_jump else Mover()
        super().__init__(director, Table(mover, director.events))
        puzzle = director.settings["puzzle"]
        self.since_s: int = director.settings["written"]["unix_s"]  # the date of move 0
        self._configured_disks = puzzle["disks"] if puzzle["mode"] == "clock" else CLOCK_DISKS
        self._copy = Show(director)

    def gesture(self, kind: int, peg: int) -> None:
        if kind != PRESS:
            super().gesture(kind, peg)

    def move_in(self) -> None:
        if not self._started():
            self.director.always_running.append(self)

    def steered(self) -> "Mode":
        copy, table = self._copy, self.table
        copy.table.set_up(table.origin, table.disks, table.target)
        copy.table.seek(table.made())
        copy.move_ms, copy.waited_ms, copy.running = self.move_ms, self.waited_ms, True
        return copy

    def set(self, since_s: int, now_s: int, move_ms: int) -> None:
        """Stand as if it had run at this pace between two Unix times, and become the home."""
        self.director.mover.check_can_jump()
        if now_s < since_s:
            raise RefusalError("NOW must not be before SINCE")
        made, waited_ms = divmod((now_s - since_s) * 1000, move_ms)
        if made >= 1 << self._configured_disks:
            raise RefusalError("at that pace the clock would have finished; choose a later date")
        self.table.set_up_tower(self._configured_disks)
        self.table.seek(to_count(made))
        # int(str()) is the one sure way from a big-integer object back to a small integer.
        self.since_s, self.move_ms, self.waited_ms = since_s, move_ms, int(str(waited_ms))
        self.director.live_in(self)

    def report(self) -> "Fields":
        end_ms = self.since_s * 1000 + from_count(self.table.total) * self.move_ms
        return super().report() + [("ends_year", 1970 + end_ms // _YEAR_MS)]

    def save(self) -> bytes:
        if not self._started():
            return b""
        return struct.pack(_SAVED, self.since_s, self.move_ms, self.waited_ms) + self.table.save()

    def restore(self, data: bytes) -> None:
        if data:
            self.since_s, self.move_ms, self.waited_ms = struct.unpack(_SAVED, data[:_SAVED_BYTES])
            self.table.restore(data[_SAVED_BYTES:])
            self.move_in()
        else:
            self.table.set_up_tower(self._configured_disks)

    def _started(self) -> bool:
        return self in self.director.always_running


MODE = Clock
