"""Reads and sets the DS3231's time, as a day since 1970 and a second of that day, in UTC.

Its calendar runs from 2000 to 2099, in which every fourth year is a leap year. Each register is in
binary-coded decimal, with one digit in each half of the byte.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import ClockBus

FIRST_DAY = const(10_957)  # 2000-01-01, in days since 1970
LAST_DAY = const(47_481)

_SECOND = const(0)
_MINUTE = const(1)
_HOUR = const(2)
_DATE = const(4)
_MONTH = const(5)
_YEAR = const(6)
_CONTROL = const(0x0E)
_STATUS = const(0x0F)
_LOWEST = (0, 0, 0, 0, 1, 1, 0)
_HIGHEST = (59, 59, 23, 7, 31, 12, 99)
# This firmware never sets these three bits, but another program may have.
_TWELVE_HOUR = const(0x40)  # in the hour
_AFTERNOON = const(0x20)  # in the hour, if it is in 12-hour form
_CENTURY = const(0x80)  # in the month
# The control register's value at power-up: the chip runs on its battery, and has no alarms.
_RUNS_ON_BATTERY = const(0x1C)
# A bit of the status register. The chip sets it when it loses both its supply and its battery.
_HAS_STOPPED = const(0x80)
_DAYS_BEFORE = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334)


class Ds3231:
    """Each method returns the name of a fault, or "" for none."""

    def __init__(self, bus: "ClockBus") -> None:
        self.day = 0  # since 1970
        self.second = 0  # of that day
        self._bus = bus
        self._registers = bytearray(_STATUS + 1)

    def read_time(self) -> str:
        registers = self._registers
        fault = self._bus.read_registers(registers)
        if fault:
            return fault
        if registers[_STATUS] & _HAS_STOPPED:
            return "unset"
        hour_bits = registers[_HOUR]
        if hour_bits & _TWELVE_HOUR:
            registers[_HOUR] &= ~(_TWELVE_HOUR | _AFTERNOON)
        registers[_MONTH] &= ~_CENTURY
        for index in range(_YEAR + 1):
            units = registers[index] & 15
            registers[index] = value = (registers[index] >> 4) * 10 + units
            if units > 9 or not _LOWEST[index] <= value <= _HIGHEST[index]:
                return "unset"
        if hour_bits & _TWELVE_HOUR:
            registers[_HOUR] = registers[_HOUR] % 12 + (12 if hour_bits & _AFTERNOON else 0)
        self.day = _first_of(registers[_YEAR], registers[_MONTH]) + registers[_DATE] - 1
        self.second = (registers[_HOUR] * 60 + registers[_MINUTE]) * 60 + registers[_SECOND]
        return ""

    def write_time(self, day: int, second: int) -> str:
        """Set the chip's time; its second starts now. The flag that says "time lost" is cleared
        last, so a write that breaks off leaves it set. This allocates."""
        year = (day - FIRST_DAY) * 4 // 1461
        month = sum([_first_of(year, month) <= day for month in range(1, 13)])
        weekday = (day + 3) % 7 + 1  # Monday is 1
        date = day - _first_of(year, month) + 1
        values = second % 60, second // 60 % 60, second // 3600, weekday, date, month, year
        digits = bytes([value // 10 << 4 | value % 10 for value in values])
        fault = self._bus.write_registers(_SECOND, digits)
        return fault or self._bus.write_registers(_CONTROL, bytes([_RUNS_ON_BATTERY, 0]))


def _first_of(year: int, month: int) -> int:
    leap_days = (year + 3 + (month > 2)) // 4
    return FIRST_DAY + year * 365 + leap_days + _DAYS_BEFORE[month - 1]
