"""Reads `servos.power_pin`, and tells a supply that is off from a wire that is missing.

The wire comes from a voltage divider across the servos' supply, which overpowers the pin's weak
pull resistors. So a pin that is high against its pull-down has a supply behind it, one that is low
against its pull-up has a divider with no supply, and one that follows both pulls has no wire.

On an RP2350, a pin that has been high stays high against its pull-down for as long as its input is
enabled (erratum E9). The input is therefore enabled only while it is being read.
"""

import sys

from machine import Pin, mem32
from micropython import const

from ..motion.interlock import NO_SUPPLY_WIRE, SUPPLY_OFF

_PADS = 0x40038000 if "RP2350" in sys.implementation._machine else 0x4001C000
# Values for a pin's pad register. Both also turn on its Schmitt trigger.
_PULL_DOWN = const(0x06)
_PULL_UP = const(0x0A)
_INPUT_ENABLE = const(0x40)


class SupplySense:
    def __init__(self, number: int) -> None:
        self._pin = Pin(number, Pin.IN, Pin.PULL_DOWN)
        self._pad = _PADS + 4 + 4 * number
        mem32[self._pad] = _PULL_DOWN

    def read(self) -> int:
        if self._is_high(_PULL_DOWN):
            return 0
        return NO_SUPPLY_WIRE if self._is_high(_PULL_UP) else SUPPLY_OFF

    def _is_high(self, pull: int) -> int:
        mem32[self._pad] = pull | _INPUT_ENABLE
        self._pin.value()  # this takes a few microseconds, in which the level settles
        level = self._pin.value()
        mem32[self._pad] = _PULL_DOWN
        return level
