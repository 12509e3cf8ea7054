"""A model of the DS3231 clock chip's registers, written from its data sheet.

It shares no code with the firmware. It leaves out the alarms, the temperature and the flipping of
the century bit. rp2040/i2c.py connects it to an emulated chip's pins.
"""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

ADDRESS = 0x68
_SECONDS, _MINUTES, _HOURS, _DAY, _DATE, _MONTH, _YEAR = range(7)
_CONTROL, _STATUS = 0x0E, 0x0F
_REGISTER_COUNT = 0x13
_TWELVE_HOUR, _PM, _CENTURY = 0x40, 0x20, 0x80
_EOSC = 0x80  # in control: stop when only the battery is left
_OSF = 0x80  # in status: the oscillator has stopped at some time
_FLAGS = 0x83  # in status: these can be cleared, and not set


class Ds3231:
    """`now_s` is the simulation's clock. Given `unix_s`, the chip starts out set to that time."""

    def __init__(self, now_s: Callable[[], float], unix_s: float | None = None) -> None:
        self.is_connected = True
        self.has_battery = True
        self.rate = 1.0  # how many seconds the chip counts for each second of the simulation
        self._now_s = now_s
        self._power_up()
        if unix_s is not None:
            self.registers[_STATUS] &= ~_OSF
            self._count(unix_s - self._date().timestamp())

    @property
    def unix_s(self) -> float:
        self._catch_up()
        return self._date().timestamp() + self._part_s

    def cut_power(self, duration_s: float) -> None:
        """This much time passes with only the battery."""
        self._catch_up()
        if not self.has_battery:
            self._power_up()
        elif self.registers[_CONTROL] & _EOSC:
            self.registers[_STATUS] |= _OSF
        else:
            self._count(duration_s)

    # The emulated board uses the next methods, which move one byte at a time, as I2C does.

    def start(self) -> None:
        """Begin an I2C transfer. The registers are copied now and read from the copy, so that the
        time cannot change halfway through.
        """
        self._catch_up()
        self._copy = bytes(self.registers)
        self._awaits_pointer = True

    def give_byte(self) -> int:
        byte = self._copy[self._pointer]
        self._pointer = (self._pointer + 1) % _REGISTER_COUNT
        return byte

    def take_byte(self, byte: int) -> None:
        if self._awaits_pointer:
            self._pointer, self._awaits_pointer = byte % _REGISTER_COUNT, False
            return
        if self._pointer == _SECONDS:
            self._part_s, self._counted_to_s = 0.0, self._now_s()
        elif self._pointer == _STATUS:
            byte &= self.registers[_STATUS] | ~_FLAGS
        self.registers[self._pointer] = byte
        self._pointer = (self._pointer + 1) % _REGISTER_COUNT

    # Whole transfers, for the virtual board.

    def read_registers(self, into: bytearray) -> str:
        if fault := self.write_registers(0, b""):
            return fault
        into[:] = [self.give_byte() for _ in into]
        return ""

    def write_registers(self, first: int, data: bytes) -> str:
        if not self.is_connected:
            return "missing"
        self.start()
        for byte in first, *data:
            self.take_byte(byte)
        return ""

    def _power_up(self) -> None:
        self.registers = bytearray(_REGISTER_COUNT)
        self.registers[_DAY : _MONTH + 1] = 1, 1, 1
        self.registers[_CONTROL : _STATUS + 1] = 0x1C, 0x88
        self._part_s, self._counted_to_s = 0.0, self._now_s()
        self._pointer = 0
        self.start()

    def _catch_up(self) -> None:
        before_s, self._counted_to_s = self._counted_to_s, self._now_s()
        self._count((self._counted_to_s - before_s) * self.rate)

    def _count(self, duration_s: float) -> None:
        whole_s, self._part_s = divmod(self._part_s + duration_s, 1)
        if not whole_s:
            return
        before, registers = self._date(), self.registers
        date = before + timedelta(seconds=whole_s)
        hours = _bcd(date.hour)
        if registers[_HOURS] & _TWELVE_HOUR:
            hours = _TWELVE_HOUR | _PM * (date.hour >= 12) | _bcd(date.hour % 12 or 12)
        weekday = (registers[_DAY] - 1 + (date.date() - before.date()).days) % 7 + 1
        registers[:_DATE] = _bcd(date.second), _bcd(date.minute), hours, weekday
        month = _bcd(date.month) | registers[_MONTH] & _CENTURY
        registers[_DATE : _YEAR + 1] = _bcd(date.day), month, _bcd(date.year % 100)

    def _date(self) -> datetime:
        second, minute, hour, _, day, _, year = map(_decimal, self.registers[: _YEAR + 1])
        month = _decimal(self.registers[_MONTH] & ~_CENTURY)
        if (hours := self.registers[_HOURS]) & _TWELVE_HOUR:
            hour = _decimal(hours & 0x1F) % 12 + 12 * bool(hours & _PM)
        return datetime(2000 + year, month, day, hour, minute, second, tzinfo=UTC)


def _bcd(value: int) -> int:
    return int(str(value), 16)


def _decimal(byte: int) -> int:
    return int(f"{byte:x}")
