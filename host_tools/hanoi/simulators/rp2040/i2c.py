"""A DS3231 on two of the emulated chip's pins, which follows I2C edge by edge.

Either side can only pull a wire low. SDA changes while SCL is low, except that a fall while SCL
is high starts a transfer and a rise ends it. After each byte, its receiver pulls SDA low for one
clock to acknowledge it.
"""

from collections.abc import Generator
from typing import Any

from rp2040py.gpio_pin import GPIOPinState

from hanoi.simulators.ds3231 import ADDRESS, Ds3231

# A generator that runs one I2C transfer. For each clock pulse it yields the level that the DS3231
# puts on SDA (True releases the wire), and is sent the level that the wire really had.
Transfer = Generator[bool, bool, None]


class ClockWires:
    def __init__(self, chip: Any, sda_pin: int, scl_pin: int, clock: Ds3231) -> None:
        self.clock = clock
        self._sda_pin, self._scl_pin = chip.gpio[sda_pin], chip.gpio[scl_pin]
        self._sda = self._scl = self._own_sda = True
        self._shorted = ""
        self._transfer: Transfer | None = None
        self._is_first_clock = False
        for pin in self._sda_pin, self._scl_pin:
            pin.add_listener(lambda new, old: self._settle())
        self._settle()

    def short_to_ground(self, wire: str) -> None:
        """The wire is "SDA" or "SCL"; with "", neither is shorted."""
        self._shorted = wire
        self._settle()

    def _settle(self) -> None:
        scl = self._scl_pin.value != GPIOPinState.LOW and self._shorted != "SCL"
        if self._scl and not scl:
            self._next_bit()
        sda = self._sda_pin.value != GPIOPinState.LOW and self._shorted != "SDA" and self._own_sda
        if self._scl and scl and sda != self._sda:
            self._transfer = None if sda or not self.clock.is_connected else self._serve()
            self._is_first_clock = True
        self._sda, self._scl = sda, scl
        self._sda_pin.set_input_value(sda)
        self._scl_pin.set_input_value(scl)

    def _next_bit(self) -> None:
        if self._transfer is None:
            return
        try:
            transfer = self._transfer
            self._own_sda = next(transfer) if self._is_first_clock else transfer.send(self._sda)
        except StopIteration:
            self._transfer, self._own_sda = None, True
        self._is_first_clock = False

    def _serve(self) -> Transfer:
        self.clock.start()
        address, is_read = divmod((yield from _listen()), 2)
        if address != ADDRESS:
            return
        yield False
        while not is_read:
            self.clock.take_byte((yield from _listen()))
            yield False
        is_last = False
        while not is_last:
            for bit in f"{self.clock.give_byte():08b}":
                yield bit == "1"
            is_last = yield True


def _listen() -> Generator[bool, bool, int]:
    byte = 0
    for _ in range(8):
        byte = byte << 1 | (yield True)
    return byte
