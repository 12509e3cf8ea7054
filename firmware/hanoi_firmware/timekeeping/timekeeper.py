"""Reads the time from the DS3231 chip, and passes it to the 64-disk clock and the opening hours.

The chip gives only whole seconds. Between readings the timekeeper counts the Pico's own
milliseconds, and each reading corrects that count just enough to bring it inside the chip's second.
Readings fall at different points of a second, so the count gets ever closer to the chip's. While
the chip has a fault, the count goes on uncorrected.

The time is kept as a day and its milliseconds. Both are small integers, which need no heap.
"""

from micropython import const

from ..modes.sleep import Sleep
from .ds3231 import FIRST_DAY, LAST_DAY, Ds3231
from .hours import Hours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Fields
    from ..core.director import Director
    from ..hardware import ClockBus
    from ..saving.saver import Saver

_DAY_S = const(86_400)
_DAY_MS = const(_DAY_S * 1000)
_PERIOD_MS = const(1130)  # over a second, so a working chip never gives the same time twice
# A larger difference from the chip cannot be drift, so it is believed only after a second reading.
_JUMP_MS = const(2000)
_STOPPED_READINGS = const(2)  # so many in a row with no new second mean that the chip has stopped


class _NoClock:
    """Stands in for the 64-disk clock mode on a board with an arm, which cannot run that mode."""

    def __init__(self) -> None:
        self.needs_time_check, self.owed_ms = False, 0

    def keep_time(self, now_ms: int) -> bool:
        self.needs_time_check, self.owed_ms = False, 0
        return True

    def time_was_set(self) -> None:
        pass


class Timekeeper:
    def __init__(self, bus: "ClockBus", director: "Director", saver: "Saver") -> None:
        self._chip = Ds3231(bus)
        may_have_a_clock = director.mover.can_jump or "clock" in director.names()
        self._clock: Any = director.mode("clock") if may_have_a_clock else _NoClock()
        self._sleep = director.find(Sleep)
        self._hours = Hours(director.settings["written"])
        self._zone = director.settings["clock"]["zone"]
        self._saver = saver
        self._fault = ""
        self._is_behind = False
        self._knows_time = False
        self._is_time_proven = False  # the chip has been seen to tick, or has just been set
        self._last_second = -1
        self._still_readings = 0
        self._day = 0  # since 1970
        self._ms = 0  # of that day
        self._wait_ms = 0
        self._read_chip()
        self._sleep.check_for_sleep()  # so that a board which starts at night never wakes

    def advance(self, elapsed_ms: int) -> bool:
        """Called each frame. Returns True if `sync_clock` must be called, with the heap
        unlocked."""
        self._count(elapsed_ms)
        self._wait_ms -= elapsed_ms
        if self._wait_ms <= 0:
            self._read_chip()
        return self._clock.needs_time_check and not self._fault

    def sync_clock(self) -> None:
        """Bring the 64-disk clock's count into step with the time. This allocates."""
        self._is_behind = not self._clock.keep_time(self._day * _DAY_MS + self._ms)

    def can_hold(self, unix_s: int) -> bool:
        return FIRST_DAY <= unix_s // _DAY_S <= LAST_DAY

    def set_time(self, unix_s: int) -> bool:
        """Set the chip to this Unix time. Returns False if that has failed. This allocates."""
        fault = self._chip.write_time(*divmod(unix_s, _DAY_S))
        if not fault:
            self._knows_time, self._is_time_proven = False, True
            self._last_second, self._still_readings = -1, 0
            self._clock.time_was_set()
        self._read_chip()
        if self._fault:
            return False
        self.sync_clock()
        return not fault

    def report(self) -> "Fields":
        fields: Fields = [("rtc", self._fault or ("behind" if self._is_behind else "ok"))]
        if self._knows_time:
            fields.append(("unix_s", self._day * _DAY_S + self._ms // 1000))
            if self._hours.has_zone:
                fields.append(("utc_offset_min", self._hours.utc_offset_min(self._unix_min())))
        if self._zone:
            fields.append(("zone", self._zone))
        return fields

    def _read_chip(self) -> None:
        self._wait_ms = _PERIOD_MS
        self._fault = self._chip.read_time() or self._check_ticking() or self._follow_reading()
        if self._knows_time:
            closed = self._hours.closed_at(self._unix_min())
            if closed or self._is_time_proven:  # a stopped chip must not open an exhibit at night
                self._sleep.set_closed(closed)

    def _check_ticking(self) -> str:
        """The fault, if the chip has stopped. It lasts until the time is set, because a chip that
        starts again has lost time."""
        if self._still_readings < _STOPPED_READINGS:
            second = self._chip.second
            self._still_readings = self._still_readings + 1 if second == self._last_second else 0
            if self._last_second >= 0 and not self._still_readings:
                self._is_time_proven = True
            self._last_second = second
        if self._still_readings < _STOPPED_READINGS:
            return ""
        self._clock.owed_ms = 0
        if self._knows_time and not self._is_time_proven:
            self._knows_time = False
            self._sleep.forget_time()
        return "stopped"

    def _follow_reading(self) -> str:
        """Correct the time that the Pico has counted, so that it agrees with the chip's last
        reading. Returns a fault, or "" for none."""
        if self._still_readings:
            return ""
        chip = self._chip
        day, second = chip.day, chip.second
        if self._knows_time and abs(day - self._day) <= 1:
            late_ms = (day - self._day) * _DAY_MS + second * 1000 - self._ms
            if abs(late_ms) <= _JUMP_MS:
                late_ms = late_ms if late_ms > 0 else min(late_ms + 999, 0)
                self._count(late_ms)
                self._clock.owed_ms += late_ms
                return ""
        # Read again before believing a new time. Noise on the wires can change a reading, and the
        # clock can never take back a jump ahead.
        fault = chip.read_time()
        # The limit of two days keeps the difference in seconds within the range of a small integer,
        # which needs no heap.
        days = min(max(chip.day - day, -2), 2)
        if fault or not 0 <= days * _DAY_S + chip.second - second <= 1:
            return fault or "garbled"
        self._day, self._ms, self._knows_time = chip.day, chip.second * 1000, True
        self._clock.needs_time_check = True
        self._saver.save_soon()
        return ""

    def _count(self, change_ms: int) -> None:
        self._day += (self._ms + change_ms) // _DAY_MS
        self._ms = (self._ms + change_ms) % _DAY_MS

    def _unix_min(self) -> int:
        return self._day * 1440 + self._ms // 60_000
