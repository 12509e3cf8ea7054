"""NeoPixel strips: one PIO state machine and one DMA channel for each wire.

A frame goes out with no help from the processor, so neither interrupts nor a flash erase can
tear it.
"""

from time import sleep_us, ticks_diff, ticks_us

import rp2
from machine import Pin
from micropython import const

from ..defaults import MOST_LEDS
from .waveform import BIT_CYCLES, PIO_HZ, waveform

_LATCH_US = const(350)


class Strips:
    def __init__(self) -> None:
        self._outputs: list[tuple[Pin, rp2.StateMachine, rp2.DMA]] = []
        self.wires: list[bytearray] = []
        self._sent_us = ticks_us()
        self._busy_us = _LATCH_US

    def open(self, pins: list[int]) -> None:
        # State machines 0 to 2: the W boards' radio takes 4 or 8.
        for index, number in enumerate(pins):
            pin = Pin(number, Pin.OUT, value=0)
            shifter = rp2.StateMachine(index, waveform, freq=PIO_HZ, sideset_base=pin)
            channel = rp2.DMA()
            self._outputs.append((pin, shifter, channel))
            # Data request n is PIO 0's transmit queue n. The last three look like defaults, but
            # before MicroPython 1.26 an RP2350 gets a chain and a ring unless told otherwise.
            control = channel.pack_ctrl(
                size=0,
                inc_write=False,
                treq_sel=index,
                chain_to=channel.channel,  # pyright: ignore[reportAttributeAccessIssue]
                ring_size=0,
                ring_sel=False,
            )
            channel.config(write=shifter, ctrl=control)
            shifter.active(1)

    def ready(self) -> bool:
        return not 0 <= ticks_diff(ticks_us(), self._sent_us) < self._busy_us

    def send(self, wires: list[bytearray]) -> None:
        self.wires = wires
        longest = 0
        for index in range(len(wires)):
            wire = wires[index]
            self._outputs[index][2].config(read=wire, count=len(wire), trigger=True)
            longest = max(longest, len(wire))
        self._sent_us = ticks_us()
        self._busy_us = longest * (8 * BIT_CYCLES * 1000) // (PIO_HZ // 1000) + _LATCH_US

    def darken_all(self) -> None:
        """For when it is not known what the LEDs were left showing, or how many there are."""
        self.send([bytearray(4 * MOST_LEDS)] * len(self._outputs))

    def close(self) -> None:
        """Darken the LEDs and give back the hardware. Safe to interrupt and call again."""
        if self.wires:
            self._wait()
            self.send([bytearray(len(wire)) for wire in self.wires])
            self._wait()
            self.wires = []
        while self._outputs:
            pin, shifter, channel = self._outputs[-1]
            shifter.active(0)
            channel.close()
            pin.init(Pin.OUT, value=0)
            self._outputs.pop()
        rp2.PIO(0).remove_program(waveform)

    def _wait(self) -> None:
        while not self.ready():
            sleep_us(100)
