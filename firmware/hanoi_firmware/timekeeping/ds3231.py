"""The DS3231's registers, as Unix time. The chip is kept in UTC. All of this allocates."""

from errno import ENODEV

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import ClockBus

# The chip's calendar is right from 2000 to 2099, in which every fourth year is a leap year.
FIRST_S = 946_684_800
LAST_S = 4_102_444_799

_DAY_S = const(86_400)
_MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_CONTROL = const(0x0E)
_STATUS = const(0x0F)
_RUNS_ON_BATTERY = const(0x1C)  # the control register as it is at first, with no alarms
_HAS_STOPPED = const(0x80)  # set when the chip has had no power at all, until it is cleared


class ClockFaultError(Exception):
    """Its argument is the fault's name in `status`."""


def read_time(bus: "ClockBus") -> int:
    try:
        registers = bus.read(0, _STATUS + 1)
    except OSError as error:
        raise _fault(error) from None
    second, minute, hour, _, date, month, year = [_from_bcd(byte) for byte in registers[:7]]
    days = year * 365 + (year + 3) // 4 + sum(_month_days(year)[: month - 1]) + date - 1
    unix_s = FIRST_S + days * _DAY_S + (hour * 60 + minute) * 60 + second
    # What is no date, or is in the chip's 12-hour form, does not come back the same.
    again = _time_registers(unix_s)
    if registers[_STATUS] & _HAS_STOPPED or again[:3] + again[4:] != registers[:3] + registers[4:7]:
        raise ClockFaultError("unset")
    return unix_s


def write_time(bus: "ClockBus", unix_s: int) -> None:
    """The chip's second starts afresh now. The time is marked as good only once it is whole."""
    try:
        bus.write(0, _time_registers(unix_s))
        bus.write(_CONTROL, bytes([_RUNS_ON_BATTERY, 0]))
    except OSError as error:
        raise _fault(error) from None


def _time_registers(unix_s: int) -> bytes:
    days, seconds = divmod(unix_s - FIRST_S, _DAY_S)
    weekday = (days + 5) % 7 + 1  # Monday is 1
    year = days * 4 // 1461
    days -= year * 365 + (year + 3) // 4
    month = 1
    for length in _month_days(year):
        if days < length:
            break
        days -= length
        month += 1
    values = seconds % 60, seconds // 60 % 60, seconds // 3600, weekday, days + 1, month, year % 100
    return bytes([value // 10 << 4 | value % 10 for value in values])


def _month_days(year: int) -> list[int]:
    lengths: list[int] = list(_MONTH_DAYS)
    lengths[1] += year % 4 == 0
    return lengths


def _from_bcd(byte: int) -> int:
    """Binary-coded decimal has one digit in each half of a byte."""
    return (byte >> 4) * 10 + (byte & 15)


def _fault(error: OSError) -> ClockFaultError:
    return ClockFaultError("missing" if error.errno == ENODEV else "stuck")
