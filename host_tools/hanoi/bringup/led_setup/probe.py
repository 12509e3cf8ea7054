"""Lighting single colour channels of LEDs whose number and colour order are not yet known.

This runs at MicroPython's prompt. So it needs no firmware and no config, and stores nothing.
"""

from collections.abc import Collection, Mapping

from hanoi.install.repl import Repl
from hanoi_firmware.defaults import MOST_LEDS

# A colour channel at 255 draws 20 mA. Keeping the sum of all bytes within this limits the LEDs to
# 40 mA, which USB can spare.
_MOST_BYTE_SUM = 510
_BRIGHTEST_BYTE = 40
# How long the pin is high and then low for a 0 bit, followed by the same for a 1 bit. This is the
# timing of the firmware's drivers/waveform.py.
_BIT_TIMES_NS = (330, 930, 680, 610)
_ON_BOARD = f"""
import machine, time
def light(number, lit, level):
    frame = bytearray({4 * MOST_LEDS})
    for index in lit:
        frame[index] = level
    pin = machine.Pin(number, machine.Pin.OUT, value=0)
    time.sleep_ms(1)
    machine.bitstream(pin, 0, {_BIT_TIMES_NS}, frame)
"""


class LedProbe:
    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        self._lit_pins: set[int] = set()
        repl.run(_ON_BOARD)

    def show(self, lit_bytes: Mapping[int, Collection[int]]) -> None:
        """For each pin, turn on the bytes at these offsets in its LED data, and turn off the
        rest.
        """
        count = sum(map(len, lit_bytes.values()))
        level = min(_MOST_BYTE_SUM // max(count, 1), _BRIGHTEST_BYTE)
        for pin in [*self._lit_pins.difference(lit_bytes), *lit_bytes]:  # darken, then light
            lit = [index for index in lit_bytes.get(pin, ()) if index < 4 * MOST_LEDS]
            self._repl.run(f"light({pin}, {lit}, {level})")
        self._lit_pins = set(lit_bytes)
