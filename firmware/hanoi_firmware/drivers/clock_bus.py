"""The I2C bus to the DS3231 clock module.

It uses MicroPython's software I2C, which works on any two pins and cannot wait for ever.
"""

from machine import Pin, SoftI2C
from micropython import const

_ADDRESS = const(0x68)
_LONGEST_WAIT_US = const(50)  # for the clock wire to rise; a working DS3231 never holds it low
_BYTE_CLOCKS = const(9)


class ClockBus:
    def __init__(self, sda_pin: int, scl_pin: int) -> None:
        # The pull-ups keep the wires high if no module is fitted, so that it is reported as missing
        # and not as stuck.
        self._sda = Pin(sda_pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        self._scl = Pin(scl_pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        self._i2c = SoftI2C(self._scl, self._sda, freq=200_000, timeout=_LONGEST_WAIT_US)

    def read_registers(self, into: bytearray) -> str:
        if not self._free_the_bus():
            return "stuck"
        try:
            self._i2c.readfrom_mem_into(_ADDRESS, 0, into)
        except OSError:  # this needs no heap: MicroPython keeps a spare exception for such cases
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
        """Make sure that both wires are high. False if one stays low.

        If the Pico was reset during a read, the DS3231 holds the data wire low until it has had the
        clock pulses for the rest of its byte. It has a battery, so a power cut does not cure that.
        """
        sda, scl = self._sda, self._scl
        sda.value(1)
        for _ in range(_BYTE_CLOCKS + 1):
            scl.value(1)
            if sda.value() and scl.value():
                return True
            scl.value(0)
        scl.value(1)
        return False
