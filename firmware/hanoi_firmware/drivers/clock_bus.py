"""I2C to the DS3231. MicroPython's software I2C takes any two pins, and its waits have a limit."""

from machine import Pin, SoftI2C
from micropython import const

_ADDRESS = const(0x68)
_LONGEST_WAIT_US = const(50)  # for SCL to rise; the DS3231 never holds it
_BYTE_CLOCKS = const(9)


class ClockBus:
    def __init__(self, sda_pin: int, scl_pin: int) -> None:
        # With no module, the pull-ups make that read as no answer and not as a stuck wire.
        self._sda = Pin(sda_pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        self._scl = Pin(scl_pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        self._i2c = SoftI2C(self._scl, self._sda, freq=200_000, timeout=_LONGEST_WAIT_US)

    def read_registers(self, into: bytearray) -> str:
        if not self._free_the_bus():
            return "stuck"
        try:
            self._i2c.readfrom_mem_into(_ADDRESS, 0, into)
        except OSError:  # with the heap locked, MicroPython raises one that it keeps in reserve
            return "missing"
        return ""

    def write_registers(self, first: int, data: bytes) -> str:
        if not self._free_the_bus():
            return "stuck"
        try:
            self._i2c.writeto_mem(_ADDRESS, first, data)
        except OSError:
            return "missing"
        return ""

    def _free_the_bus(self) -> bool:
        """If the Pico was reset during a read, the chip holds SDA low until it has been clocked
        through the rest of its byte. Its battery keeps it so through any power cut."""
        sda, scl = self._sda, self._scl
        sda.value(1)
        for _ in range(_BYTE_CLOCKS + 1):
            scl.value(1)
            if sda.value() and scl.value():
                return True
            scl.value(0)
        scl.value(1)
        return False
