"""NeoPixel strips: one PIO state machine and one DMA channel for each wire.

PIO makes the bits' timing, and DMA feeds it the bytes. So a frame goes out with no help from the
processor, and neither an interrupt nor a flash erase can put a pause in the middle of it.
"""

from time import sleep_us, ticks_diff, ticks_us

import rp2
from machine import Pin
from micropython import const

from ..defaults import MOST_LEDS
from .waveform import BIT_CYCLES, PIO_HZ, waveform

_LATCH_US = const(350)  # the LEDs show a frame once their wire has been low for nearly this long


class Strips:
    def __init__(self) -> None:
        self._outputs: list[tuple[Pin, rp2.StateMachine, rp2.DMA]] = []
        self.wires: list[bytearray] = []
        self._sent_us = ticks_us()
        self._busy_us = _LATCH_US

    def open(self, pins: list[int]) -> None:
        # It uses state machines 0 to 2. analyser.py uses 3, and the W boards' radio 4 or 8.
        for index, number in enumerate(pins):
            pin = Pin(number, Pin.OUT, value=0)
            shifter = rp2.StateMachine(index, waveform, freq=PIO_HZ, sideset_base=pin)
            channel = rp2.DMA()
            self._outputs.append((pin, shifter, channel))
            # `treq_sel` makes DMA wait for room in this state machine's queue. The last three
            # arguments say "start no other channel, and do not wrap round". That should be the
            # default, but on an RP2350 before MicroPython 1.26 it is not.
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
        """Send black to the most LEDs that a board can have. This is for after a crash, when it is
        not known what they were left showing."""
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
