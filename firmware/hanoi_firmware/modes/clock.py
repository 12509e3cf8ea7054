"""The clock: a show of 64 disks that makes one move every `move_ms`, and so measures time.

The config gives a new clock its size, rules and pace. Once started, it goes on counting even while
another mode is on view, and only `set` changes it. Commands such as `pause` and `seek` act on a
temporary copy, so that they cannot spoil the count.

With a DS3231 clock module, the clock notes the module's time at move 0, and `keep_time` keeps the
count of moves in step with the module. If the count is far behind, it jumps ahead. It never jumps
back. A small difference is made up by running faster or slower for a while.
"""

import struct

from micropython import const

from ..core import RefusalError
from ..core.counts import from_count, to_count
from ..core.director import PRESS
from ..core.mover import Mover
from ..core.puzzle import Puzzle
from ..core.table import Table
from ..defaults import CLOCK_DISKS
from .show import CELEBRATION_MS, Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director, Mode

_YEAR_MS = 31_556_952_000
_SAVED = "<qII"
_SAVED_BYTES = const(16)
_TABLE_END = const(43)
_FOLLOWING = "<qI"
_MOST_OWED_MS = const(2000)
_MOST_LEAD_MS = const(3_600_000)


class Clock(Show):
    name = "clock"
    section = b"C"
    needs_jumps = True

    def __init__(self, director: "Director") -> None:
        # An arm cannot show the clock. The count is kept all the same, in case a later config has
        # no arm.
        mover = director.mover if director.mover.can_jump else Mover()
        super().__init__(director, Table(mover, director.events))
        puzzle = director.settings["puzzle"]
        self.since_s: int = director.settings["written"]["unix_s"]  # the date of move 0
        is_configured = puzzle["mode"] == "clock"
        self._configured_disks = puzzle["disks"] if is_configured else CLOCK_DISKS
        self._configured_rules = puzzle["rules"] if is_configured else "classic"
        self._copy = Show(director)
        # True if `keep_time` must be called, to compare the count with the module's time again.
        self.needs_time_check = False
        self.owed_ms = 0  # how far the count lags the clock module; negative if it leads
        # The module's Unix time at the first move 0. A clock of few disks solves its puzzle many
        # times, and each time is a lap.
        self._zero_ms: int | None = None
        self._laps = 0

    def advance(self, elapsed_ms: int) -> None:
        paid_ms = min(max(self.owed_ms, -elapsed_ms // 2), elapsed_ms)
        self.owed_ms -= paid_ms
        was_solved = self.table.solved()
        super().advance(elapsed_ms + paid_ms)
        if was_solved and not self.table.solved():
            self._laps += 1
            self.needs_time_check = True

    def gesture(self, kind: int, peg: int) -> None:
        if kind != PRESS:
            super().gesture(kind, peg)

    def on_made_home(self) -> None:  # never in the loop
        self.needs_time_check = True
        if not self._started():
            self.director.always_running.append(self)

    def on_rules_changed(self) -> None:  # never in the loop
        """The clock keeps its own rules, since it would lose its count under others."""
        self._copy.on_rules_changed()

    def command_target(self) -> "Mode":
        copy, table = self._copy, self.table
        copy.table.set_up(table.origin, table.disks, table.target, table.rules)
        copy.table.seek(table.made())
        copy.move_ms, copy.waited_ms, copy.running = self.move_ms, self.waited_ms, True
        return copy

    def set(self, since_s: int, now_s: int, move_ms: int) -> None:
        """Set the count to the moves that fit between two Unix times at this pace, and make the
        clock the home mode."""
        if now_s < since_s:
            raise RefusalError("NOW must not be before SINCE")
        made, waited_ms = divmod((now_s - since_s) * 1000, move_ms)
        puzzle = self._configured_puzzle()
        if made > puzzle.total():
            raise RefusalError("at that pace the clock would have finished; choose a later date")
        self.table.set_up_puzzle(puzzle)
        self.table.seek(to_count(made))
        self.since_s, self.move_ms, self.waited_ms = since_s, move_ms, _small(waited_ms)
        self._zero_ms, self._laps, self.owed_ms = None, 0, 0
        self.director.set_home(self)

    def keep_time(self, now_ms: int) -> bool:
        """Compare the count with the module's time, and correct it. Returns False, and changes
        nothing, if the module is so far behind that it must be wrong. This allocates."""
        self.needs_time_check, self.owed_ms = False, 0
        if not self._started():
            return True
        table = self.table
        total = from_count(table.total)
        # A clock with few disks finishes its puzzle, celebrates, and starts again.
        lap_ms = total * self.move_ms + CELEBRATION_MS
        run_ms = self._laps * lap_ms + from_count(table.made()) * self.move_ms + self.waited_ms
        self._zero_ms = zero_ms = now_ms - run_ms if self._zero_ms is None else self._zero_ms
        late_ms = now_ms - zero_ms - run_ms
        if late_ms < -_MOST_LEAD_MS:
            return False
        if late_ms <= _MOST_OWED_MS:
            self.owed_ms = _small(late_ms)
        else:
            laps, into_lap_ms = divmod(run_ms + late_ms, lap_ms)
            made, waited_ms = divmod(into_lap_ms, self.move_ms)
            table.seek(to_count(min(made, total)))
            self._laps, self.waited_ms = _small(laps), _small(waited_ms)
        return True

    def time_was_set(self) -> None:
        """Called when the module has been given a new time.

        A clock that was set to count from a date will go to the right count for that time. Any
        other clock keeps its count, because it has used the module only to measure how much time
        has passed.
        """
        if self._zero_ms != self.since_s * 1000:
            self._zero_ms = None

    def report(self) -> "Fields":
        end_ms = self.since_s * 1000 + from_count(self.table.total) * self.move_ms
        ends_year = 1970 + end_ms // _YEAR_MS
        return super().report() + [("since_s", self.since_s), ("ends_year", ends_year)]

    def save(self) -> bytes:
        if not self._started():
            return b""
        data = struct.pack(_SAVED, self.since_s, self.move_ms, self.waited_ms)
        data += self.table.save()
        if self._zero_ms is not None:
            data += struct.pack(_FOLLOWING, self._zero_ms, self._laps)
        return data

    def restore(self, data: bytes) -> None:
        if data:
            self.since_s, self.move_ms, self.waited_ms = struct.unpack(_SAVED, data[:_SAVED_BYTES])
            self.table.restore(data[_SAVED_BYTES:_TABLE_END])
            if data[_TABLE_END:]:
                self._zero_ms, self._laps = struct.unpack(_FOLLOWING, data[_TABLE_END:])
            self.on_made_home()
        else:
            self.table.set_up_puzzle(self._configured_puzzle())

    def _configured_puzzle(self) -> Puzzle:
        rules = self.director.rulebook.named(self._configured_rules)
        return Puzzle(bytearray(self._configured_disks), 2, rules)

    def _started(self) -> bool:
        return self in self.director.always_running


def _small(number: int) -> int:
    """Convert a big integer of small value into a small integer, with which the loop can calculate
    without allocating. In MicroPython, only going through text is sure to do that."""
    return int(str(number))
