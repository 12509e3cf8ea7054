"""Knows the time, and holds the clock and the opening hours to it.

The DS3231 gives whole seconds, so each reading says only which second it is now. Between readings
the timekeeper counts the Pico's milliseconds, and a reading corrects that count just enough to
bring it inside the chip's second. Readings fall at changing parts of a second, so the count
closes in on the chip's own. While the chip fails, the count simply goes on.
"""

from micropython import const

from ..modes.clock import Clock
from ..modes.sleep import Sleep
from .ds3231 import FIRST_S, LAST_S, ClockFaultError, read_time, write_time
from .hours import Hours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director
    from ..hardware import ClockBus
    from ..saving.keeper import Keeper

_PERIOD_MS = const(10_370)
# After a jump, quick readings find where the chip's second begins.
_QUICK_PERIOD_MS = const(100)
_QUICK_READINGS = const(10)
_SURPRISE_MS = const(2000)


class Timekeeper:
    """Only `due` runs with the heap locked."""

    def __init__(self, bus: "ClockBus", director: "Director", keeper: "Keeper") -> None:
        self.state = "starting"
        self._bus = bus
        self._clock = director.find(Clock)
        self._sleep = director.find(Sleep)
        self._hours = Hours(director.settings["written"])
        self._keeper = keeper
        self._checked_at_ms: int | None = None  # Unix time, once it is known
        self._unchecked_ms = 0
        self._period_ms = 0
        self._quick_readings = 0

    def due(self, elapsed_ms: int) -> bool:
        self._unchecked_ms += elapsed_ms
        return self._unchecked_ms >= self._period_ms

    def check(self) -> None:
        self._checked_at_ms, self._unchecked_ms = self._now_ms(), 0
        try:
            self._checked_at_ms = now_ms = self._corrected(self._checked_at_ms)
            self.state = "ok" if self._clock.keep_time(now_ms) else "behind"
        except ClockFaultError as fault:
            self.state = fault.args[0]
        if self._checked_at_ms is not None:
            self._sleep.closed = self._hours.closed_at(self._checked_at_ms // 60_000)
        self._quick_readings = max(self._quick_readings - 1, 0)
        self._period_ms = _QUICK_PERIOD_MS if self._quick_readings else _PERIOD_MS

    def can_hold(self, unix_s: int) -> bool:
        return FIRST_S <= unix_s <= LAST_S

    def set_time(self, unix_s: int) -> bool:
        """False if the chip has not taken it."""
        is_set = self.can_hold(unix_s)
        if is_set:
            try:
                write_time(self._bus, unix_s)
                self._checked_at_ms, self._unchecked_ms = unix_s * 1000, 0
                self._clock.time_was_set()
            except ClockFaultError:
                is_set = False
        self.check()
        return is_set and self.state in ("ok", "behind")

    def report(self) -> "Fields":
        fields: Fields = [("rtc", self.state)]
        now_ms = self._now_ms()
        if now_ms is not None:
            fields.append(("unix_s", now_ms // 1000))
            if self._hours.are_set:
                fields.append(("utc_offset_min", self._hours.utc_offset_min(now_ms // 60_000)))
        return fields

    def _now_ms(self) -> int | None:
        return None if self._checked_at_ms is None else self._checked_at_ms + self._unchecked_ms

    def _corrected(self, counted_ms: int | None) -> int:
        chip_ms = read_time(self._bus) * 1000
        if counted_ms is not None and abs(counted_ms - chip_ms) <= _SURPRISE_MS:
            return min(max(counted_ms, chip_ms), chip_ms + 999)
        # The bus has no checksum, and a count that has jumped ahead can never be taken back.
        if read_time(self._bus) * 1000 - chip_ms not in (0, 1000):
            raise ClockFaultError("garbled")
        self._quick_readings = _QUICK_READINGS + 1
        self._keeper.save_soon()
        return chip_ms
